// What is known of each target phrase, whichever source phrase it translates.
import { sum } from "../../core/arrays.ts";
import { PairTable } from "../../core/pair-table.ts";
import type { Corpus } from "../../text/corpus.ts";
import { ORIENTATIONS } from "../features.ts";
import {
  DETAILS,
  type GroupedOccurrences,
  orientationAfterIn,
  orientationBeforeIn,
  PHRASE,
  POSITION,
  supportIn,
  targetLengthIn,
  WIDTH,
} from "./occurrences.ts";

/** What the orientations at all units count for beside those at one. One place in the text gives several occurrences. */
const EDGE_PRIOR = 20;

export interface TargetCounts {
  /** For each target phrase: its support, and its number of distinct source phrases. The empty phrase is 0. */
  support: Float32Array;
  variety: Int32Array;
  distinctPairs: number;
  /** For each target unit: the shares of the orientations before phrases that it opens, then after those it closes. */
  edgeOrientations: Float32Array;
}

/** Also writes each occurrence's target phrase into it. */
export function countTargets({ firsts, fields }: GroupedOccurrences, { words, ids }: Corpus): TargetCounts {
  const { count, firstNumbers, numbers } = numberPhrases(fields, ids);
  const support = new Float32Array(count);
  const variety = new Int32Array(count);
  const latestSources = new Int32Array(count).fill(-1);
  const edgeOrientations = new Float32Array(2 * ORIENTATIONS * words.length);
  for (let source = 0; source + 1 < firsts.length; source++) {
    for (let at = firsts[source]; at < firsts[source + 1]; at += WIDTH) {
      const position = fields[at + POSITION];
      const details = fields[at + DETAILS];
      const length = targetLengthIn(details);
      const target = length === 0 ? 0 : numbers[firstNumbers[position] + length - 1];
      const share = supportIn(details);
      fields[at + PHRASE] = target;
      support[target] += share;
      if (latestSources[target] !== source) variety[target]++;
      latestSources[target] = source;
      if (length === 0) continue;
      edgeOrientations[2 * ORIENTATIONS * ids[position] + orientationBeforeIn(details)] += share;
      edgeOrientations[(2 * ids[position + length - 1] + 1) * ORIENTATIONS + orientationAfterIn(details)] += share;
    }
  }
  return { support, variety, distinctPairs: sum(variety), edgeOrientations: sharesOf(edgeOrientations) };
}

/** Numbers the distinct stretches that begin at each position, up to the longest phrase there. */
function numberPhrases(fields: Int32Array, text: Int32Array) {
  const longest = new Uint8Array(text.length);
  for (let at = 0; at < fields.length; at += WIDTH) {
    longest[fields[at + POSITION]] = Math.max(longest[fields[at + POSITION]], targetLengthIn(fields[at + DETAILS]));
  }
  const firstNumbers = new Int32Array(text.length + 1);
  for (let at = 0; at < text.length; at++) firstNumbers[at + 1] = firstNumbers[at] + longest[at];
  const numbers = new Int32Array(firstNumbers[text.length]);
  // A new stretch is numbered together with its longer ones, which then follow it and need no place in the trie.
  const trie = new PairTable(text.length);
  const origins = new Int32Array(numbers.length + 1);
  for (let start = 0; start < text.length; start++) {
    const first = firstNumbers[start];
    let length = 0;
    for (let phrase = 0; length < longest[start]; length++) {
      const origin = origins[phrase];
      const continues =
        phrase > 0 && phrase < firstNumbers[origin + 1] && text[origin + length] === text[start + length];
      phrase = continues ? phrase + 1 : trie.add(phrase, text[start + length], first + length + 1);
      if (phrase > first) break;
      numbers[first + length] = phrase;
    }
    for (; length < longest[start]; length++) {
      numbers[first + length] = first + length + 1;
      origins[first + length + 1] = start;
    }
  }
  return { count: numbers.length + 1, firstNumbers, numbers };
}

/** Each set of counts as shares, smoothed towards those of all the sets. */
function sharesOf(counts: Float32Array): Float32Array {
  const overall = new Float64Array(ORIENTATIONS).fill(1);
  for (let at = 0; at < counts.length; at++) overall[at % ORIENTATIONS] += counts[at];
  const prior = overall.map((count) => (EDGE_PRIOR * count) / sum(overall));
  return counts.map((count, at) => {
    const first = at - (at % ORIENTATIONS);
    return (count + prior[at - first]) / (counts[first] + counts[first + 1] + counts[first + 2] + EDGE_PRIOR);
  });
}
