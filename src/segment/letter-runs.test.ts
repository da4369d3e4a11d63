import fc from "fast-check";
import { expect, test } from "vitest";
import { cutLetterRuns, fold, LONGEST_RUN, letterRunCounts } from "./letter-runs.ts";
import { piecesAt } from "./segmenter.ts";

const characters = [..."abTũİΣ𐐀𐐨4-'’ʼ,😀\u0301\u00ad", "a".repeat(31), "\u0301".repeat(40)];
const words = fc.string({ unit: fc.constantFrom(...characters), minLength: 1, maxLength: 30, size: "max" });
const everywhere = (run) => Array.from({ length: run.length - 1 }, (_, at) => at + 1);
const pieces = (word, cutRun = () => []) => piecesAt(word, cutLetterRuns(word, cutRun)).join(" ");

test.each([
  ["ngo-2010,", "ngo - 2010 ,"],
  ["eThekwini", "e Thekwini"],
  ["iANC", "i ANC"],
  ["ɛ\u0301Bo", "ɛ\u0301 Bo"],
  ["'ng’ombe'", "' ng’ombe '"],
])("%s is cut as %s", (word, expected) => expect(pieces(word)).toBe(expected));

test("a run is cut in its folded form, and keeps its own", () => {
  expect(pieces("(Ng’ombe)", (run) => (run === "ng'ombe" ? [3] : []))).toBe("( Ng’ ombe )");
});

test("folding keeps every offset, and is done once", () => {
  fc.assert(fc.property(words, (word) => fold(word).length === word.length && fold(fold(word)) === fold(word)));
});

test("cuts ascend inside the word, and part no character from its accent or its other half", () => {
  fc.assert(
    fc.property(words, (word) => {
      const [first, ...rest] = piecesAt(word, cutLetterRuns(word, everywhere));
      expect(first + rest.join("")).toBe(word);
      expect(first).not.toBe("");
      for (const piece of rest) expect(piece).toMatch(/^[^\p{M}\p{Cf}\p{Cs}]/u);
    }),
  );
});

test("a run is folded letters, and never longer than the limit", () => {
  const check = (run) => {
    expect(run).toBe(fold(run));
    expect(run).toMatch(/^(?:\p{L}[\p{M}\p{Cf}]*'?)+(?<!')$/u);
    expect(run.length).toBeLessThanOrEqual(LONGEST_RUN);
    return [];
  };
  const examples = [[`${"a".repeat(64)}'a`], [`${"a".repeat(63)}𐐨`]];
  fc.assert(
    fc.property(words, (word) => void cutLetterRuns(word, check)),
    { examples },
  );
});

test("a very long word is taken in parts", () => {
  expect(cutLetterRuns("a".repeat(LONGEST_RUN * 2 ** 14), () => [])).toHaveLength(2 ** 14 - 1);
});

test("runs are counted across words and cases", () => {
  const counted = letterRunCounts({
    words: ["Uma", "uma-uma", "2010", "ngo2010"],
    counts: Float64Array.of(1, 2, 4, 8),
  });
  expect(counted).toEqual({ words: ["uma", "ngo"], counts: Float64Array.of(5, 8) });
});

test.each([
  ["(ngo-2010", "( ng o - 2010"],
  ["Ngo2012", "Ng o 2012"],
  ["kwaZu", "kw a Z u"],
  ["ngo", "n g o"],
  ["Mbatha-Nu", "M b a t h a - N u"],
])("only a prefix keeps its onsets whole: %s", (word, expected) => expect(pieces(word, everywhere)).toBe(expected));
