import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../../core/arrays.ts";
import { seededRandom } from "../../core/random.ts";
import { LINE_END } from "../../text/scanner.ts";
import { countNgrams } from "./count.ts";
import { bytesOf } from "./shrink.ts";
import { estimateNgrams, SMOOTHERS } from "./trainer.ts";

const UNITS = 12;

/** Each unit mostly follows from the two before it. */
function textOf(length: number, seed: number): Int32Array {
  const random = seededRandom(seed);
  const text = new Int32Array(length);
  for (let at = 2; at < length - 1; at++) {
    const unit = random() < 0.7 ? 3 * text[at - 1] + text[at - 2] : Math.floor(random() * 100);
    text[at] = random() < 0.03 ? LINE_END : 2 + (unit % (UNITS - 2));
  }
  return text;
}

const counts = await countNgrams(textOf(5000, 1), UNITS, { order: 5 });
const shrunk = async (maxBytes: number, options = {}) =>
  (await estimateNgrams(counts, { order: 5, roomFor: () => maxBytes, ...options })).model;

test("a shrunk model fits or has only unigrams, and its probabilities sum to 1", async () => {
  const history = fc.array(fc.integer({ min: 2, max: UNITS - 1 }), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: -100, max: 40_000 }),
      fc.constantFrom(...SMOOTHERS),
      history,
      async (maxBytes, smoothing, units) => {
        const model = await shrunk(maxBytes, { smoothing });
        if (model.ngrams.length > 1) expect(bytesOf(model)).toBeLessThanOrEqual(maxBytes);
        expect(sum(model.distribution(units))).toBeCloseTo(1, 3);
      },
    ),
    { numRuns: 40 },
  );
});

test("the room is used, and what is kept is what predicts new text", async () => {
  const [whole, half, least] = await Promise.all([Infinity, 10_000, 0].map((maxBytes) => shrunk(maxBytes)));
  const [wholeBits, halfBits, leastBits] = [whole, half, least].map((model) => sum(model.costs(textOf(2000, 2))));
  expect(bytesOf(whole)).toBeGreaterThan(20_000);
  expect(bytesOf(half)).toBeGreaterThan(9000);
  expect(halfBits).toBeLessThan(1.05 * wholeBits);
  expect(leastBits).toBeGreaterThan(1.3 * wholeBits);
});
