import { expect, test } from "vitest";
import { bootstrapRatio } from "./bootstrap.ts";

const ones = new Float64Array(900).fill(1);
const tosses = ones.map((_, row) => row % 2);

test("the interval of a mean is the normal one", () => {
  const margin = (1.96 * 0.5) / Math.sqrt(tosses.length);
  expect(bootstrapRatio(tosses, ones)).toEqual({
    value: 0.5,
    low: expect.closeTo(0.5 - margin, 2),
    high: expect.closeTo(0.5 + margin, 2),
  });
});

test("rows are drawn whole, so a constant ratio has no spread", () => {
  expect(bootstrapRatio(Float64Array.of(2, 6, 20), Float64Array.of(1, 3, 10))).toEqual({ value: 2, low: 2, high: 2 });
});

test("one seed draws the same rows for any figures", () => {
  const negated = tosses.map((toss) => -toss);
  expect(bootstrapRatio(negated, ones, 5).low).toBe(-bootstrapRatio(tosses, ones, 5).high);
});
