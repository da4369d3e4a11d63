import { countKeys } from "../../core/arrays.ts";
import { IzwiError } from "../../core/errors.ts";
import type { Corpus } from "../../text/corpus.ts";
import { LINE_END } from "../../text/scanner.ts";

/** The most tokens on either side of a pair that is aligned. */
export const MAX_TOKENS = 1000;

/** One language of a bitext, in lower case. */
export interface Side {
  words: string[];
  /** How often each word occurs. */
  counts: Int32Array;
  /** The tokens of pair n are those from `starts[n]` up to `starts[n + 1]`. A skipped pair has none. */
  starts: Int32Array;
  ids: Int32Array;
}

export interface Bitext {
  pairs: number;
  source: Side;
  target: Side;
  emptyPairs: number;
  longPairs: number;
}

export function bitextOf(source: Corpus, target: Corpus): Bitext {
  const [sourceLengths, targetLengths] = [source, target].map(lineLengths);
  const pairs = sourceLengths.length;
  if (targetLengths.length !== pairs) {
    throw new IzwiError(
      `the source has ${pairs} lines and the target has ${targetLengths.length}; they must match line for line`,
    );
  }
  const kept = new Uint8Array(pairs);
  let emptyPairs = 0;
  let longPairs = 0;
  for (let pair = 0; pair < pairs; pair++) {
    if (Math.min(sourceLengths[pair], targetLengths[pair]) === 0) emptyPairs++;
    else if (Math.max(sourceLengths[pair], targetLengths[pair]) > MAX_TOKENS) longPairs++;
    else kept[pair] = 1;
  }
  return { pairs, source: sideOf(source, kept), target: sideOf(target, kept), emptyPairs, longPairs };
}

function lineLengths({ ids }: Corpus): number[] {
  const lengths: number[] = [];
  for (let start = 0, end = ids.indexOf(LINE_END); end >= 0; start = end + 1, end = ids.indexOf(LINE_END, start)) {
    lengths.push(end - start);
  }
  return lengths;
}

function sideOf(corpus: Corpus, kept: Uint8Array): Side {
  const numbers = new Map<string, number>();
  const lowered = new Int32Array(corpus.words.length).fill(-1);
  const starts = new Int32Array(kept.length + 1);
  const ids = new Int32Array(corpus.ids.length);
  for (let at = 0, pair = 0, tokens = 0; pair < kept.length; at++) {
    const id = corpus.ids[at];
    if (id === LINE_END) starts[++pair] = tokens;
    else if (kept[pair]) {
      if (lowered[id] < 0) {
        const word = corpus.words[id].toLowerCase();
        lowered[id] = numbers.get(word) ?? numbers.size;
        numbers.set(word, lowered[id]);
      }
      ids[tokens++] = lowered[id];
    }
  }
  const side = { words: [...numbers.keys()], starts, ids: ids.subarray(0, starts[kept.length]) };
  const counts = new Int32Array(numbers.size);
  countKeys(side.ids, counts);
  return { ...side, counts };
}
