import { interpolate } from "./interpolate.ts";
import { type CountedLevel, unweighted, type WeightedLevel } from "./levels.ts";

/** Interpolated Witten-Bell: a context expects a new unit as often as it has met one so far. */
export function wittenBell(levels: CountedLevel[], base: Float64Array): WeightedLevel[] {
  return interpolate(levels.map(wittenBellShares), base);
}

function wittenBellShares(level: CountedLevel): WeightedLevel {
  const { starts, counts } = level;
  const weighted = unweighted(level);
  for (let context = 0; context < weighted.backoffs.length; context++) {
    let total = 0;
    let distinct = 0;
    for (let ngram = starts[context]; ngram < starts[context + 1]; ngram++) {
      total += counts[ngram];
      if (counts[ngram] > 0) distinct++;
    }
    for (let ngram = starts[context]; ngram < starts[context + 1]; ngram++) {
      weighted.probabilities[ngram] = counts[ngram] / (total + distinct);
    }
    if (total > 0) weighted.backoffs[context] = distinct / (total + distinct);
  }
  return weighted;
}
