import fc from "fast-check";
import { expect, test } from "vitest";
import { readCorpus } from "../text/corpus.ts";
import { atMost, exampleLines, holdOut, opening, sizeOf, withoutRepeats } from "./excerpts.ts";

const linesIn = ({ words, ids }) =>
  Array.from(ids, (id) => words[id] || "\n")
    .join(" ")
    .split(/ \n ?/)
    .slice(0, -1);
const numbered = Array.from({ length: 1000 }, (_, line) => `umugqa ${line}`);

test("two lines or more are divided, and none is lost or repeated", async () => {
  const line = fc.array(fc.constantFrom("ba", "na", "mũ"), { minLength: 1, maxLength: 30, size: "max" });
  await fc.assert(
    fc.asyncProperty(fc.array(line, { minLength: 2 }), async (words) => {
      const lines = words.map((some) => some.join(" "));
      const [rest, heldOut] = holdOut(await readCorpus(lines), 0.1).map(linesIn);
      expect(Math.min(rest.length, heldOut.length)).toBeGreaterThan(0);
      expect([...rest, ...heldOut].sort()).toEqual(lines.sort());
    }),
  );
});

test("one word cannot be divided, but a book on one line can", async () => {
  expect(holdOut(await readCorpus("ba"), 0.1)).toBeUndefined();
  const parts = holdOut(await readCorpus("ba ".repeat(100_000)), 0.1);
  expect(parts.map((part) => sizeOf(part).words)).toEqual([90_000, 10_000]);
});

test("an opening is the first lines, and a shortened corpus comes from all through", async () => {
  const corpus = await readCorpus(numbered);
  expect(linesIn(opening(corpus, 0.25))).toEqual(numbered.slice(0, 250));
  expect(linesIn(atMost(corpus, 300))).toEqual(numbered.filter((_, line) => line % 100 >= 90));
  expect(atMost(corpus, 3000)).toBe(corpus);
});

test("size counts code points, one space between words, and line ends", async () => {
  expect(sizeOf(await readCorpus(" mu\u0303  😀\n\nba"))).toEqual({ lines: 2, words: 3, characters: 8 });
});

test("examples are short lines, or else the start of the first", async () => {
  expect(exampleLines(await readCorpus("a\na b c d e f"))).toEqual([[..."abcdef"]]);
  expect(exampleLines(await readCorpus("a ".repeat(50)))).toEqual([[..."a".repeat(12)]]);
});

test("held-out lines that were trained on are dropped, unless none would be left", async () => {
  const train = await readCorpus("ba na\nsi");
  expect(withoutRepeats(await readCorpus("si\nna ba\nba na"), train)).toEqual(await readCorpus("na ba"));
  expect(withoutRepeats(train, train)).toBe(train);
});
