import { combine } from "./feature-lattice.ts";
import type { Tally } from "./tally.ts";

const DISCOUNT = 0.8;
/** Stands before and after each sequence. */
const EDGE = 0x5bd1e995;
/** Follow a context's hash in the keys of its total and of its number of distinct followers. */
const TOTAL = 0x1b873593;
const FOLLOWERS = 0x68e31da4;

/**
 * A small interpolated Kneser-Ney model over symbols that are hashes, for judging a learner's guesses. It needs no
 * vocabulary, and models with different names can share one tally.
 */
export class HashedNgrams {
  private readonly counts: Tally;
  /** By length, for the place in hand. */
  private readonly contexts: Int32Array;

  constructor(counts: Tally, name: number, order: number) {
    this.counts = counts;
    this.contexts = new Int32Array(order).fill(name);
  }

  learn(symbols: readonly number[]): void {
    const { counts, contexts } = this;
    for (let at = 0; at <= symbols.length; at++) {
      for (let length = this.findContexts(symbols, at); length >= 0; length--) {
        counts.add(combine(contexts[length], TOTAL), 1);
        if (counts.add(combine(contexts[length], symbolAt(symbols, at)), 1) > 1) break;
        counts.add(combine(contexts[length], FOLLOWERS), 1);
      }
    }
  }

  /** Of the symbols and then their end. `prior` is the chance, before any counts, of what stands at a place. */
  logProbability(symbols: readonly number[], prior: (at: number) => number): number {
    const { counts, contexts } = this;
    let logProbability = 0;
    for (let at = 0; at <= symbols.length; at++) {
      const longest = this.findContexts(symbols, at);
      let chance = prior(at);
      for (let length = 0, count = 1; length <= longest; length++) {
        const total = counts.count(combine(contexts[length], TOTAL));
        if (total === 0) break;
        count &&= counts.count(combine(contexts[length], symbolAt(symbols, at)));
        const spare = DISCOUNT * counts.count(combine(contexts[length], FOLLOWERS));
        chance = (Math.max(0, count - DISCOUNT) + spare * chance) / total;
      }
      logProbability += Math.log(Math.max(chance, Number.MIN_VALUE));
    }
    return logProbability;
  }

  /** Gives the length of the longest. */
  private findContexts(symbols: readonly number[], at: number): number {
    const { contexts } = this;
    const longest = Math.min(contexts.length - 1, at + 1);
    for (let length = 1; length <= longest; length++)
      contexts[length] = combine(~contexts[length - 1], symbolAt(symbols, at - length));
    return longest;
  }
}

const symbolAt = (symbols: readonly number[], at: number): number =>
  at >= 0 && at < symbols.length ? symbols[at] : EDGE;
