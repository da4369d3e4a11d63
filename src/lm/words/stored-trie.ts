// A trie as bytes, depth first. A node is its number of arcs, and then for each arc its symbol and what it leads to:
// a node or, after END, a byte for the word's cost and one for its capitals.
import { Automaton, costIn, DEAD, END, endOfArcs, pack, TICKS_PER_BIT, WIDTH } from "../../channel/automaton.ts";
import { WordFilter } from "../../channel/word-filter.ts";
import { extendHash } from "../../core/rolling-hash.ts";

export interface TrieWord {
  /** Its symbols as UTF-16 units, with END after them. */
  key: string;
  bits: number;
  casing: number;
}

const STEPS_PER_BIT = 8;
const MOST_STEPS = 255;
/** Roughly. */
const BYTES_PER_WORD = 10;

export function encodeTrie(words: TrieWord[]): Uint8Array {
  const sorted = words.toSorted((a, b) => (a.key < b.key ? -1 : 1));
  const bytes: number[] = [];
  const encode = (first: number, last: number, depth: number) => {
    const node = bytes.push(0) - 1;
    for (let start = first, end = first; start < last; start = end, bytes[node]++) {
      const { key, bits, casing } = sorted[start];
      const symbol = key.charCodeAt(depth);
      while (end < last && sorted[end].key.charCodeAt(depth) === symbol) end++;
      bytes.push(symbol);
      if (symbol === END) bytes.push(Math.min(MOST_STEPS, Math.round(STEPS_PER_BIT * bits)), casing);
      else encode(start, end, depth + 1);
    }
  };
  encode(0, sorted.length, 0);
  return Uint8Array.from(bytes);
}

/** A path's cost is that of the likeliest word it leads to. An END arc has the word's capitals in place of a state. */
export function decodeTrie(bytes: Uint8Array): Automaton {
  // A header and an arc each have a byte at least.
  const records = new Int32Array(WIDTH * bytes.length);
  let read = 0;
  let free = 0;
  const filter = new WordFilter(bytes.length / BYTES_PER_WORD);
  const decode = (hash: number): number => {
    const state = free;
    records[state] = bytes[read++];
    records[state + 1] = DEAD;
    const end = endOfArcs(records, state);
    let least = MOST_STEPS * TICKS_PER_BIT;
    free = end;
    for (let arc = state + WIDTH; arc < end; arc += WIDTH) {
      const symbol = bytes[read++];
      const next = free;
      records[arc] = pack(
        symbol,
        symbol === END ? bytes[read++] * (TICKS_PER_BIT / STEPS_PER_BIT) : decode(extendHash(hash, symbol)),
      );
      if (symbol === END) filter.add(hash);
      records[arc + 1] = symbol === END ? bytes[read++] : next;
      least = Math.min(least, costIn(records[arc]));
    }
    for (let arc = state + WIDTH; arc < end; arc += WIDTH) records[arc] -= pack(0, least);
    return least;
  };
  return new Automaton(records, 0, decode(0), filter);
}
