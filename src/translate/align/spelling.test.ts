import fc from "fast-check";
import { expect, test } from "vitest";
import { FAMILY, findRelatives, type Relatives } from "./relatives.ts";
import { Likeness, spellingsOf } from "./spelling.ts";

function likeness(one: string, other: string): number {
  const comparer = new Likeness(spellingsOf([other, one]), spellingsOf([other]));
  comparer.choose(0);
  comparer.choose(1);
  return comparer.to(0);
}

function commonSubsequence(one: string, other: string): number {
  let row = new Array<number>(other.length + 1).fill(0);
  for (const letter of one) {
    const next = [0];
    for (let at = 0; at < other.length; at++)
      next.push(letter === other[at] ? row[at] + 1 : Math.max(next[at], row[at + 1]));
    row = next;
  }
  return row[other.length];
}

test("likeness follows the longest common subsequence", () => {
  const word = fc.string({ unit: fc.constantFrom(..."abc"), minLength: 3, maxLength: 30, size: "max" });
  fc.assert(
    fc.property(word, word, (one, other) => {
      const share = (2 * commonSubsequence(one, other) - 1) / (one.length + other.length);
      expect(likeness(one, other)).toBeCloseTo(one === other ? 1 : (Math.max(0, share - 0.4) / 0.6) ** 2, 5);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("accents are ignored, and short words are alike only if they are the same", () => {
  expect([likeness("gĩkũyũ", "gikuyu"), likeness("7", "7"), likeness("in", "ini"), likeness("12", "21")]).toEqual([
    1, 1, 0, 0,
  ]);
});

test("relatives share a stem, wherever it stands", () => {
  const words = ["ngiyakuthanda", "bathandile", "thandani", "umfundisi", "abafundi", "na"];
  words.push(...Array.from({ length: 1000 }, (_, filler) => String(filler)));
  const list = { spellings: spellingsOf(words), counts: new Int32Array(words.length).fill(1) };
  const [{ members }] = findRelatives.run([list]) as Relatives[];
  const familyOf = (word: number) => [...new Set(members.subarray(FAMILY * word, FAMILY * (word + 1)))].sort();
  expect([familyOf(2), familyOf(3), familyOf(5)]).toEqual([[0, 1, 2], [3, 4], [5]]);
});
