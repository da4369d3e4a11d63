// The places in the training text where a phrase pair was found, four integers each.
import { ORIENTATIONS } from "../features.ts";

/** The number of its source phrase; once the occurrences are grouped by that, the number of its target phrase. */
export const PHRASE = 0;
/** Where it begins in the source and in the target. */
export const ATOM = 1;
export const POSITION = 2;
/** A byte each: its atoms, its target units, its two orientations; then four bits of votes, and the voters. */
export const DETAILS = 3;
export const WIDTH = 4;

export const HALF_VOTE = 1 << 24;
export const ONE_VOTER = 1 << 28;

export const detailsOf = (atoms: number, units: number, before: number, after: number): number =>
  atoms | (units << 8) | ((ORIENTATIONS * before + after) << 16);
export const atomCountIn = (details: number): number => details & 0xff;
export const targetLengthIn = (details: number): number => (details >> 8) & 0xff;
export const orientationBeforeIn = (details: number): number => (((details >> 16) & 0xff) / ORIENTATIONS) | 0;
export const orientationAfterIn = (details: number): number => ((details >> 16) & 0xff) % ORIENTATIONS;
/** The share of the paths with a cut at both of its ends that found the pair here. */
export const supportIn = (details: number): number => ((details >> 24) & 15) / (2 * (details >> 28));

export interface Occurrences {
  count: number;
  fields: Int32Array;
  /** Source phrases are numbered as they are first met. */
  sourceCount: number;
  /** For each of them: how often its letters were met between two cuts, if it lies within one token. */
  sightings: Int32Array;
}

export interface GroupedOccurrences {
  /** The fields of source phrase s are those from firsts[s] up to firsts[s + 1], in the order of the text. */
  firsts: Int32Array;
  fields: Int32Array;
  sightings: Int32Array;
}

/** Most source phrases occur once, so in this order the text is still read nearly from start to end. */
export function groupBySource({ count, fields, sourceCount, sightings }: Occurrences): GroupedOccurrences {
  const firsts = new Int32Array(sourceCount + 1);
  for (let at = 0; at < WIDTH * count; at += WIDTH) firsts[fields[at + PHRASE] + 1] += WIDTH;
  for (let source = 0; source < sourceCount; source++) firsts[source + 1] += firsts[source];
  const next = firsts.slice();
  const grouped = new Int32Array(WIDTH * count);
  for (let at = 0; at < WIDTH * count; at += WIDTH) {
    const to = next[fields[at + PHRASE]];
    next[fields[at + PHRASE]] += WIDTH;
    for (let field = 0; field < WIDTH; field++) grouped[to + field] = fields[at + field];
  }
  return { firsts, fields: grouped, sightings };
}
