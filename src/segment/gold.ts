import { IzwiError } from "../core/errors.ts";
import { nameOf, readLines, type Text } from "../text/lines.ts";
import { fold } from "./letter-runs.ts";

/** A labelled word. Its text is in NFC and folded to lower case. */
export interface GoldWord {
  word: string;
  /** The right ways to divide it into morphs: one at least. */
  analyses: string[][];
}

export interface Gold {
  /** One for each row, so a word may come more than once. */
  words: GoldWord[];
  /** Whether the morphs are underlying forms, which need not spell the word. If not, every analysis spells its word. */
  canonical: boolean;
}

export const spells = (morphs: readonly string[], word: string): boolean => morphs.join("") === word;

/** Where each morph but the first begins. */
export function cutsOf(morphs: readonly string[]): number[] {
  const cuts: number[] = [];
  for (const { length } of morphs.slice(0, -1)) cuts.push((cuts.at(-1) ?? 0) + length);
  return cuts;
}

/** Reads rows of `word TAB morph morph`, with alternatives separated by a comma and a space. */
export async function readGold(text: Text): Promise<Gold> {
  const words: GoldWord[] = [];
  for (const [index, line] of (await readLines(text)).entries()) {
    if (line.trim() === "") continue;
    const [word, morphs] = fold(line.normalize()).split("\t");
    if (!morphs) throw new IzwiError("this row has no morphs", { file: nameOf(text), line: index + 1 });
    words.push({ word, analyses: morphs.split(", ").map((analysis) => analysis.split(/ (?:@@)?/)) });
  }
  return { words, canonical: words.some(({ word, analyses }) => analyses.some((morphs) => !spells(morphs, word))) };
}
