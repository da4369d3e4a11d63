import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_WEIGHTS } from "./rescore.ts";
import { lossAt, searchLine, tuneWeights } from "./tune.ts";

const hypothesis = fc.record({
  text: fc.constant(""),
  rank: fc.constant(1),
  cost: fc.nat(12),
  lmCost: fc.nat(12),
  bits: fc.nat(12),
  words: fc.nat(4),
  loss: fc.nat(5),
});
const lists = fc.array(fc.array(hypothesis, { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 6 });

test("no point on a fine grid beats the line search", () => {
  const from = { weight: 0.513, penalty: 0.171, firstPassWeight: 0.737 };
  fc.assert(
    fc.property(lists, fc.constantFrom("weight", "penalty", "firstPassWeight"), (judged, name) => {
      const found = searchLine(judged, from, { weight: 0, penalty: 0, firstPassWeight: 0, [name]: 1 });
      const grid = Array.from({ length: 400 }, (_, step) => 0.0013 + step / 19 - (name === "penalty" ? 10 : 0));
      const least = Math.min(...grid.map((value) => lossAt(judged, { ...from, [name]: value })));
      expect(lossAt(judged, found)).toBeLessThanOrEqual(least);
    }),
  );
});

test("tuning is never worse than its start or the recogniser, and keeps the models' weights from going below 0", async () => {
  await fc.assert(
    fc.asyncProperty(lists, async (judged) => {
      const weights = await tuneWeights(judged, DEFAULT_WEIGHTS, {});
      const rivals = [DEFAULT_WEIGHTS, { weight: 0, penalty: 0, firstPassWeight: 1 }];
      expect(lossAt(judged, weights)).toBeLessThanOrEqual(Math.min(...rivals.map((rival) => lossAt(judged, rival))));
      expect(Math.min(weights.weight, weights.firstPassWeight)).toBeGreaterThanOrEqual(0);
    }),
  );
});
