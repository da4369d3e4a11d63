import { expect, test } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { bleuOf } from "../../metrics/translation/bleu.ts";
import { statisticsOf } from "./candidates.ts";
import { batchMira, statisticsAt } from "./mira.ts";

/** The first feature counts a candidate's errors, on a large scale and with noise. The second is only noise. */
function listsOf(seed) {
  const random = seededRandom(seed);
  const words = [..."abcdefghijkl"];
  return Array.from({ length: 200 }, () => {
    const candidates = Array.from({ length: 10 }, () => words.map((word) => (random() < 0.25 ? "x" : word)));
    const errorsIn = (candidate) => candidate.filter((word) => word === "x").length;
    return {
      features: Float32Array.from(candidates.flatMap((candidate) => [20 * (errorsIn(candidate) + random()), random()])),
      statistics: statisticsOf(candidates, words),
    };
  });
}

test("MIRA turns bad weights into ones that choose well on other lists", async () => {
  const start = Float64Array.of(0.02, 1);
  const { weights } = await batchMira(listsOf(1), start, {});
  const bleuAt = (chosen) => bleuOf(statisticsAt(listsOf(2), chosen));
  expect(bleuAt(weights)).toBeGreaterThan(0.97 * bleuAt(Float64Array.of(-1, 0)));
  expect(bleuAt(start)).toBeLessThan(0.5 * bleuAt(weights));
  expect((await batchMira(listsOf(1), start, {})).weights).toEqual(weights);
});
