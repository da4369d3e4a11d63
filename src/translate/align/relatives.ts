import { bucketStarts } from "../../core/arrays.ts";
import type { Task } from "../../core/executor.ts";
import { PairTable } from "../../core/pair-table.ts";
import { byFrequency } from "./pairs.ts";
import type { Spellings } from "./spelling.ts";

/** A word's family is itself and up to four others. */
export const FAMILY = 5;
/** Of the words that hold a run of letters, only the commonest are considered: they have the most to tell. */
const MOST_HOLDERS = 16;
const LEAST_SIMILARITY = 0.15;
/** However common a relative is, it speaks as about this many tokens. */
const VOICE = 5;

/** For each word, FAMILY members with their weights. It is its own first, and fills any empty places with no weight. */
export interface Relatives {
  members: Int32Array;
  weights: Float32Array;
  /** The weighted sum of the members' counts. */
  sizes: Float32Array;
}

/** The words of one language. */
export interface WordList {
  spellings: Spellings;
  counts: Int32Array;
}

export const findRelatives: Task<WordList[], Relatives[]> = {
  name: "findRelatives",
  run: (lists) => lists.map(relativesOf),
};

/**
 * Finds the words of one language that are likely to share a stem: those with the most runs of four letters in common,
 * a rare run counting for more. The runs may be anywhere, so prefixes and suffixes are treated alike.
 */
function relativesOf({ spellings, counts }: WordList): Relatives {
  const runs = new Runs(spellings, counts);
  const members = new Int32Array(FAMILY * counts.length);
  const weights = new Float32Array(members.length);
  const sizes = new Float32Array(counts.length);
  for (let word = 0; word < counts.length; word++) {
    const first = FAMILY * word;
    for (let at = first; at < first + FAMILY; at++) members[at] = word;
    weights[first] = 1;
    runs.rankRelatives(word, members, weights);
    for (let at = first; at < first + FAMILY; at++) {
      weights[at] *= VOICE / (VOICE + counts[members[at]]);
      sizes[word] += weights[at] * counts[members[at]];
    }
  }
  return { members, weights, sizes };
}

/** An index of words by their runs of four letters, where each end of the word is a letter too. */
class Runs {
  private readonly starts: Int32Array;
  private readonly runs: Int32Array;
  private readonly holderStarts: Int32Array;
  private readonly holders: Int32Array;
  private readonly weights: Float32Array;
  /** One over the length of each word's vector of runs. */
  private readonly scales: Float32Array;
  private readonly shared: Float32Array;
  private readonly met: Int32Array;

  constructor(spellings: Spellings, counts: Int32Array) {
    const words = counts.length;
    const { starts, runs, distinct } = runsOf(spellings);
    const holderStarts = bucketStarts(runs, distinct);
    const next = holderStarts.slice();
    this.starts = starts;
    this.runs = runs;
    this.holderStarts = holderStarts;
    this.holders = new Int32Array(runs.length);
    this.weights = new Float32Array(distinct).map(
      (_, run) => Math.log(words / (holderStarts[run + 1] - holderStarts[run])) ** 2,
    );
    this.scales = new Float32Array(words);
    for (const word of byFrequency(counts)) {
      let squares = 0;
      for (let at = starts[word]; at < starts[word + 1]; at++) {
        this.holders[next[runs[at]]++] = word;
        squares += this.weights[runs[at]];
      }
      this.scales[word] = squares > 0 ? 1 / Math.sqrt(squares) : 0;
    }
    this.shared = new Float32Array(words);
    this.met = new Int32Array(words + 1);
  }

  /** Puts the words most like `word` in its family, with their cosines, the closest first. */
  rankRelatives(word: number, members: Int32Array, cosines: Float32Array): void {
    const { starts, runs, holderStarts, holders, weights, scales, shared, met } = this;
    let count = 0;
    for (let at = starts[word]; at < starts[word + 1]; at++) {
      const run = runs[at];
      const end = weights[run] > 0 ? Math.min(holderStarts[run + 1], holderStarts[run] + MOST_HOLDERS) : 0;
      for (let holder = holderStarts[run]; holder < end; holder++) {
        const other = holders[holder];
        met[count] = other;
        count += Number(shared[other] === 0);
        shared[other] += weights[run];
      }
    }
    for (let at = 0; at < count; at++) {
      const other = met[at];
      const cosine = Math.min(1, shared[other] * scales[word] * scales[other]);
      shared[other] = 0;
      let place = FAMILY * (word + 1) - 1;
      if (cosine <= LEAST_SIMILARITY || cosine <= cosines[place] || other === word) continue;
      for (; cosines[place - 1] < cosine; place--) {
        members[place] = members[place - 1];
        cosines[place] = cosines[place - 1];
      }
      members[place] = other;
      cosines[place] = cosine;
    }
  }
}

function runsOf({ starts: letterStarts, letters }: Spellings) {
  const words = letterStarts.length - 1;
  const numbers = new PairTable(words);
  const starts = new Int32Array(words + 1);
  const runs = new Int32Array(letterStarts[words]);
  let distinct = 0;
  let count = 0;
  for (let word = 0; word < words; word++) {
    const end = letterStarts[word + 1];
    // The last four letters, two in each integer. A word's end is 0.
    let older = 0;
    let newer = 0;
    for (let at = letterStarts[word]; at <= end; at++) {
      older = (older << 16) | (newer >>> 16);
      newer = (newer << 16) | (at < end ? letters[at] : 0);
      if (at < letterStarts[word] + 2) continue;
      const number = numbers.add(older, newer, distinct + 1);
      distinct = Math.max(distinct, number);
      runs[count++] = number - 1;
    }
    starts[word + 1] = count;
  }
  return { starts, runs: runs.subarray(0, count), distinct };
}
