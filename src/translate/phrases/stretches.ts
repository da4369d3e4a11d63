// What is known of any stretch of the training text, whichever pair it is part of.
import { UNKNOWN, type UnitModel } from "../../lm/unit-model.ts";
import { withoutJoins } from "../units/joins.ts";
import { SIGN, TOKEN_START } from "../units/source.ts";
import { hashOfVerbatim } from "../units/verbatim.ts";
import { type AlignedText, type LinkedPath, UNLINKED } from "./linked.ts";
import type { SourceText } from "./source-text.ts";
import { NO_ANCHOR } from "./table.ts";

/** Sums over all earlier places of the paths' means, so that the sum over a stretch is one subtraction. */
export interface RunningTotals {
  /** Two for each target position: its lexical cost, and whether it is unlinked. */
  ofTarget: Float64Array;
  /** Three for each atom: its lexical cost, its letters in tens if it is unlinked, and its share of an unlinked word. */
  ofSource: Float64Array;
}

export function runningTotals({ source, target, paths }: AlignedText): RunningTotals {
  const { count, offsets, flags } = source.atoms;
  const ofTarget = new Float64Array(2 * (target.ids.length + 1));
  const ofSource = new Float64Array(3 * (count + 1));
  for (const { targetCosts, firstAtoms, atomCosts, isLinked } of paths) {
    for (let at = 0; at < targetCosts.length; at++) {
      ofTarget[2 * at + 2] += targetCosts[at];
      if (firstAtoms[at] === UNLINKED) ofTarget[2 * at + 3]++;
    }
    for (let first = 0, end = 1, links = 0; end <= count; end++) {
      ofSource[3 * end] += atomCosts[end - 1];
      if (isLinked[end - 1]) links++;
      else ofSource[3 * end + 1] += (offsets[end] - offsets[end - 1]) / 10;
      if (!(flags[end] & TOKEN_START)) continue;
      if (links === 0 && !(flags[first] & SIGN)) {
        for (let atom = first + 1; atom <= end; atom++) ofSource[3 * atom + 2] += 1 / (end - first);
      }
      first = end;
      links = 0;
    }
  }
  return { ofTarget: accumulated(ofTarget, 2, paths.length), ofSource: accumulated(ofSource, 3, paths.length) };
}

/** Turns rows of sums into the running totals of their means. The first row is zero. */
function accumulated(rows: Float64Array, width: number, summed: number): Float64Array {
  for (let at = width; at < rows.length; at++) rows[at] = rows[at - width] + rows[at] / summed;
  return rows;
}

/** The running totals of the hashes of what must be kept verbatim: before each atom, and each target position. */
export function verbatimTotals({ source, target }: AlignedText): { ofAtoms: Int32Array; ofTarget: Int32Array } {
  const ofAtoms = new Int32Array(source.atoms.count + 1);
  let atom = 0;
  for (const { atoms, hasVerbatim } of source.tokens) {
    for (const { letters } of atoms) ofAtoms[atom + 1] = ofAtoms[atom++] + (hasVerbatim ? hashOfVerbatim(letters) : 0);
  }
  const hashes = Int32Array.from(target.words, (unit) => hashOfVerbatim(withoutJoins(unit)));
  const ofTarget = new Int32Array(target.ids.length + 1);
  for (let at = 0; at < target.ids.length; at++) ofTarget[at + 1] = ofTarget[at] + hashes[target.ids[at]];
  return { ofAtoms, ofTarget };
}

/** The language model's cost in nats of a stretch of the target text, without what came before it. */
export type CostAlone = (start: number, length: number) => number;

/** So many units of a phrase are costed without what came before it. Later ones cost nearly the same either way. */
const OPENING = 3;

export function costsAlone(text: Int32Array, model: UnitModel): CostAlone {
  const inContext = new Float64Array(text.length + 1);
  inContext.set(model.costs(text), 1);
  accumulated(inContext, 1, 1);
  const openings = new Float32Array(OPENING * text.length);
  const broken = new Int32Array((OPENING + 1) * Math.ceil(text.length / OPENING) + 1);
  for (let first = 0; first < OPENING; first++) {
    // An unknown unit makes the model forget.
    let length = 0;
    for (let at = first; at < text.length; at++) {
      if ((at - first) % OPENING === 0) broken[length++] = UNKNOWN;
      broken[length++] = text[at];
    }
    const costs = model.costs(broken.subarray(0, length));
    for (let start = first, at = 0; at < length; start += OPENING, at += OPENING + 1) {
      for (let unit = 0, total = 0; unit < OPENING && at + 1 + unit < length; unit++) {
        total += costs[at + 1 + unit];
        openings[OPENING * start + unit] = total;
      }
    }
  }
  return (start, length) => {
    const opening = Math.min(length, OPENING);
    if (opening === 0) return 0;
    return (
      Math.LN2 * (openings[OPENING * start + opening - 1] + inContext[start + length] - inContext[start + opening])
    );
  };
}

/** The source token of each target position, by the first path that links it. */
export function anchorsOf({ atoms }: SourceText, paths: readonly LinkedPath[]): Uint8Array {
  const anchors = new Uint8Array(paths[0].endAtoms.length).fill(NO_ANCHOR);
  for (const { endAtoms } of paths.toReversed()) {
    for (let at = 0; at < anchors.length; at++) {
      if (endAtoms[at] !== UNLINKED) anchors[at] = atoms.tokens[endAtoms[at] - 1] % NO_ANCHOR;
    }
  }
  return anchors;
}
