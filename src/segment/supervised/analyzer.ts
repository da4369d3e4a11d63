import * as v from "valibot";
import { sum } from "../../core/arrays.ts";
import type { Path } from "../../core/lattice.ts";
import { arrayOf, type Stored, settingsOf } from "../../core/model.ts";
import { FeatureLattice } from "../../learn/feature-lattice.ts";
import { Tally } from "../../learn/tally.ts";
import { Chart } from "./chart.ts";
import type { Evidence } from "./features.ts";
import { Inventory, PREFIX, SUFFIX } from "./inventory.ts";
import { SeenAnalyses } from "./seen.ts";
import { Sieve } from "./sieve.ts";

/** The morphs of a word with spaces between, and the chance that they are right. */
export interface Guess {
  output: string;
  probability: number;
}

export interface Learnt extends Evidence {
  weights: Float32Array;
  sieve: Float32Array;
  inventory: Inventory;
  seen: SeenAnalyses;
}

const Side = v.picklist([PREFIX, SUFFIX]);
const Settings = v.object({
  affixes: v.array(v.tuple([Side, v.string(), v.string()])),
  rules: v.array(v.tuple([Side, v.string(), v.string(), v.string()])),
});

/** Paths that differ only in which morph is the stem give the same morphs, so several are needed for each guess. */
const PATHS_PER_GUESS = 8;
/** Paths that score this far below the best are too unlikely to change which morphs are. */
const CLOSE = 1.5;

/** Finds the morphs of folded words that are no longer than LONGEST_RUN. */
export class Analyzer {
  readonly learnt: Learnt;
  private readonly chart: Chart;

  constructor(learnt: Learnt) {
    this.learnt = learnt;
    this.chart = new Chart(new FeatureLattice(learnt.weights), learnt.inventory, learnt, new Sieve(learnt.sieve));
  }

  static load(stored: Stored): Analyzer {
    return new Analyzer({
      inventory: new Inventory(settingsOf(stored, Settings)),
      weights: arrayOf(stored, "weights", Float32Array),
      sieve: arrayOf(stored, "sieve", Float32Array),
      counts: new Tally(arrayOf(stored, "counts", Int32Array)),
      variety: stored.arrays?.variety && new Tally(arrayOf(stored, "variety", Int32Array)),
      seen: SeenAnalyses.fromBytes(arrayOf(stored, "seen", Uint8Array)),
    });
  }

  store(kind: string): Stored {
    const { inventory, weights, sieve, counts, variety, seen } = this.learnt;
    const arrays = {
      weights,
      sieve,
      counts: counts.slots,
      seen: seen.toBytes(),
      ...(variety && { variety: variety.slots }),
    };
    return { kind, settings: { ...inventory.entries }, arrays };
  }

  /** The likeliest morphs, with spaces between. `known` is a place that is surely a boundary, or 0. */
  best(word: string, known: number): string {
    const labels = this.learnt.seen.of(word);
    if (labels) return labels.size === 1 ? [...labels.keys()][0] : ranked(this.shares(word, known, 1))[0].output;
    const { chart } = this;
    chart.build(word, known, true);
    const paths = chart.scored.lattice.nBest(chart.scored.scores, PATHS_PER_GUESS, CLOSE);
    return paths.length === 1 ? chart.outputOf(paths[0].edges) : ranked(this.merge(paths, paths[0].score))[0].output;
  }

  /** Up to `count` guesses: what `best` gives, and then the likeliest others, even those the sieve would rule out. */
  rank(word: string, known: number, count: number): Guess[] {
    const best = this.best(word, known);
    const isBest = ({ output }: Guess) => +(output === best);
    const guesses = ranked(this.shares(word, known, count));
    return guesses.sort((a, b) => isBest(b) - isBest(a)).slice(0, count);
  }

  /** For a labelled word, the model counts for as much as one more label. */
  private shares(word: string, known: number, count: number): Map<string, number> {
    const { scored } = this.chart;
    this.chart.build(word, known, false);
    const labels = this.learnt.seen.of(word) ?? new Map<string, number>();
    const total = 1 + sum([...labels.values()]);
    const paths = scored.lattice.nBest(scored.scores, PATHS_PER_GUESS * (count + 8));
    const shares = this.merge(paths, scored.lattice.logTotal(scored.scores) + Math.log(total));
    for (const [output, times] of labels) shares.set(output, (shares.get(output) ?? 0) + times / total);
    return shares;
  }

  private merge(paths: readonly Path[], unitScore: number): Map<string, number> {
    const shares = new Map<string, number>();
    for (const { edges, score } of paths) {
      const output = this.chart.outputOf(edges);
      shares.set(output, (shares.get(output) ?? 0) + Math.exp(score - unitScore));
    }
    return shares;
  }
}

const ranked = (shares: Map<string, number>): Guess[] =>
  Array.from(shares, ([output, probability]) => ({ output, probability })).sort(
    (a, b) => b.probability - a.probability,
  );
