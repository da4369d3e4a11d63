import * as v from "valibot";
import { sum } from "../../core/arrays.ts";
import type { Path } from "../../core/lattice.ts";
import { arrayOf, type Stored, settingsOf } from "../../core/model.ts";
import { FeatureLattice } from "../../learn/feature-lattice.ts";
import { Tally } from "../../learn/tally.ts";
import { cutsOf } from "../gold.ts";
import { Chart } from "./chart.ts";
import type { Evidence } from "./features.ts";
import { Inventory, PREFIX, SUFFIX } from "./inventory.ts";
import { Judge } from "./judge.ts";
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
  /** Only for underlying forms: on surface forms it gains too little for its time. */
  judge?: Judge;
}

const Side = v.picklist([PREFIX, SUFFIX]);
const Settings = v.object({
  affixes: v.array(v.tuple([Side, v.string(), v.string()])),
  rules: v.array(v.tuple([Side, v.string(), v.string(), v.string()])),
});

/** Paths that differ only in which morph is the stem give the same morphs, so several are needed for each guess. */
const PATHS_PER_GUESS = 8;
/** Chances are shares among about this many guesses, or more if more are asked for. */
const FEWEST_GUESSES = 16;
/** The log odds at which the sieve settles a place. A judge needs more to choose from. */
const SURE = 1.9;
const JUDGED_SURE = 2.8;
/** A judge sees so many paths, if they score this close to the best. */
const JUDGED_PATHS = 12;
const CLOSE = 3;
/** Scale log odds so that chances match accuracy on held-out words. Dropout and leniency leave the chart too shy. */
const SHARPNESS = 1.3;
const JUDGED_SHARPNESS = 0.75;

/** Finds the morphs of folded words that are no longer than LONGEST_RUN. */
export class Analyzer {
  readonly learnt: Learnt;
  private readonly chart: Chart;

  constructor(learnt: Learnt) {
    this.learnt = learnt;
    // A judge weighs the same letters as the sieve, so they would count twice.
    const sieve = new Sieve(learnt.sieve, !learnt.judge);
    this.chart = new Chart(new FeatureLattice(learnt.weights), learnt.inventory, learnt, sieve);
  }

  static load(stored: Stored): Analyzer {
    return new Analyzer({
      inventory: new Inventory(settingsOf(stored, Settings)),
      weights: arrayOf(stored, "weights", Float32Array),
      sieve: arrayOf(stored, "sieve", Float32Array),
      counts: new Tally(arrayOf(stored, "counts", Int32Array)),
      variety: stored.arrays?.variety && new Tally(arrayOf(stored, "variety", Int32Array)),
      judge: stored.arrays?.judge && new Judge(new Tally(arrayOf(stored, "judge", Int32Array))),
      seen: SeenAnalyses.fromBytes(arrayOf(stored, "seen", Uint8Array)),
    });
  }

  store(kind: string): Stored {
    const { inventory, weights, sieve, counts, variety, seen, judge } = this.learnt;
    const arrays = {
      weights,
      sieve,
      counts: counts.slots,
      seen: seen.toBytes(),
      ...(variety && { variety: variety.slots }),
      ...(judge && { judge: judge.counts.slots }),
    };
    return { kind, settings: { ...inventory.entries }, arrays };
  }

  /** The likeliest morphs, with spaces between. `known` is a place that is surely a boundary, or 0. */
  best(word: string, known: number): string {
    const { seen, judge } = this.learnt;
    const labels = seen.of(word);
    if (labels) return labels.size === 1 ? [...labels.keys()][0] : ranked(this.shares(word, known, 1))[0].output;
    const { chart } = this;
    chart.build(word, known, judge ? JUDGED_SURE : SURE);
    const paths = chart.scored.lattice.nBest(chart.scored.scores, judge ? JUDGED_PATHS : 1, CLOSE);
    return paths.length === 1 ? chart.outputOf(paths[0].edges) : ranked(this.weigh(paths, 1))[0].output;
  }

  /** Where `best` has its spaces, for a model of surface forms. */
  cuts(word: string, known: number): number[] {
    if (this.learnt.seen.of(word)) return cutsOf(this.best(word, known).split(" "));
    this.chart.build(word, known, SURE);
    return this.chart.bestCuts();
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
    this.chart.build(word, known, Infinity);
    const labels = this.learnt.seen.of(word) ?? new Map<string, number>();
    const total = 1 + sum([...labels.values()]);
    const paths = scored.lattice.nBest(scored.scores, PATHS_PER_GUESS * Math.max(count, FEWEST_GUESSES));
    const shares = this.weigh(paths, 1 / total);
    for (const [output, times] of labels) shares.set(output, (shares.get(output) ?? 0) + times / total);
    return shares;
  }

  /** Divides `whole` among the distinct outputs of some paths, which come best first. */
  private weigh(paths: readonly Path[], whole: number): Map<string, number> {
    const { chart } = this;
    const { judge } = this.learnt;
    const merged = new Map<string, { edges: number[]; odds: number }>();
    for (const { edges, score } of paths) {
      const output = chart.outputOf(edges);
      const same = merged.get(output) ?? { edges, odds: 0 };
      same.odds += Math.exp(score - paths[0].score);
      merged.set(output, same);
    }
    const guesses = [...merged.values()];
    const opinions = guesses.length > 1 ? judge?.score(guesses.map(({ edges }) => chart.chunksOf(edges))) : undefined;
    const scores = guesses.map(({ odds }, at) => Math.log(odds) + (opinions?.[at] ?? 0));
    const highest = scores.reduce((a, b) => Math.max(a, b));
    const sharpness = judge ? JUDGED_SHARPNESS : SHARPNESS;
    const odds = scores.map((score) => Math.exp(sharpness * (score - highest)));
    const unit = whole / sum(odds);
    return new Map(Array.from(merged.keys(), (output, at) => [output, unit * odds[at]]));
  }
}

const ranked = (shares: Map<string, number>): Guess[] =>
  Array.from(shares, ([output, probability]) => ({ output, probability })).sort(
    (a, b) => b.probability - a.probability,
  );
