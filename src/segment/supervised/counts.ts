// What the labelled words say about morphs and their neighbours. Features use how often a thing was seen, not which
// thing it is, so they carry over to stems and affixes that were seen only once.
import { editScript } from "../../learn/edit-script.ts";
import { combine } from "../../learn/feature-lattice.ts";
import type { Chunked } from "./align.ts";
import { type Affix, affixOf, PREFIX, ruleOf, SUFFIX } from "./inventory.ts";
import { hashOf, type Spelling } from "./spelling.ts";

/** Stand for the affix before, at the start of a word and after its stem. */
export const WORD_START = affixOf(PREFIX, "", "");
export const AFTER_STEM = affixOf(SUFFIX, "", "");
/** Stems are told apart by length up to this, and longer stretches of letters are not counted. */
export const LONG_STEM = 12;
/** So many letters at the start of a stem often hold its root. */
export const OPENING = 4;

/** The key of each kind of count. Stems and letters are given as hashes. */
export const keys = {
  use: (affixOrRule: number) => combine(affixOrRule, 1),
  pair: (before: Affix, affix: Affix) => combine(combine(before.id, affix.id), 2),
  stem: (stem: number) => combine(stem, 3),
  stemAfter: (stem: number, before: Affix) => combine(combine(stem, before.id), 4),
  stemAfterMorph: (stem: number, before: Affix) => combine(combine(stem, before.lastMorph), 5),
  stemAfterLetter: (stem: number, letter: number) => combine(combine(stem, letter), 6),
  /** The ending is all the word's letters after the stem. */
  stemBefore: (stem: number, ending: number) => combine(combine(stem, ending), 7),
  stemSpelt: (stem: number, letters: number) => combine(combine(stem, letters), 8),
  stemPlaced: (stem: number, isFinal: number) => combine(stem, 9 + isFinal),
  stemOpening: (letters: number) => combine(letters, 11),
  letters: (letters: number) => combine(letters, 12),
};

/** All that one labelled word adds to the counts. */
export function keysOf({ word: text, chunks, stem }: Chunked, word: Spelling): Int32Array {
  const found: number[] = [];
  word.set(text);
  const { length } = word;
  let before = WORD_START;
  let start = 0;
  for (const [at, { surface, output }] of chunks.entries()) {
    const end = start + surface.length;
    if (at === stem) {
      const { head, tail } = editScript(surface, output);
      const hash = hashOf(output);
      found.push(
        keys.use(ruleOf(PREFIX, head).id),
        keys.use(ruleOf(SUFFIX, tail).id),
        keys.stem(hash),
        keys.stemAfter(hash, before),
        keys.stemAfterMorph(hash, before),
        keys.stemAfterLetter(hash, word.hash(start - 1, start)),
        keys.stemBefore(hash, word.hash(end, length + 1)),
        keys.stemSpelt(hash, word.hash(start, end)),
        keys.stemPlaced(hash, +(end === length)),
        keys.stemOpening(word.hash(start, start + OPENING)),
      );
      before = AFTER_STEM;
    } else {
      const affix = affixOf(at < stem ? PREFIX : SUFFIX, surface, output);
      found.push(keys.use(affix.id), keys.pair(before, affix));
      before = affix;
    }
    start = end;
  }
  for (let start = 0; start < length; start++) {
    for (let end = start + 2; end <= Math.min(length, start + LONG_STEM); end++)
      found.push(keys.letters(word.hash(start, end)));
    found.push(keys.letters(word.hash(start, length + 1)));
  }
  return Int32Array.from(found);
}

const BANDS = Uint8Array.from(
  { length: 61 },
  (_, count) => [1, 2, 3, 5, 9, 20, 60].filter((least) => count >= least).length,
);

/** From 0 to 7, on a roughly logarithmic scale. */
export const band = (count: number): number => BANDS[Math.min(count, BANDS.length - 1)];

/** Tells apart none, each quarter and all, and how much evidence that rests on. */
export function shareBand(count: number, total: number): number {
  if (total === 0) return 0;
  return 8 * band(total) + (count === 0 ? 0 : 1 + Math.min(4, ((4 * count) / total) | 0));
}
