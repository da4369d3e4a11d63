// One path's word alignment, laid over the atoms and the target units of the whole text, with the lexical weights of
// Koehn, Och and Marcu (2003) for each of them. A phrase's weight is then a sum over a stretch.

import { PairTable } from "../../core/pair-table.ts";
import type { Corpus } from "../../text/corpus.ts";
import { LINE_END, lineStartsOf } from "../../text/scanner.ts";
import type { Links } from "../align/index.ts";
import type { SourceText } from "./source-text.ts";

export const UNLINKED = -1;

export interface LinkedPath {
  /** For each atom that begins a unit: the first and last target position that it is linked to. */
  firstTargets: Int32Array;
  lastTargets: Int32Array;
  /** For each target position: where its first linked unit begins and its last one ends, in atoms. */
  firstAtoms: Int32Array;
  endAtoms: Int32Array;
  /** The cost in nats of each target unit given its links, and of each atom's share of its unit given its links. */
  targetCosts: Float32Array;
  atomCosts: Float32Array;
  /** Whether each atom is in a linked unit. */
  isLinked: Uint8Array;
}

export interface AlignedText {
  source: SourceText;
  target: Corpus;
  paths: readonly LinkedPath[];
}

/** Taken from each count of links, since a single link says little. */
const DISCOUNT = 0.5;

export function linkPath(source: SourceText, path: number, units: Corpus, target: Corpus, links: Links): LinkedPath {
  const { count, flags, offsets } = source.atoms;
  const { sources, targets } = positionsOf(links, units.ids, target.ids);
  const starts = new Int32Array(units.ids.length);
  const ends = new Int32Array(units.ids.length);
  for (let unit = 0, atom = 0; unit < units.ids.length; unit++) {
    starts[unit] = atom;
    if (units.ids[unit] !== LINE_END) for (atom++; !(flags[atom] & (1 << path)); ) atom++;
    ends[unit] = atom;
  }

  const firstTargets = new Int32Array(count).fill(UNLINKED);
  const lastTargets = new Int32Array(count).fill(UNLINKED);
  const firstAtoms = new Int32Array(target.ids.length).fill(UNLINKED);
  const endAtoms = new Int32Array(target.ids.length).fill(UNLINKED);
  // Links are sorted by source, then target.
  for (let link = 0; link < sources.length; link++) {
    const atom = starts[sources[link]];
    const position = targets[link];
    if (firstTargets[atom] === UNLINKED) firstTargets[atom] = position;
    lastTargets[atom] = position;
    if (firstAtoms[position] === UNLINKED) firstAtoms[position] = atom;
    endAtoms[position] = ends[sources[link]];
  }

  const together = pairCounts(sources, targets, units.ids, target.ids);
  const unitCosts = lexicalCosts(units, sources, target, targets, together);
  const atomCosts = new Float32Array(count);
  const isLinked = new Uint8Array(count);
  for (let unit = 0; unit < starts.length; unit++) {
    const perByte = unitCosts[unit] / (offsets[ends[unit]] - offsets[starts[unit]]);
    for (let atom = starts[unit]; atom < ends[unit]; atom++) {
      atomCosts[atom] = perByte * (offsets[atom + 1] - offsets[atom]);
      isLinked[atom] = firstTargets[starts[unit]] === UNLINKED ? 0 : 1;
    }
  }
  const targetCosts = lexicalCosts(target, targets, units, sources, together);
  return { firstTargets, lastTargets, firstAtoms, endAtoms, targetCosts, atomCosts, isLinked };
}

/** Each link's two ends as positions in the whole texts. */
function positionsOf(links: Links, sourceIds: Int32Array, targetIds: Int32Array) {
  const [sourceStarts, targetStarts] = [sourceIds, targetIds].map(lineStartsOf);
  const sources = links.sources.slice();
  const targets = links.targets.slice();
  for (let line = 0; line + 1 < links.starts.length; line++) {
    for (let link = links.starts[line]; link < links.starts[line + 1]; link++) {
      sources[link] += sourceStarts[line];
      targets[link] += targetStarts[line];
    }
  }
  return { sources, targets };
}

/** For each link, how often its two words are linked. */
function pairCounts(sources: Int32Array, targets: Int32Array, sourceIds: Int32Array, targetIds: Int32Array) {
  const firstLinks = new PairTable(sources.length >> 3);
  const counts = new Int32Array(sources.length);
  const firsts = sources.map((at, link) => firstLinks.add(sourceIds[at], targetIds[targets[link]], link + 1) - 1);
  for (let link = 0; link < firsts.length; link++) counts[firsts[link]]++;
  return firsts.map((first) => counts[first]);
}

/** For each position of `text`: -log of the mean chance of its word given each word linked to it, or given none. */
function lexicalCosts(text: Corpus, own: Int32Array, given: Corpus, others: Int32Array, together: Int32Array) {
  const totals = new Int32Array(given.words.length);
  const isLinked = new Uint8Array(given.ids.length);
  for (let link = 0; link < others.length; link++) {
    totals[given.ids[others[link]]]++;
    isLinked[others[link]] = 1;
  }
  for (let at = 0; at < isLinked.length; at++) if (!isLinked[at]) totals[given.ids[at]]++;

  const { ids } = text;
  const chances = new Float32Array(ids.length);
  const linkCounts = new Int32Array(ids.length);
  for (let link = 0; link < own.length; link++) {
    chances[own[link]] += (together[link] - DISCOUNT) / totals[given.ids[others[link]]];
    linkCounts[own[link]]++;
  }
  const alone = new Int32Array(text.words.length);
  let allAlone = 0;
  for (let at = 0; at < ids.length; at++) {
    if (linkCounts[at] > 0 || ids[at] === LINE_END) continue;
    alone[ids[at]]++;
    allAlone++;
  }
  return chances.map((chance, at) =>
    ids[at] === LINE_END ? 0 : -Math.log(linkCounts[at] > 0 ? chance / linkCounts[at] : alone[ids[at]] / allAlone),
  );
}
