// What a translation is scored by. Its score is the sum of these features, each times its weight. Costs are in nats.
import { mapValues } from "../core/model.ts";

/** Each feature, with the weight that it has before tuning. Those that the phrase table stores come first. */
export const STARTING_WEIGHTS = {
  /** The cost of the target phrase given the source phrase, and of the source given the target. */
  direct: -0.25,
  inverse: -0.4,
  /** The same two, word by word. */
  lexicalDirect: -0.1,
  lexicalInverse: -0.1,
  /** One over the times that the pair was seen, and that its source phrase was. */
  rarePair: -0.8,
  rareSource: -1.1,
  /** The share of the paths whose alignments do not give the pair. */
  disputed: -0.8,
  /** The cost of the source phrase's letters being a phrase at all. */
  loose: 0.2,
  /** Target units that nothing in the source accounts for. */
  unlinked: -0.6,
  /** Source letters, in tens, and whole source words that nothing in the target accounts for. */
  lostLetters: -0.1,
  lostWords: -0.5,

  phrases: 0.2,
  /** Target units. */
  length: 1,
  /** Phrases that begin inside a word. */
  splits: 0,
  /** Phrases translated by nothing. */
  omissions: -0.4,
  /** Letters left out because no phrase has them. */
  skippedLetters: -2.8,
  /** Names, numbers and loanwords taken over from the source, and the log odds that they should be. */
  copies: -4,
  copyOdds: 1.4,
  /** Target units that the language model knows only as rare. */
  rareUnits: -2.9,
  /** Target units by how near the nearest training pair is that has them, and pairs of units in a row likewise. */
  recalledUnits: 0.8,
  recalledPairs: 3,
  /** Target units by how near the nearest training pair of all is. */
  recallableUnits: -1.1,
  /** How much commoner the target units are in near training pairs than in all. */
  topic: 0.25,
  /** The language model's cost. */
  fluency: -0.55,

  /** How far the translation jumps about in the source, in words; past how many signs; and out of or into a word. */
  distortion: -0.1,
  signsJumped: -0.8,
  jumpsInWords: 0.3,
  /** The cost of a phrase's place beside the one before it, and of the next one's place beside it. */
  monotoneBefore: -0.9,
  swapBefore: -0.3,
  jumpBefore: -0.9,
  monotoneAfter: -0.6,
  swapAfter: -0.2,
  jumpAfter: -0.1,
};

export type FeatureName = keyof typeof STARTING_WEIGHTS;
export type Weights = Record<FeatureName, number>;

export const FEATURE_NAMES = Object.keys(STARTING_WEIGHTS) as FeatureName[];
export const FEATURE_COUNT = FEATURE_NAMES.length;
/** Where each feature is in a vector. */
export const FEATURE = mapValues(STARTING_WEIGHTS, (_, name) => FEATURE_NAMES.indexOf(name as FeatureName));

export const vectorOf = (weights: Weights): Float64Array => Float64Array.from(FEATURE_NAMES, (name) => weights[name]);
export const namedOf = (vector: ArrayLike<number>): Weights => mapValues(FEATURE, (index) => vector[index]);

/** Where a phrase's source lies beside that of the phrase before it, skipping what is already translated. */
export const MONOTONE = 0;
export const SWAP = 1;
export const JUMP = 2;
export const ORIENTATIONS = 3;
/** The costs of the orientations, before and then after, where there is no phrase to learn them for. */
export const PLAIN_ORIENTATION_COSTS = Float64Array.of(0.25, 3, 3, 0.25, 3, 3);

/** The score of a vector of features, which begins at `start`. */
export function dot(features: Float64Array | Float32Array, weights: Float64Array, start = 0): number {
  let total = 0;
  for (let at = 0; at < weights.length; at++) total += weights[at] * features[start + at];
  return total;
}
