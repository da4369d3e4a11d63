import { type AdjustedLevel, bin, CLASSES, countClass, type Discounts, repetition, variety } from "./discounts.ts";
import { interpolate } from "./interpolate.ts";
import { unweighted, type WeightedLevel } from "./levels.ts";

/** Interpolated modified Kneser-Ney. With the closed-form discounts and an even base, it is KenLM's model. */
export function kneserNey(levels: AdjustedLevel[], discounts: Discounts[], base: Float64Array): WeightedLevel[] {
  return interpolate(
    levels.map((level, depth) => discount(level, levels[depth - 1], discounts[depth], unweighted(level))),
    base,
  );
}

function discount(
  level: AdjustedLevel,
  below: AdjustedLevel | undefined,
  { amounts, gates }: Discounts,
  weighted: WeightedLevel,
) {
  const { starts, counts, adjusted } = level;
  const { probabilities, backoffs } = weighted;
  for (let context = 0; context < backoffs.length; context++) {
    const start = starts[context];
    const end = starts[context + 1];
    if (start === end) continue;
    const row = bin(end - start) * CLASSES;
    let total = 0;
    let occurrences = 0;
    let taken = 0;
    for (let ngram = start; ngram < end; ngram++) {
      const amount = amounts[row + countClass(adjusted[ngram], counts[ngram])];
      probabilities[ngram] = adjusted[ngram] - amount;
      total += adjusted[ngram];
      occurrences += counts[ngram];
      taken += amount;
    }
    if (total === 0) continue;
    const passed = gates
      ? taken * Math.exp(gates[variety(level, below, context)] + gates[repetition(total, occurrences)])
      : taken;
    const scale = 1 / (total - taken + passed);
    for (let ngram = start; ngram < end; ngram++) probabilities[ngram] *= scale;
    backoffs[context] = passed * scale;
  }
  return weighted;
}
