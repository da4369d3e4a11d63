// What speaks for a bead apart from its words: its shape, its two lengths, and the marks that end its sentences.
import { sum } from "../../core/arrays.ts";
import { WIDEST } from "./evidence.ts";
import type { Example } from "./lexicon.ts";
import { ENDINGS, type Side, type Sides } from "./sides.ts";

/** Source sentences, target sentences, and the share of such beads before the text has been seen. */
const SHAPES = [
  [1, 1, 0.8],
  [2, 1, 0.07],
  [1, 2, 0.07],
  [2, 2, 0.02],
  [3, 1, 0.01],
  [1, 3, 0.01],
  [3, 2, 0.002],
  [2, 3, 0.002],
  [4, 1, 0.002],
  [1, 4, 0.002],
];
export const ONE_TO_ONE = 0;
export const SOURCE_WIDTHS = Int32Array.from(SHAPES, ([width]) => width);
export const TARGET_WIDTHS = Int32Array.from(SHAPES, ([, width]) => width);

/** As many beads as those shares count for. */
const PRIOR_BEADS = 50;
/** The mean difference of the square roots of two lengths: a first guess, and the beads that it counts for. */
const SPREAD = { guess: 0.55, beads: 10 };
/** Some translations are free: this share of them has lengths that are so many times further apart. */
const FREE = { share: 0.05, spread: 3 };
/** How much likelier than chance two endings are: first guesses again. */
const ENDING = { same: 1.5, different: 0.7, beads: 2 };
/** The roots of unrelated lengths are taken to be normal, with a first guess at their variance, and limits. */
const UNRELATED = { variance: 9, sentences: 5, leastVariance: 1, mostSurprise: 6 };

const slotOf = (end: number, width: number) => WIDEST * end + width - 1;

export class BeadModel {
  private readonly shapeScores: Float64Array;
  private readonly source: SideScores;
  private readonly target: SideScores;
  private readonly endingScores = new Float64Array(ENDINGS * ENDINGS);
  private readonly spread: number;
  private readonly faithful: number;
  private readonly free: number;

  /** `ratio` is the target's length over the source's. */
  constructor(sides: Sides, ratio: number, beads: readonly Example[]) {
    this.source = new SideScores(sides.source, Math.sqrt(ratio));
    this.target = new SideScores(sides.target, 1 / Math.sqrt(ratio));
    const shapeCounts = SHAPES.map(([, , share]) => PRIOR_BEADS * share);
    const endingCounts = new Float64Array(ENDINGS * ENDINGS);
    const [sourceEndings, targetEndings] = [0, 1].map(() => new Float64Array(ENDINGS));
    let deviation = SPREAD.beads * SPREAD.guess;
    for (const [from, fromEnd, to, toEnd] of beads) {
      shapeCounts[SHAPES.findIndex(([a, b]) => a === fromEnd - from && b === toEnd - to)]++;
      deviation += Math.abs(
        this.source.roots[slotOf(fromEnd, fromEnd - from)] - this.target.roots[slotOf(toEnd, toEnd - to)],
      );
      const [a, b] = [sides.source.endings[fromEnd - 1], sides.target.endings[toEnd - 1]];
      endingCounts[ENDINGS * a + b]++;
      sourceEndings[a]++;
      targetEndings[b]++;
    }
    this.spread = deviation / (beads.length + SPREAD.beads);
    this.faithful = Math.log((1 - FREE.share) / (2 * this.spread));
    this.free = Math.log(FREE.share / (2 * this.spread * FREE.spread));
    this.shapeScores = Float64Array.from(shapeCounts, (count) => Math.log(count / sum(shapeCounts)));
    for (let a = 0; a < ENDINGS; a++) {
      for (let b = 0; b < ENDINGS; b++) {
        const byChance = (sourceEndings[a] * targetEndings[b]) / Math.max(1, beads.length);
        this.endingScores[ENDINGS * a + b] = Math.log(
          (endingCounts[ENDINGS * a + b] + ENDING.beads * (a === b ? ENDING.same : ENDING.different)) /
            (byChance + ENDING.beads),
        );
      }
    }
  }

  /** The log of how much likelier the sentences before two ends are as a bead of some shape than as unrelated text. */
  score(shape: number, sourceEnd: number, targetEnd: number): number {
    const { source, target } = this;
    const from = slotOf(sourceEnd, SOURCE_WIDTHS[shape]);
    const to = slotOf(targetEnd, TARGET_WIDTHS[shape]);
    const deviation = Math.abs(source.roots[from] - target.roots[to]) / this.spread;
    return (
      this.shapeScores[shape] +
      Math.max(this.faithful - deviation, this.free - deviation / FREE.spread) +
      source.scores[from] +
      target.scores[to] +
      this.endingScores[ENDINGS * source.endings[sourceEnd - 1] + target.endings[targetEnd - 1]]
    );
  }
}

/** For each end, and each number of sentences before it. */
class SideScores {
  /** The square root of their length. Its error in a translation is about the same for long and short sentences. */
  readonly roots: Float32Array;
  /** Half of how surprising that length is in unrelated text: each side gives half. */
  readonly scores: Float32Array;
  readonly endings: Uint8Array;

  constructor({ lengths, endings }: Side, scale: number) {
    this.endings = endings;
    this.roots = new Float32Array(WIDEST * (lengths.length + 1));
    this.scores = new Float32Array(this.roots.length);
    for (let width = 1; width <= WIDEST; width++) {
      const roots = Array.from({ length: Math.max(0, lengths.length - width + 1) }, (_, first) =>
        Math.sqrt(scale * sum(lengths.subarray(first, first + width))),
      );
      const mean = sum(roots) / roots.length;
      const squares = sum(
        roots.map((root) => (root - mean) ** 2),
        UNRELATED.sentences * UNRELATED.variance,
      );
      const variance = Math.max(UNRELATED.leastVariance, squares / (roots.length + UNRELATED.sentences));
      for (const [first, root] of roots.entries()) {
        const at = slotOf(first + width, width);
        this.roots[at] = root;
        this.scores[at] =
          (Math.log(2 * Math.PI * variance) + Math.min(UNRELATED.mostSurprise, (root - mean) ** 2 / variance)) / 4;
      }
    }
  }
}
