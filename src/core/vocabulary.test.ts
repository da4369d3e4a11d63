import fc from "fast-check";
import { expect, test } from "vitest";
import { Vocabulary } from "./vocabulary.ts";

const word = fc.oneof(
  fc.string({ unit: fc.constantFrom("b", "a", "ũ", "\ufeff", "\0"), maxLength: 3 }),
  fc.string({ unit: "binary", maxLength: 200, size: "max" }).map((text) => text.replaceAll("\n", "")),
);

test("words are numbered as a Set orders them, and survive as bytes", () => {
  fc.assert(
    fc.property(fc.array(word), word, (words, other) => {
      const distinct = [...new Set(words)];
      const vocabulary = new Vocabulary();
      expect(words.map((one) => vocabulary.add(one))).toEqual(words.map((one) => distinct.indexOf(one)));
      expect(vocabulary.idOf(other)).toBe(distinct.indexOf(other));
      expect(distinct.map((_, id) => vocabulary.word(id))).toEqual(distinct);
      expect(vocabulary.words(2)).toEqual(distinct.slice(2));
      expect(Vocabulary.fromBytes(vocabulary.toBytes()).words()).toEqual(distinct);
    }),
  );
});

test("every word keeps its id as the table grows", () => {
  const words = Array.from({ length: 20_000 }, (_, id) => id.toString(36));
  const vocabulary = new Vocabulary(words);
  expect(words.filter((one, id) => vocabulary.idOf(one) !== id)).toEqual([]);
});

test("words with the same hash stay apart", () => {
  expect(new Vocabulary(["costarring", "liquid", "altarage", "zinke", "liquid"]).size).toBe(4);
});
