// What it costs to go from one phrase to the next.
import { FEATURE, JUMP, MONOTONE, SWAP } from "../features.ts";
import type { Atoms } from "../units/atoms.ts";
import { SIGN, TOKEN_START } from "../units/source.ts";
import { BLOCK_END, BLOCK_START, END, GAP, NODE } from "./graph.ts";

/** How a phrase lies beside the last one of a node. What is already translated does not part them. */
export function orientationOf(nodes: Int32Array, node: number, start: number, end: number): number {
  const at = NODE * node;
  const earlierEnd = nodes[at + END];
  const isForward = earlierEnd <= start;
  const from = isForward ? earlierEnd : end;
  const to = isForward ? start : earlierEnd;
  const touches =
    from === to || to <= nodes[at + GAP] || (from >= nodes[at + BLOCK_START] && to <= nodes[at + BLOCK_END]);
  return touches ? (isForward ? MONOTONE : SWAP) : JUMP;
}

/** Distances in a sentence. They are counted in words, so they mean the same however finely the words are cut. */
export class Distances {
  /** For each atom: the tokens before it, with a fraction for those of its own. */
  readonly places: Float64Array;
  private readonly signs: Int32Array;
  private readonly flags: Uint8Array;
  private readonly perWord: number;
  private readonly perSign: number;
  private readonly perCut: number;

  constructor({ count, flags, tokens }: Atoms, weights: Float64Array) {
    this.flags = flags;
    this.places = new Float64Array(count + 1);
    this.signs = new Int32Array(count + 1);
    for (let first = 0, end = 1; end <= count; end++) {
      this.signs[end] = this.signs[end - 1] + (flags[end - 1] & SIGN ? 1 : 0);
      if (!(flags[end] & TOKEN_START)) continue;
      for (let atom = first + 1; atom <= end; atom++)
        this.places[atom] = tokens[first] + (atom - first) / (end - first);
      first = end;
    }
    this.perWord = weights[FEATURE.distortion];
    this.perSign = weights[FEATURE.signsJumped];
    this.perCut = weights[FEATURE.jumpsInWords];
  }

  scoreOfJump(from: number, to: number): number {
    if (from === to) return 0;
    return (
      this.perWord * this.words(from, to) + this.perSign * this.signsIn(from, to) + this.perCut * this.cuts(from, to)
    );
  }

  addFeatures(from: number, to: number, features: Float64Array): void {
    if (from === to) return;
    features[FEATURE.distortion] += this.words(from, to);
    features[FEATURE.signsJumped] += this.signsIn(from, to);
    features[FEATURE.jumpsInWords] += this.cuts(from, to);
  }

  private words(from: number, to: number): number {
    return Math.abs(this.places[to] - this.places[from]);
  }

  private signsIn(from: number, to: number): number {
    return Math.abs(this.signs[to] - this.signs[from]);
  }

  private cuts(from: number, to: number): number {
    return (this.flags[from] & TOKEN_START ? 0 : 1) + (this.flags[to] & TOKEN_START ? 0 : 1);
  }
}
