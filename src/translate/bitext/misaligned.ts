// Finds pairs that are no translations, by comparing their scores with those of pairs mismatched on purpose.
import { checkpoint, type Job } from "../../core/job.ts";
import { BeadModel, ONE_TO_ONE } from "./bead-model.ts";
import { type Bitext, requireEqualSides } from "./bitext.ts";
import { WIDEST } from "./evidence.ts";
import { learnWords, lengthRatio, type Models, oneToOne, WORD_WEIGHT } from "./models.ts";
import { indexSides } from "./sides.ts";

/** From fewer pairs too little is learnt to judge any. */
export const LEAST_PAIRS = 200;
const LOW_SHARE = 0.7;
const MOST_EXAMPLES = 50_000;
/** A short text can spare little from learning, and is quick to learn from often. */
const FEW_PAIRS = 5000;
const FOLDS = { ofFew: 5, ofMany: 2 };

export interface PairScores {
  /** For each pair, the log of how much likelier it is as a translation than as unrelated text. */
  scores: Float64Array;
  /** Below this score, more pairs are estimated to be misaligned than not. */
  threshold: number;
}

/** Each pair is scored by a lexicon that was learnt without it, so a misaligned one cannot vouch for itself. */
export async function scorePairs(bitext: Bitext, job: Job = {}): Promise<PairScores> {
  requireEqualSides(bitext);
  const sides = indexSides(bitext.source, bitext.target);
  const pairs = bitext.source.map((_, index) => index);
  const examples = pairs.map((pair) => oneToOne(pair, pair));
  const beads = new BeadModel(sides, lengthRatio(sides, examples), examples);
  const [scores, decoys] = [0, 1].map(() => new Float64Array(pairs.length));
  const folds = pairs.length < FEW_PAIRS ? FOLDS.ofFew : FOLDS.ofMany;
  for (let fold = 0; fold < folds; fold++) {
    await checkpoint(job, "scoring pairs", fold, folds);
    const others = examples.filter((_, pair) => pair % folds !== fold);
    const scoreOf = scorer({ ...learnWords(sides, others, MOST_EXAMPLES), beads });
    // Aligners go by length, so the mistakes that they leave have fitting lengths. So do the decoys.
    const { lengths } = sides.target;
    const heldOut = pairs.filter((pair) => pair % folds === fold).sort((a, b) => lengths[a] - lengths[b]);
    for (const [at, pair] of heldOut.entries()) {
      scores[pair] = scoreOf(pair, pair);
      decoys[pair] = scoreOf(pair, heldOut[at + 1] ?? heldOut[0]);
    }
  }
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
function thresholdOf(pairScores: Float64Array, decoyScores: Float64Array): number {
  const [scores, decoys] = [pairScores.toSorted(), decoyScores.toSorted()];
  // Hardly a sound pair is below this score, and a known share of the misaligned are.
  const low = decoys[Math.floor(LOW_SHARE * decoys.length)];
  const misaligned = Math.min(scores.length, scores.filter((score) => score < low).length / LOW_SHARE);
  let threshold = Number.NEGATIVE_INFINITY;
  let best = 0;
  for (let dropped = 0, below = 0; dropped < scores.length; dropped++) {
    while (below < decoys.length && decoys[below] < scores[dropped]) below++;
    const gain = (2 * misaligned * below) / decoys.length - dropped;
    if (gain > best) [best, threshold] = [gain, scores[dropped]];
  }
  return threshold;
}
