import { countsOfCounts } from "./discounts.ts";
import { interpolate, renormalize } from "./interpolate.ts";
import { type CountedLevel, unweighted, type WeightedLevel } from "./levels.ts";

/** Counts above this are trusted as they stand. */
const MOST_DISCOUNTED = 5;

/** Katz back-off with Good-Turing discounts. */
export function katz(levels: CountedLevel[], base: Float64Array): WeightedLevel[] {
  const weighted = levels.map((level) => katzShares(level, base.length));
  interpolate(weighted.slice(0, 1), base);
  return renormalize(weighted);
}

/** The part of each small count that is kept: all of it, where the counts of counts give no sensible estimate. */
function goodTuring(counts: Int32Array): number[] {
  const seen = countsOfCounts(counts, MOST_DISCOUNTED + 1);
  const trusted = ((MOST_DISCOUNTED + 1) * seen[MOST_DISCOUNTED + 1]) / seen[1];
  return Array.from({ length: MOST_DISCOUNTED + 1 }, (_, count) => {
    const kept = (((count + 1) * seen[count + 1]) / (count * seen[count]) - trusted) / (1 - trusted);
    return kept > 0 && kept < 1 ? kept : 1;
  });
}

function katzShares(level: CountedLevel, unitCount: number): WeightedLevel {
  const { starts, counts } = level;
  const ratios = goodTuring(counts);
  const discounted = (count: number) => (count > MOST_DISCOUNTED ? count : count * ratios[count]);
  const weighted = unweighted(level);
  for (let context = 0; context < weighted.backoffs.length; context++) {
    let total = 0;
    let kept = 0;
    let distinct = 0;
    for (let ngram = starts[context]; ngram < starts[context + 1]; ngram++) {
      total += counts[ngram];
      kept += discounted(counts[ngram]);
      if (counts[ngram] > 0) distinct++;
    }
    // A context that has met every unit has none to save for. One with nothing discounted would rule the others out.
    if (distinct === unitCount) total = kept;
    else if (kept === total) total++;
    for (let ngram = starts[context]; ngram < starts[context + 1]; ngram++) {
      weighted.probabilities[ngram] = discounted(counts[ngram]) / total;
    }
    weighted.backoffs[context] = 1 - kept / total;
  }
  return weighted;
}
