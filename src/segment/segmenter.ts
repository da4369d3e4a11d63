import { IzwiError } from "../core/errors.ts";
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

/** Refuses a model of underlying forms, which has no cuts. */
export function requireSurface(model: Model): Segmenter {
  if (model.kind !== "canonical") return model as Segmenter;
  throw new IzwiError(
    "this model is canonical: its morphs need not spell their words, so they cannot be joined again; train one on surface gold",
  );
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
