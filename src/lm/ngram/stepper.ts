import { withRoom } from "../../core/arrays.ts";
import { LINE_END } from "../../text/scanner.ts";
import type { Stepper } from "../unit-model.ts";
import { MAX_ORDER } from "./levels.ts";
import type { PackedLevel } from "./packed-level.ts";

/** A context with more continuations has them sorted by cost, the first time that its likeliest are wanted. */
const MOST_UNSORTED = 24;

/**
 * Steps through a back-off model. A state is an offset into `pool`. There stands the length of the longest known n-gram
 * that ends the history, and then, at each length up to that, the n-gram of that length. Every end of a known n-gram is
 * itself known, so the first length that fails ends a search.
 */
export class NgramStepper implements Stepper {
  readonly reach: number;
  readonly start = 0;
  cost = 0.5;
  private readonly levels: readonly PackedLevel[];
  /** For each level, by a context's first n-gram. */
  private readonly sorted: Map<number, Int32Array>[];
  private pool = new Int32Array(1024);
  private used = 0;

  constructor(levels: readonly PackedLevel[]) {
    this.levels = levels;
    this.sorted = levels.map(() => new Map());
    this.reach = levels.length - 1;
    this.pool.set([Math.min(1, this.reach), LINE_END]);
    this.releaseAfter(this.start);
  }

  step(state: number, unit: number): number {
    const { levels, reach } = this;
    const next = this.used;
    if (next + reach + 2 > this.pool.length) this.pool = withRoom(this.pool, next + reach + 2);
    const { pool } = this;
    const longest = pool[state];
    let length = 1;
    pool[next + 1] = unit;
    for (; length <= longest; length++) {
      const ngram = levels[length].find(pool[state + length], unit);
      if (ngram < 0) break;
      pool[next + length + 1] = ngram;
    }
    let cost = levels[length - 1].costs.get(pool[next + length]);
    for (let depth = length; depth <= longest; depth++) cost += levels[depth].backoffs.get(pool[state + depth]);
    this.cost = cost;
    pool[next] = Math.min(length, reach);
    this.releaseAfter(next);
    return next;
  }

  likely(state: number, mostBits: number, units: Int32Array, costs: Float64Array): number {
    const { levels, pool } = this;
    const longest = pool[state];
    let count = 0;
    for (let depth = longest, backoff = 0; depth >= 0; depth--) {
      const level = levels[depth];
      const context = depth === 0 ? 0 : pool[state + depth];
      const first = level.starts.get(context);
      const size = level.starts.get(context + 1) - first;
      const cheapestFirst = size > MOST_UNSORTED ? this.cheapestFirst(depth, first, size) : undefined;
      for (let at = 0; at < size; at++) {
        const ngram = cheapestFirst ? cheapestFirst[at] : first + at;
        const cost = backoff + level.costs.get(ngram);
        if (cost > mostBits) {
          if (cheapestFirst) break;
          continue;
        }
        const unit = level.units.get(ngram);
        // A longer context has the last word on the units that continue it.
        if (depth < longest && levels[depth + 1].find(pool[state + depth + 1], unit) >= 0) continue;
        units[count] = unit;
        costs[count++] = cost;
      }
      backoff += level.backoffs.get(context);
    }
    return count;
  }

  /** The length of the longest known n-gram that ends the history. */
  knownLength(state: number): number {
    return this.pool[state];
  }

  /** The bits of backing off from a state all the way to the unigrams. */
  bitsToUnigrams(state: number): number {
    const { levels, pool } = this;
    let bits = 0;
    for (let depth = 1; depth <= pool[state]; depth++) bits += levels[depth].backoffs.get(pool[state + depth]);
    return bits;
  }

  identity(state: number): number {
    const length = this.pool[state];
    return length === 0 ? 0 : (this.pool[state + length] * MAX_ORDER + length) | 0;
  }

  releaseAfter(state: number): void {
    this.used = state + this.pool[state] + 1;
  }

  private cheapestFirst(depth: number, first: number, size: number): Int32Array {
    let ngrams = this.sorted[depth].get(first);
    if (!ngrams) {
      const { costs } = this.levels[depth];
      ngrams = new Int32Array(size).map((_, at) => first + at).sort((a, b) => costs.get(a) - costs.get(b));
      this.sorted[depth].set(first, ngrams);
    }
    return ngrams;
  }
}
