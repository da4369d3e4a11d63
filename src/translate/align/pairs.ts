import { countKeys } from "../../core/arrays.ts";
import { IzwiError } from "../../core/errors.ts";
import { Vocabulary } from "../../core/vocabulary.ts";
import type { Corpus } from "../../text/corpus.ts";
import { LINE_END, lineStartsOf } from "../../text/scanner.ts";

/** The most tokens on either side of a pair that is aligned. */
export const MAX_TOKENS = 1000;
/** The most cells in all. A pair has one for each source token with each target token. */
const MAX_CELLS = 1e9;

/** One language of the pairs, in lower case. */
export interface Side {
  words: string[];
  /** How often each word occurs. */
  counts: Int32Array;
  /** The tokens of pair n are those from `starts[n]` up to `starts[n + 1]`. A skipped pair has none. */
  starts: Int32Array;
  ids: Int32Array;
}

export interface Pairs {
  count: number;
  source: Side;
  target: Side;
  cells: number;
  /** How many were skipped for an empty side, and for a side of more than MAX_TOKENS. */
  empty: number;
  long: number;
}

export function pairsOf(source: Corpus, target: Corpus): Pairs {
  const [sourceLengths, targetLengths] = [source, target].map(lineLengths);
  const count = sourceLengths.length;
  if (targetLengths.length !== count) {
    throw new IzwiError(
      `the source has ${count} lines and the target has ${targetLengths.length}; they must match line for line`,
    );
  }
  const kept = new Uint8Array(count);
  const tally = { cells: 0, empty: 0, long: 0 };
  for (let pair = 0; pair < count; pair++) {
    const cells = sourceLengths[pair] * targetLengths[pair];
    if (cells === 0) tally.empty++;
    else if (Math.max(sourceLengths[pair], targetLengths[pair]) > MAX_TOKENS) tally.long++;
    else {
      kept[pair] = 1;
      tally.cells += cells;
    }
  }
  if (tally.cells > MAX_CELLS) {
    throw new IzwiError(
      `the text is too large to align: its pairs have ${tally.cells} possible links, and the limit is ${MAX_CELLS}; ` +
        "split it into parts, or its lines into sentences",
    );
  }
  return { count, source: sideOf(source, kept), target: sideOf(target, kept), ...tally };
}

/** The ids of words, the commonest first. */
export const byFrequency = (counts: Int32Array): Int32Array =>
  counts.map((_, word) => word).sort((one, other) => counts[other] - counts[one] || one - other);

function lineLengths({ ids }: Corpus): Int32Array {
  const starts = lineStartsOf(ids);
  return starts.subarray(1).map((next, line) => next - starts[line] - 1);
}

function sideOf(corpus: Corpus, kept: Uint8Array): Side {
  const vocabulary = new Vocabulary();
  const lowered = new Int32Array(corpus.words.length).fill(-1);
  const starts = new Int32Array(kept.length + 1);
  const room = new Int32Array(corpus.ids.length);
  for (let at = 0, pair = 0, tokens = 0; pair < kept.length; at++) {
    const id = corpus.ids[at];
    if (id === LINE_END) starts[++pair] = tokens;
    else if (kept[pair]) {
      if (lowered[id] < 0) lowered[id] = vocabulary.add(corpus.words[id].toLowerCase());
      room[tokens++] = lowered[id];
    }
  }
  const ids = room.subarray(0, starts[kept.length]);
  const counts = new Int32Array(vocabulary.size);
  countKeys(ids, counts);
  return { words: vocabulary.words(), counts, starts, ids };
}
