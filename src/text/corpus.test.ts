import fc from "fast-check";
import { expect, test } from "vitest";
import { characterCount, countWords, readCorpus, wordCountsOf } from "./corpus.ts";

const unit = fc.constantFrom("b", "u", "ũ", "\u0303", "😀", " ", "\t", "\u00a0", "\u2003", "\u0085", "\n", "\r\n");
const text = fc.string({ unit, maxLength: 40, size: "max" }).map((start) => `${start}b`);
const plainLines = (whole) =>
  whole
    .normalize()
    .split("\n")
    .map((line) => line.split(/\p{White_Space}/u).filter(Boolean))
    .filter((words) => words.length > 0);

test("a corpus is the text in NFC, cut at white space, without blank lines", async () => {
  await fc.assert(
    fc.asyncProperty(text, async (whole) => {
      const { words, ids } = await readCorpus(whole);
      expect(Array.from(ids, (id) => words[id])).toEqual(plainLines(whole).flatMap((line) => [...line, ""]));
      expect(new Set(words).size).toBe(words.length);
      expect(characterCount(whole)).toBe([...whole].length);
    }),
  );
});

test("both ways of counting words agree with a Map", async () => {
  await fc.assert(
    fc.asyncProperty(text, async (whole) => {
      const tally = new Map();
      for (const word of plainLines(whole).flat()) tally.set(word, (tally.get(word) ?? 0) + 1);
      const expected = { words: [...tally.keys()], counts: Float64Array.from(tally.values()) };
      expect(await countWords(whole)).toEqual(expected);
      expect(wordCountsOf(await readCorpus(whole))).toEqual(expected);
    }),
  );
});

test.each(["", "\n \r\n", "\u00a0", "\ufeff"])("%j is refused as no text", async (blank) => {
  await expect(readCorpus(blank)).rejects.toThrow("there is no text");
  await expect(countWords(blank)).rejects.toThrow("there is no text");
});
