// The units and orders that `build` tries.
import type { Gold } from "../segment/gold.ts";
import type { UnlabelledMethod } from "../segment/methods.ts";

export interface Candidate {
  /** A method that needs no labels, or the labelled words for the supervised method. */
  source: UnlabelledMethod | Gold;
  vocabularySize?: number;
  orders: number[];
  /** Whether it takes several times as long to cut a word as a syllable rule or a vocabulary does. */
  isSlow?: boolean;
}

/** In characters. On a longer text the highest orders take the most time, and seldom fit the size. */
const SHORT_TEXT = 3_000_000;
/** Morph units add half to the time of a build, and seldom earn a place in it. */
const MOST_FOR_MORPHS = 1_500_000;

/** The slowest first, so that the threads finish together. Only a short text is also tried at the `further` orders. */
const CANDIDATES: (Candidate & { further: number[] })[] = [
  { source: "character", orders: [6, 9, 12], further: [16] },
  { source: "slots", orders: [6, 8], further: [], isSlow: true },
  { source: "syllable", orders: [4, 6, 8], further: [12] },
  { source: "unigram", vocabularySize: 500, orders: [4, 6, 8], further: [12] },
  { source: "unigram", vocabularySize: 2000, orders: [4, 6, 8], further: [12] },
  { source: "bpe", vocabularySize: 500, orders: [4, 6, 8], further: [12] },
  { source: "morfessor", orders: [6, 8], further: [], isSlow: true },
  { source: "signatures", orders: [6, 8], further: [], isSlow: true },
  { source: "word", orders: [2, 3], further: [5] },
];

/** What is worth pruning. Long n-grams hardly survive it, and a list of words would take the room that they need. */
const PRUNED_CANDIDATES: Candidate[] = [
  { source: "character", orders: [6] },
  { source: "syllable", orders: [4, 6] },
  { source: "unigram", vocabularySize: 500, orders: [4, 6] },
  { source: "unigram", vocabularySize: 2000, orders: [4, 6] },
  { source: "bpe", vocabularySize: 500, orders: [4, 6] },
];

/** What there is time to try on a text of so many characters. */
export function candidatesFor(characters: number, isPruned: boolean, gold?: Gold): Candidate[] {
  const supervised = gold ? [{ source: gold, orders: [6, 8], further: [], isSlow: true }] : [];
  if (isPruned) return [...supervised, ...PRUNED_CANDIDATES];
  const affordable = CANDIDATES.filter(({ isSlow }) => !isSlow || characters <= MOST_FOR_MORPHS);
  return [...supervised, ...affordable].map(({ orders, further, ...unit }) => ({
    ...unit,
    orders: characters <= SHORT_TEXT ? [...orders, ...further] : orders,
  }));
}
