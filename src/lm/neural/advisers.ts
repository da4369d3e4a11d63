import type { NgramModel } from "../ngram/model.ts";
import { CACHE_GATES, CACHE_SIGNALS, CacheAdviser } from "./cache-adviser.ts";
import type { Hints } from "./hints.ts";
import { GATES_PER_ORDER, NgramAdviser, SIGNALS_PER_ORDER } from "./ngram-adviser.ts";
import type { LinkedText } from "./repeats.ts";
import type { UnitTable } from "./unit-table.ts";

/** How many gates and signals the advisers need, given the orders of their n-gram models. */
export function adviceSize(orders: readonly number[], hasCache: boolean): { gates: number; signals: number } {
  const levels = orders.reduce((total, order) => total + order - 1, 0);
  return {
    gates: levels * GATES_PER_ORDER + (hasCache ? CACHE_GATES : 0),
    signals: levels * SIGNALS_PER_ORDER + (hasCache ? CACHE_SIGNALS : 0),
  };
}

/**
 * All that counts tell a network about a position: hints for its outputs, and signals, such as how much of the context
 * is known, by which it can tell how far to trust them.
 */
export class Advisers {
  /** The first is over lines. A second is over single words. */
  readonly ngrams: readonly NgramAdviser[];
  private readonly orders: readonly number[];
  private readonly cache: CacheAdviser | undefined;

  constructor(models: readonly NgramModel[], table: UnitTable, hasCache: boolean) {
    this.ngrams = models.map((model, index) => new NgramAdviser(model, table, index > 0));
    this.orders = models.map(({ levels }) => levels.length);
    this.cache = hasCache ? new CacheAdviser(table) : undefined;
  }

  /** The cache looks back to `floor`. The signals, from `signals[first]` on, must be zeros. */
  advise(text: LinkedText, at: number, floor: number, hints: Hints, signals: Float32Array, first: number): void {
    let levels = 0;
    for (let index = 0; index < this.ngrams.length; levels += this.orders[index++] - 1) {
      const signal = first + levels * SIGNALS_PER_ORDER;
      this.ngrams[index].advise(text.units, at, hints, levels * GATES_PER_ORDER, signals, signal);
    }
    const signal = first + levels * SIGNALS_PER_ORDER;
    this.cache?.advise(text, at, floor, this.ngrams[0], hints, levels * GATES_PER_ORDER, signals, signal);
  }
}
