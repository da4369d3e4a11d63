import fc from "fast-check";
import { expect, test } from "vitest";
import { editDistance } from "../learn/edit-script.ts";
import { errorRates } from "./error-rate.ts";

test("errors are summed over lines, and divided by the references' length", () => {
  expect(errorRates(["ngiya bonga", "yebo", "cha"], ["ngiyabonga kakhulu", "yebo", ""])).toEqual({
    wordErrors: 3,
    wordErrorRate: 3 / 3,
    characterErrors: 12,
    characterErrorRate: 12 / 22,
  });
});

test("white space and decomposed letters are no errors, and a character is a code point", () => {
  expect(errorRates([" mu\u0303ndu\u0303 \t 😀"], ["mũndũ 😁"])).toMatchObject({
    wordErrors: 1,
    characterErrorRate: 1 / 7,
  });
});

test("unequal counts and empty references are refused", () => {
  expect(() => errorRates(["a", "b"], ["a"])).toThrow("2 hypotheses and 1 references");
  expect(() => errorRates(["a"], [" "])).toThrow("no words");
});

test("a very long line is measured if it is near its reference, and refused if not", () => {
  const line = "sawubona baba ".repeat(7000);
  expect(errorRates([`x${line.replace("baba", "mama")}yebo`], [line]).characterErrors).toBe(8);
  expect(() => errorRates(["x".repeat(20_000)], ["y"])).toThrow(
    "line 1: a line differs from its reference in over 10000",
  );
});

test("a bound on the distance changes nothing within it", () => {
  const word = fc.stringMatching(/^[abc]{0,12}$/);
  fc.assert(
    fc.property(word, word, fc.nat(8), (a, b, most) => {
      const distance = editDistance(a, b);
      return editDistance(a, b, most) === (distance <= most ? distance : Infinity);
    }),
  );
});
