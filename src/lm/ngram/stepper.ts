import { withRoom } from "../../core/arrays.ts";
import { LINE_END } from "../../text/scanner.ts";
import type { Stepper } from "../unit-model.ts";
import type { PackedLevel } from "./packed-level.ts";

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
  private pool = new Int32Array(1024);
  private used = 0;

  constructor(levels: readonly PackedLevel[]) {
    this.levels = levels;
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

  areAlike(first: number, second: number): boolean {
    const { pool } = this;
    const longest = pool[first];
    return longest === pool[second] && pool[first + longest] === pool[second + longest];
  }

  releaseAfter(state: number): void {
    this.used = state + this.pool[state] + 1;
  }
}
