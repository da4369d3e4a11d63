import type { Model } from "../core/model.ts";

/** Cuts words into pieces. It only says where, so the pieces always spell the word, whatever characters it has. */
export interface Segmenter extends Model {
  /**
   * Where each piece but the first begins in `word`, which is in NFC and has no white space: ascending UTF-16 offsets,
   * never inside a surrogate pair.
   */
  cuts(word: string): number[];
}

export interface ScoredCuts {
  cuts: number[];
  /** A natural logarithm: of the product of a unigram model's pieces, or of a supervised model's chance of being right. */
  logProbability: number;
}

export function piecesAt(word: string, cuts: readonly number[]): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (const cut of cuts) {
    pieces.push(word.slice(start, cut));
    start = cut;
  }
  pieces.push(word.slice(start));
  return pieces;
}

export const piecesOf = (segmenter: Segmenter, word: string): string[] => piecesAt(word, segmenter.cuts(word));
