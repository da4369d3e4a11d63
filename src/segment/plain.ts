// The segmenters that need neither text nor a language.
import { endOfCharacter } from "../text/characters.ts";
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
  for (let at = endOfCharacter(word, 0); at < word.length; at = endOfCharacter(word, at)) cuts.push(at);
  return cuts;
});
