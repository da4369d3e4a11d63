import { sum } from "../core/arrays.ts";
import { seededRandom } from "../core/random.ts";

const RESAMPLES = 400;

export interface Ratio {
  value: number;
  low: number;
  high: number;
}

/**
 * The sum of `numerators` over the sum of `denominators`, with a 95% interval from resampling their rows. The same
 * seed draws the same rows, so figures for one text are paired.
 */
export function bootstrapRatio(numerators: Float64Array, denominators: Float64Array, seed?: number): Ratio {
  const random = seededRandom(seed);
  const ratios = new Float64Array(RESAMPLES).map(() => {
    let above = 0;
    let below = 0;
    for (let drawn = 0; drawn < numerators.length; drawn++) {
      const row = Math.floor(random() * numerators.length);
      above += numerators[row];
      below += denominators[row];
    }
    return above / below;
  });
  ratios.sort();
  const tail = RESAMPLES * 0.025;
  return { value: sum(numerators) / sum(denominators), low: ratios[tail], high: ratios[RESAMPLES - 1 - tail] };
}
