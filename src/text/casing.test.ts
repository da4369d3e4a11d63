import fc from "fast-check";
import { expect, test } from "vitest";
import { restoreCase, sentenceCase, splitCase } from "./casing.ts";

test.each([
  ["umuntu", "umuntu", ""],
  ["Umuntu", "umuntu", "X"],
  ["eThekwini", "ethekwini", "xX"],
  ["KwaZulu", "kwazulu", "XxxX"],
  ["COVID-19", "covid-19", "X*"],
  ["ye-ANC", "ye-anc", "xxxXXX"],
  ["Ḓuvha", "ḓuvha", "X"],
  ["İzmir", "İzmir", ""],
])("%s is %s with the pattern '%s'", (word, lower, pattern) => {
  expect(splitCase(word)).toEqual({ lower, pattern });
});

test("any word comes back exactly", () => {
  const tricky = fc.string({ unit: fc.constantFrom(..."aAßẞİıiIσςΣǄǅǆ\u212aᾳᾼŉﬁ𐐀𐐨\u0307-1") });
  fc.assert(
    fc.property(fc.oneof(tricky, fc.string({ unit: "binary" })), (word) => restoreCase(splitCase(word)) === word),
    { numRuns: 2000 },
  );
});

test("sentence case raises only the first letter", () => {
  expect(["eThekwini", "“uJesu", "ũndũ", "2010 yaba"].map(sentenceCase)).toEqual([
    "EThekwini",
    "“UJesu",
    "Ũndũ",
    "2010 yaba",
  ]);
});
