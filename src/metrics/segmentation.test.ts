import fc from "fast-check";
import { expect, test } from "vitest";
import { differingStretches, overlapOf, precisionRecall } from "./segmentation.ts";

test("an overlap counts each item as often as both sides have it", () => {
  const items = fc.array(fc.constantFrom(..."abc"));
  const times = (list, item) => list.filter((other) => other === item).length;
  fc.assert(
    fc.property(items, items, (guess, gold) => {
      const right = [..."abc"].reduce((sum, item) => sum + Math.min(times(guess, item), times(gold, item)), 0);
      expect(overlapOf(guess, gold)).toEqual({ guessed: guess.length, wanted: gold.length, right });
    }),
  );
});

test("figures come from the summed counts, and are never NaN", () => {
  const overlaps = [overlapOf([1], [1, 2, 3]), overlapOf([4], [5])];
  expect(precisionRecall(overlaps)).toEqual({ precision: 1 / 2, recall: 1 / 4, f1: 1 / 3 });
  expect(precisionRecall([overlapOf([], [1])])).toEqual({ precision: 0, recall: 0, f1: 0 });
  expect(precisionRecall([overlapOf([], [])])).toEqual({ precision: 1, recall: 1, f1: 1 });
});

test.each([
  ["u ku b on a", "u ku b on a", []],
  ["u ku b on is a", "u kub on isa", ["ku b/kub", "is a/isa"]],
  ["ab c d", "a bc d", ["ab c/a bc"]],
  ["le si celo", "la i si celo", ["le/la i"]],
  ["i fomu", "i li fomu", ["/li"]],
  ["a a", "a a a", ["/a"]],
])("%s differs from %s in %j", (guess, gold, expected) => {
  const stretches = differingStretches(guess.split(" "), gold.split(" "));
  expect(stretches.map((sides) => sides.map((morphs) => morphs.join(" ")).join("/"))).toEqual(expected);
});
