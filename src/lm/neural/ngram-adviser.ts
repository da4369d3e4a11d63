import { PairTable } from "../../core/pair-table.ts";
import { LINE_END } from "../../text/scanner.ts";
import type { NgramModel } from "../ngram/model.ts";
import type { PackedLevel } from "../ngram/packed-level.ts";
import { type Hints, Votes } from "./hints.ts";
import { RARE, type UnitTable } from "./unit-table.ts";

/** For each order above the first. */
export const GATES_PER_ORDER = 2;
export const SIGNALS_PER_ORDER = 2;

/** The votes of a context with so many continuations are kept, since such contexts are few and often met. */
const WORTH_KEEPING = 16;

/** The log probability of each output under a model's unigrams. */
export function unigramScores({ levels }: NgramModel, { outputs }: UnitTable): Float32Array {
  const shares = new Float64Array(1 + outputs.reduce((a, b) => Math.max(a, b)));
  outputs.forEach((output, unit) => {
    shares[output] += 2 ** -levels[0].costs.get(unit);
  });
  return Float32Array.from(shares, Math.log);
}

/**
 * Turns an n-gram model into hints. Each order raises the log probability of the units that it has seen, against all the
 * others. That rise is a hint, so with slopes of 1 and steps of 0, the hints and the unigrams add up to the model itself.
 */
export class NgramAdviser {
  private readonly levels: readonly PackedLevel[];
  private readonly table: UnitTable;
  private readonly isWithinWord: boolean;
  private readonly unigrams: Float32Array;
  /** For each output: its log probability so far, but for the back-offs, which all share. */
  private readonly scores: Float32Array;
  // For each length of the latest position's context, up to the `known`: the context, and the bits of backing off.
  private readonly contexts: Int32Array;
  private readonly backoffs: Float64Array;
  private known = 0;
  private readonly kept = new Votes();
  /** By a context's length and number: where its kept votes begin. The vote before them says where they end. */
  private readonly keptStarts = new PairTable(1024);

  /** A model `isWithinWord` if its lines are words. */
  constructor(model: NgramModel, table: UnitTable, isWithinWord: boolean) {
    this.levels = model.levels;
    this.table = table;
    this.isWithinWord = isWithinWord;
    this.unigrams = unigramScores(model, table);
    this.scores = this.unigrams.slice();
    this.contexts = new Int32Array(model.levels.length);
    this.backoffs = new Float64Array(model.levels.length);
  }

  /** Adds the hints for a position, from `firstGate` on, and writes its signals from `signals[first]` on. */
  advise(units: Int32Array, at: number, hints: Hints, firstGate: number, signals: Float32Array, first: number): void {
    const { levels } = this;
    this.known = 0;
    this.scores.set(this.unigrams);
    for (let depth = 1, isWhole = false; depth < levels.length && !isWhole; depth++) {
      const oldest = depth > at ? LINE_END : units[at - depth];
      isWhole = oldest === LINE_END || (this.isWithinWord && this.table.forms[oldest] < 0);
      let context = isWhole ? LINE_END : oldest;
      for (let length = 1; length < depth && context >= 0; length++)
        context = levels[length].find(context, units[at - depth + length]);
      if (context < 0) break;
      const { starts, backoffs } = levels[depth];
      const start = starts.get(context);
      const end = starts.get(context + 1);
      if (start === end) break;
      const backoff = backoffs.get(context);
      signals[first + SIGNALS_PER_ORDER * (depth - 1)] = Math.min(2, backoff / 3);
      signals[first + SIGNALS_PER_ORDER * (depth - 1) + 1] = 0.3 + Math.log(end - start) / 6;
      this.contexts[depth] = context;
      this.backoffs[depth] = this.backoffs[depth - 1] + backoff;
      this.hint(depth, start, end, hints, firstGate + GATES_PER_ORDER * (depth - 1));
      this.known = depth;
    }
  }

  /** After `advise`. */
  probability(output: number): number {
    return Math.exp(this.scores[output] - this.backoffs[this.known] * Math.LN2);
  }

  /** After `advise`: the bits that tell a unit from the others of its output. */
  bitsWithinOutput(unit: number): number {
    return this.table.outputs[unit] === RARE ? Math.max(0, (this.scores[RARE] - this.scoreOf(unit)) / Math.LN2) : 0;
  }

  /** On the scale of `scores`. */
  private scoreOf(unit: number): number {
    for (let depth = this.known; ; depth--) {
      const ngram = depth === 0 ? unit : this.levels[depth].find(this.contexts[depth], unit);
      if (ngram >= 0) return (this.backoffs[depth] - this.levels[depth].costs.get(ngram)) * Math.LN2;
    }
  }

  private hint(depth: number, start: number, end: number, hints: Hints, gate: number): void {
    const isKept = end - start >= WORTH_KEEPING;
    const votes = isKept ? this.kept : hints.votes;
    let first = isKept ? this.keptStarts.get(depth, start) : 0;
    if (first === 0) {
      votes.expect(end - start + 1);
      first = ++votes.count;
      this.vote(depth, start, end, votes);
      votes.outputs[first - 1] = votes.count;
      if (isKept) this.keptStarts.add(depth, start, first);
    }
    const last = votes.outputs[first - 1];
    hints.add(votes, first, last, gate, gate + 1);
    votes.cast(first, last, 1, 0, this.scores, 0);
  }

  private vote(depth: number, start: number, end: number, votes: Votes): void {
    const { units, costs } = this.levels[depth];
    const { scores } = this;
    let rareGain = 0;
    for (let ngram = start; ngram < end; ngram++) {
      const unit = units.get(ngram);
      const output = this.table.outputs[unit];
      const score = (this.backoffs[depth] - costs.get(ngram)) * Math.LN2;
      if (output === RARE) rareGain += Math.exp(score - scores[RARE]) - Math.exp(this.scoreOf(unit) - scores[RARE]);
      else votes.add(output, score - scores[output]);
    }
    if (rareGain !== 0) votes.add(RARE, Math.log1p(rareGain));
  }
}
