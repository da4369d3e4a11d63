// The segmenters that need neither text nor a language.
import { charactersOf } from "./alphabet.ts";
import type { Segmenter } from "./segmenter.ts";

const plainSegmenter = (kind: string, cuts: Segmenter["cuts"]): Segmenter => ({
  kind,
  cuts,
  store: () => ({ kind, settings: {} }),
});

/** Leaves each word whole. */
export const wordSegmenter = plainSegmenter("word", () => []);

/** Cuts between characters. A combining mark stays with its base. */
export const characterSegmenter = plainSegmenter("character", (word) => {
  const cuts: number[] = [];
  let offset = 0;
  for (const character of charactersOf(word)) {
    if (offset > 0) cuts.push(offset);
    offset += character.length;
  }
  return cuts;
});
