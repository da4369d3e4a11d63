import { expect, test } from "vitest";
import { chooseMixture } from "./choose.ts";

const attempt = (unit, bytes, ...costs) => ({ unit, bytes, costs: Float64Array.from(costs) });
const early = attempt("early", 10, 1, 8);
const late = attempt("late", 10, 9, 1);
const poor = attempt("poor", 5, 20, 20);

const chosenOf = (attempts, maxBytes) => chooseMixture(attempts, maxBytes).map(({ attempt }) => attempt);

test.each([
  ["models that make up for each other are mixed", 100, [early, late]],
  ["the best that fits is taken", 15, [early]],
  ["if none fits, the smallest is taken", 1, [poor]],
])("%s", (_, maxBytes, chosen) => {
  expect(chosenOf([early, late, poor], maxBytes)).toEqual(chosen);
});

test("a unit is used only once", () => {
  expect(chosenOf([early, { ...late, unit: "early" }], 100)).toEqual([early]);
});

test("a slow unit is taken only if it saves enough", () => {
  const slow = (saving) => ({ ...attempt("slow", 10, 1, 8 - saving), isSlow: true });
  expect(chosenOf([early, slow(0.02)], 15)).toEqual([early]);
  expect(chosenOf([early, slow(0.1)], 15)).toEqual([slow(0.1)]);
});
