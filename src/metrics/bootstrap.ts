import { sum } from "../core/arrays.ts";
import { seededRandom } from "../core/random.ts";

const RESAMPLES = 400;

export interface Interval {
  low: number;
  high: number;
}

export interface Ratio extends Interval {
  value: number;
}

/**
 * Gives a function that draws `rowCount` rows with replacement, into one array that each call overwrites. The same
 * seed draws the same rows, so figures for one text are paired.
 */
export function resampler(rowCount: number, seed?: number): () => Int32Array {
  const random = seededRandom(seed);
  const rows = new Int32Array(rowCount);
  return () => {
    for (let drawn = 0; drawn < rowCount; drawn++) rows[drawn] = Math.floor(random() * rowCount);
    return rows;
  };
}

/** The middle 95% of a figure's resampled values. */
export function intervalOf(resampled: Float64Array): Interval {
  const sorted = resampled.slice().sort();
  const tail = Math.floor(sorted.length / 40);
  return { low: sorted[tail], high: sorted[sorted.length - 1 - tail] };
}

/** How often chance alone would part two figures by `difference`, given their values on the same resamples. */
export function pairedPValue(first: Float64Array, second: Float64Array, difference: number): number {
  // Counting alone would find that a system differs significantly from itself.
  if (difference === 0) return 1;
  const gaps = first.map((value, resample) => Math.abs(value - second[resample]));
  const mean = sum(gaps) / gaps.length;
  const larger = gaps.filter((gap) => gap - mean > Math.abs(difference)).length;
  return (larger + 1) / (gaps.length + 1);
}

/** The sum of `numerators` over the sum of `denominators`, with a 95% interval from resampling their rows. */
export function bootstrapRatio(numerators: Float64Array, denominators: Float64Array, seed?: number): Ratio {
  const resample = resampler(numerators.length, seed);
  const ratios = new Float64Array(RESAMPLES).map(() => {
    const rows = resample();
    let above = 0;
    let below = 0;
    for (let drawn = 0; drawn < rows.length; drawn++) {
      above += numerators[rows[drawn]];
      below += denominators[rows[drawn]];
    }
    return above / below;
  });
  return { value: sum(numerators) / sum(denominators), ...intervalOf(ratios) };
}
