import { expect, test } from "vitest";
import { draw, seededRandom, shuffle } from "./random.ts";

const DRAWS = 30_000;

function sharesOf(outcome) {
  const shares = {};
  for (const key of Array.from({ length: DRAWS }, outcome)) shares[key] = (shares[key] ?? 0) + 1 / DRAWS;
  return shares;
}
const about = (share) => expect.closeTo(share, 1.7);

test("a seed fixes the numbers", () => {
  const numbers = (seed) => Array.from({ length: 5 }, seededRandom(seed));
  expect(numbers(7)).toEqual(numbers(7));
  expect(numbers(7)).not.toEqual(numbers(8));
});

test("numbers are spread evenly over [0, 1)", () => {
  const random = seededRandom(0);
  expect(sharesOf(() => Math.floor(3 * random()))).toEqual({ 0: about(1 / 3), 1: about(1 / 3), 2: about(1 / 3) });
});

test("draws follow the weights, and never give one of zero", () => {
  const random = seededRandom();
  expect(sharesOf(() => draw([0, 1, 0, 3, 0], random))).toEqual({ 1: about(0.25), 3: about(0.75) });
});

test("a shuffle gives every order as often", () => {
  const random = seededRandom();
  const shares = sharesOf(() => {
    const items = [..."abc"];
    shuffle(items, random);
    return items.join("");
  });
  expect(Object.values(shares)).toEqual(new Array(6).fill(about(1 / 6)));
});
