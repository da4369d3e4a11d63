// A smoother gives each n-gram a share of its context's probability, and leaves the rest in the context's back-off.
// There are two ways to spend that rest: on every unit (`interpolate`), or only on those not seen there (`renormalize`).
import { UNKNOWN } from "../unit-model.ts";
import type { WeightedLevel } from "./levels.ts";

/** What lies below the unigrams: `unknownShare` goes to UNKNOWN, and the rest evenly to all. */
export function baseDistribution(unitCount: number, unknownShare = 0): Float64Array {
  const base = new Float64Array(unitCount).fill((1 - unknownShare) / unitCount);
  base[UNKNOWN] += unknownShare;
  return base;
}

/** Turns shares into interpolated probabilities, in place. */
export function interpolate(levels: WeightedLevel[], base: Float64Array): WeightedLevel[] {
  const [{ probabilities, backoffs }] = levels;
  for (let unit = 0; unit < base.length; unit++) probabilities[unit] += backoffs[0] * base[unit];
  for (let depth = 1; depth < levels.length; depth++) addLowerOrder(levels[depth], levels[depth - 1].probabilities);
  return levels;
}

function addLowerOrder({ starts, suffixes, probabilities, backoffs }: WeightedLevel, lower: Float32Array): void {
  for (let context = 0; context < backoffs.length; context++) {
    for (let ngram = starts[context]; ngram < starts[context + 1]; ngram++) {
      probabilities[ngram] += backoffs[context] * lower[suffixes[ngram]];
    }
  }
}

/** Probabilities are kept as 32-bit floats, so a smaller remainder than this is only rounding. */
const LEAST_REMAINDER = 1e-7;

/** The probability that a context's n-grams leave to other units: at their own order, and at the order below. */
export function remainders(level: WeightedLevel, lower: Float32Array, context: number): [own: number, below: number] {
  let own = 1;
  let below = 1;
  for (let ngram = level.starts[context]; ngram < level.starts[context + 1]; ngram++) {
    own -= level.probabilities[ngram];
    below -= lower[level.suffixes[ngram]];
  }
  return [Math.max(own, LEAST_REMAINDER), Math.max(below, LEAST_REMAINDER)];
}

/** Sets the back-offs, in place, so that every context's probabilities sum to 1. */
export function renormalize(levels: WeightedLevel[]): WeightedLevel[] {
  for (let depth = 1; depth < levels.length; depth++) {
    const level = levels[depth];
    for (let context = 0; context < level.backoffs.length; context++) {
      const [own, below] = remainders(level, levels[depth - 1].probabilities, context);
      level.backoffs[context] = own / below;
    }
  }
  return levels;
}
