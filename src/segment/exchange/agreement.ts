import { sum } from "../../core/arrays.ts";
import { overlapOf, precisionRecall } from "../../metrics/segmentation.ts";
import type { Segmenter } from "../segmenter.ts";

/** A word, where the segmenter to be exported cuts it, and how often it occurs. */
export interface CutWord {
  word: string;
  cuts: number[];
  count: number;
}

/** Every word counts as often as it occurs. Shares are from 0 to 1. */
export interface Agreement {
  words: number;
  /** The share of words with just the same cuts. */
  cutAlike: number;
  boundaryF1: number;
  /** The share of the segmenter's cuts that the file makes too. */
  boundaryRecall: number;
}

/** How nearly `exported` makes the given cuts. Undefined if there are no words. */
export function agreementOf(exported: Segmenter, words: CutWord[]): Agreement | undefined {
  if (words.length === 0) return undefined;
  let alike = 0;
  const overlaps = words.map(({ word, cuts, count }) => {
    const { guessed, wanted, right } = overlapOf(exported.cuts(word), cuts);
    if (right === guessed && right === wanted) alike += count;
    return { guessed: count * guessed, wanted: count * wanted, right: count * right };
  });
  const total = sum(words.map(({ count }) => count));
  const { f1, recall } = precisionRecall(overlaps);
  return { words: total, cutAlike: alike / total, boundaryF1: f1, boundaryRecall: recall };
}
