// Finds pairs that are no translations, by comparing their scores with those of pairs mismatched on purpose.
import { checkpoint, type Job } from "../../core/job.ts";
import { BeadModel, ONE_TO_ONE } from "./bead-model.ts";
import type { Bitext } from "./bitext.ts";
import { WIDEST } from "./evidence.ts";
import { learnWords, lengthRatio, type Models, oneToOne, WORD_WEIGHT } from "./models.ts";
import { indexSides } from "./sides.ts";

/** From fewer pairs too little is learnt to judge any. */
export const LEAST_PAIRS = 200;
const MOST_EXAMPLES = 50_000;
const STAGE = "scoring pairs";

export interface PairScores {
  /** For each pair, the log of how much likelier it is as a translation than as unrelated text. */
  scores: Float64Array;
  /** Below this score, more pairs are estimated to be misaligned than not. */
  threshold: number;
}

export async function scorePairs(bitext: Bitext, job: Job = {}): Promise<PairScores> {
  await checkpoint(job, STAGE, 0, 3);
  const sides = indexSides(bitext.source, bitext.target);
  const pairs = bitext.source.map((_, index) => index);
  const examples = pairs.map((pair) => oneToOne(pair, pair));
  await checkpoint(job, STAGE, 1, 3);
  const beads = new BeadModel(sides, lengthRatio(sides, examples), examples);
  const scoreOf = scorer({ ...learnWords(sides, examples, MOST_EXAMPLES), beads });
  await checkpoint(job, STAGE, 2, 3);
  const scores = Float64Array.from(pairs, (pair) => scoreOf(pair, pair));
  // Aligners go by length, so the mistakes that they leave have fitting lengths. Half of the decoys do too.
  const byLength = pairs.toSorted((a, b) => sides.target.lengths[a] - sides.target.lengths[b]);
  const decoys = Float64Array.from(byLength, (pair, at) =>
    scoreOf(pair, at % 2 === 1 ? byLength[at - 1] : (pair + 1) % pairs.length),
  );
  return { scores, threshold: pairs.length < LEAST_PAIRS ? Number.NEGATIVE_INFINITY : thresholdOf(scores, decoys) };
}

function scorer({ forward, backward, beads }: Models): (source: number, target: number) => number {
  const words = new Float32Array(2 * WIDEST);
  return (source, target) => {
    forward.moveTo(target + 1);
    forward.weigh(source, words, 0);
    backward.moveTo(source + 1);
    backward.weigh(target, words, WIDEST);
    return WORD_WEIGHT * (words[0] + words[WIDEST]) + beads.score(ONE_TO_ONE, source + 1, target + 1);
  };
}

/** The score that drops the most misaligned pairs less sound ones, if the misaligned score as the decoys do. */
export function thresholdOf(pairScores: Float64Array, decoyScores: Float64Array): number {
  const [scores, decoys] = [pairScores.toSorted(), decoyScores.toSorted()];
  // Hardly a sound pair is below the decoys' median, and half of the misaligned are.
  const median = decoys[decoys.length >> 1];
  const misaligned = Math.min(scores.length, 2 * scores.filter((score) => score < median).length);
  let threshold = Number.NEGATIVE_INFINITY;
  let best = 0;
  for (let dropped = 0, below = 0; dropped < scores.length; dropped++) {
    while (below < decoys.length && decoys[below] < scores[dropped]) below++;
    const gain = (2 * misaligned * below) / decoys.length - dropped;
    if (gain > best) [best, threshold] = [gain, scores[dropped]];
  }
  return threshold;
}
