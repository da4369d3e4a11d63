import { IzwiError, type Place } from "../core/errors.ts";
import { MAX_MARKS, TOO_MANY_MARKS } from "../text/lines.ts";

export interface Hypothesis {
  text: string;
  /** The recogniser's own cost: a negative natural logarithm, so lower is better. */
  cost: number;
  /** The cost from the recogniser's language model, if it is given apart. */
  lmCost?: number;
}

/** What a recogniser made of one utterance or printed line. */
export interface NbestList {
  id?: string;
  /** The recogniser's own choice first. */
  hypotheses: Hypothesis[];
  /** What was really said or printed. */
  reference?: string;
  /** Where the list was read, for messages. */
  place?: Place;
}

/** Lists, all at once or in batches as they are read. */
export type NbestLists = readonly NbestList[] | AsyncIterable<readonly NbestList[]>;

export const batchesOf = (lists: NbestLists) => (Symbol.asyncIterator in lists ? lists : [lists]);

/** In characters. An hour of speech has half as many. */
const LONGEST_TRANSCRIPT = 100_000;

/** A transcript on one line, with one space between its words. */
export function oneLine(transcript: string, place?: Place): string {
  if (transcript.length > LONGEST_TRANSCRIPT) {
    throw new IzwiError(
      `a transcript has over ${LONGEST_TRANSCRIPT} characters; cut the recording or page into parts`,
      place,
    );
  }
  if (TOO_MANY_MARKS.test(transcript)) {
    throw new IzwiError(`a transcript has more than ${MAX_MARKS} combining marks in a row; remove them`, place);
  }
  return transcript.replace(/\s+/g, " ").trim();
}

/** The cost of a hypothesis that has only a rank, from 1: the second is half as likely as the first, and so on. */
export const costOfRank = (rank: number): number => Math.log(rank);
