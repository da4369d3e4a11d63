// The units and orders that `build` tries.
import type { SegmenterMethod } from "../segment/methods.ts";

export interface Candidate {
  method: SegmenterMethod;
  vocabularySize?: number;
  orders: number[];
  /** Whether it takes several times as long to cut a word as a syllable rule or a vocabulary does. */
  isSlow?: boolean;
}

/** In characters. On a longer text the highest orders take the most time, and seldom fit the size. */
const SHORT_TEXT = 3_000_000;

/** The slowest first, so that the threads finish together. Only a short text is also tried at the `further` orders. */
const CANDIDATES: (Candidate & { further: number[] })[] = [
  { method: "character", orders: [6, 9, 12], further: [16] },
  { method: "slots", orders: [6, 8], further: [], isSlow: true },
  { method: "syllable", orders: [4, 6, 8], further: [12] },
  { method: "unigram", vocabularySize: 500, orders: [4, 6, 8], further: [12] },
  { method: "unigram", vocabularySize: 2000, orders: [4, 6, 8], further: [12] },
  { method: "bpe", vocabularySize: 500, orders: [4, 6, 8], further: [12] },
  { method: "morfessor", orders: [], further: [6, 8], isSlow: true },
  { method: "signatures", orders: [], further: [6, 8], isSlow: true },
  { method: "word", orders: [2, 3], further: [5] },
];

/** What there is time to try on a text of so many characters. */
export function candidatesFor(characters: number): Candidate[] {
  return CANDIDATES.map(({ orders, further, ...unit }) => ({
    ...unit,
    orders: characters <= SHORT_TEXT ? [...orders, ...further] : orders,
  })).filter(({ orders }) => orders.length > 0);
}
