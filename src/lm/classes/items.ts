// Items are what is clustered: each common unit is one, and rare words share one with the unseen words of their opening.
import { countKeys } from "../../core/arrays.ts";
import { Vocabulary } from "../../core/vocabulary.ts";
import { LINE_END } from "../../text/scanner.ts";
import { adjustCounts } from "../ngram/discounts.ts";
import type { CountedLevel } from "../ngram/levels.ts";
import { openingName, type UnitCoder } from "../unit-coder.ts";
import { UNKNOWN } from "../unit-model.ts";
import { type Bigrams, bigramsFrom } from "./bigrams.ts";
import { commonOpenings } from "./openings.ts";

/** A word seen less often than this is rare. */
const COMMON = 10;
/** Keeps every unit possible. */
const LEAST_MASS = 0.1;

export interface Items {
  /** The coder's units and, if tokens are not cut, one more for each opening but the empty one, which is UNKNOWN. */
  units: Vocabulary;
  /** None if tokens are cut. */
  openings: string[];
  /** For each unit: the unit whose item it shares. That is itself or, for a rare word, an opening. */
  groupOf: Int32Array;
  itemOf: Int32Array;
  itemCount: number;
}

export function itemsOf(coder: UnitCoder, text: Int32Array): Items {
  const { size } = coder.units;
  const counts = new Int32Array(size);
  countKeys(text, counts);
  const rare = counts.map((_, unit) => unit).filter((unit) => unit > UNKNOWN && counts[unit] < COMMON);
  const words = coder.units.words();
  const { openings, openingOfWord } = coder.cutting
    ? { openings: [], openingOfWord: new Int32Array(rare.length) }
    : commonOpenings(Array.from(rare, (unit) => words[unit]));
  const units = Vocabulary.fromBytes(coder.units.toBytes());
  const unitOf = [UNKNOWN, ...openings.slice(1).map((opening) => units.add(openingName(opening)))];
  const groupOf = new Int32Array(units.size).map((_, unit) => unit);
  for (let at = 0; at < rare.length; at++) groupOf[rare[at]] = unitOf[openingOfWord[at]];
  // An opening whose words all have longer ones has no counts, so it goes with the first of those: the next opening.
  const hasWords = new Set(openingOfWord);
  for (let at = openings.length - 2; at >= 0; at--)
    if (!hasWords.has(at)) groupOf[unitOf[at]] = groupOf[unitOf[at + 1]];
  let itemCount = LINE_END;
  const numbers = groupOf.map((group, unit) => (group === unit ? itemCount++ : -1));
  return { units, openings, groupOf, itemOf: groupOf.map((group) => numbers[group]), itemCount };
}

/** The bigrams of items. Counts are damped, since classes matter most for pairs of words that are seldom seen. */
export function bigramsOf({ itemOf, itemCount }: Items, { starts, units, counts }: CountedLevel): Bigrams {
  const firsts = new Int32Array(units.length);
  const seconds = new Int32Array(units.length);
  const damped = new Int32Array(units.length);
  for (let unit = 0; unit + 1 < starts.length; unit++) {
    for (let bigram = starts[unit]; bigram < starts[unit + 1]; bigram++) {
      firsts[bigram] = itemOf[unit];
      seconds[bigram] = itemOf[units[bigram]];
      damped[bigram] = 32 - Math.clz32(counts[bigram]);
    }
  }
  return bigramsFrom(itemCount, firsts, seconds, damped);
}

/**
 * Each unit's mass within its class: its count, less a discount that a rare word gives to the unseen words like it.
 * Beside an n-gram model, classes predict what is new after a history, so the count is Kneser-Ney's, of predecessors.
 */
export function massesOf({ openings, groupOf }: Items, levels: CountedLevel[], alone: boolean): Float64Array {
  const counts = alone ? levels[0].counts : adjustCounts(levels.slice(0, 2))[0].adjusted;
  const masses = new Float64Array(groupOf.length).fill(LEAST_MASS);
  let once = 0;
  let twice = 0;
  for (let unit = 0; unit < counts.length; unit++) {
    if (counts[unit] === 1) once++;
    else if (counts[unit] === 2) twice++;
  }
  const discount = openings.length === 0 ? 0 : (once + 1) / (once + 2 * twice + 2);
  for (let unit = 0; unit < counts.length; unit++) {
    if (counts[unit] === 0) continue;
    masses[unit] += counts[unit] - discount;
    masses[groupOf[unit]] += discount;
  }
  return masses;
}
