// A weighted automaton over letters: a trie of words, or an n-gram model with back-off.
//
// A step would mostly wait for memory, so all that it needs lies side by side in one array. A state is the place of its
// record there, which is a header and then its arcs in the order of their symbols. Each is two integers, and the first
// holds a byte with a cost above it:
//
//   header   the number of arcs and the cost of backing off; the state to back off to, or DEAD
//   arc      the symbol and its cost; the state that it leads to
import type { WordFilter } from "./word-filter.ts";

/** The symbol that ends a word. */
export const END = 0;
/** In place of a state, where there is no way on. */
export const DEAD = -1;
/** The integers in a header, and in an arc. */
export const WIDTH = 2;
/** Costs are in whole ticks, since V8 allocates a fraction each time it is passed to a function. */
export const TICKS_PER_BIT = 64;
const MOST_BITS = 2 ** 20;

export const ticksOf = (bits: number): number =>
  Math.round(TICKS_PER_BIT * Math.max(-MOST_BITS, Math.min(MOST_BITS, bits))) | 0;
export const pack = (byte: number, cost: number): number => byte | (cost << 8);
export const byteIn = (packed: number): number => packed & 255;
export const costIn = (packed: number): number => packed >> 8;
/** Where a state's arcs end. They begin at `state + WIDTH`. */
export const endOfArcs = (records: Int32Array, state: number): number => state + WIDTH * (1 + byteIn(records[state]));

export class Automaton {
  readonly records: Int32Array;
  readonly start: number;
  readonly startCost: number;
  /** For a trie: its words, without END. */
  readonly filter: WordFilter | undefined;
  /** What the last step cost. */
  stepCost = 0;

  constructor(records: Int32Array, start: number, startCost: number, filter?: WordFilter) {
    this.filter = filter;
    this.records = records;
    this.start = start;
    this.startCost = startCost;
  }

  /** The state after a symbol, or DEAD. */
  step(from: number, symbol: number): number {
    const { records } = this;
    for (let state = from, cost = 0; state !== DEAD; state = records[state + 1]) {
      for (let arc = state + WIDTH, end = endOfArcs(records, state); arc < end; arc += WIDTH) {
        const packed = records[arc];
        if (byteIn(packed) < symbol) continue;
        if (byteIn(packed) > symbol) break;
        this.stepCost = cost + costIn(packed);
        return records[arc + 1];
      }
      cost += costIn(records[state]);
    }
    return DEAD;
  }

  /** The bits of the first `length` symbols; infinite if they lead nowhere. */
  cost(symbols: Uint8Array, length: number): number {
    let cost = this.startCost;
    for (let at = 0, state = this.start; at < length; at++) {
      state = this.step(state, symbols[at]);
      if (state === DEAD) return Infinity;
      cost += this.stepCost;
    }
    return cost / TICKS_PER_BIT;
  }
}
