import { sum } from "../../core/arrays.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { seededRandom, shuffle } from "../../core/random.ts";
import type { WordCounts } from "../../text/corpus.ts";
import { fitBaseline } from "./baseline.ts";
import { agreement, type Labels } from "./labels.ts";

export interface Weights {
  /** How much the words' cost counts beside the lexicon's. Lower gives more cuts, and 1 is plain Baseline. */
  corpusWeight?: number;
  /** How many unlabelled words a labelled one counts for. */
  annotationWeight?: number;
}

type Tuning = Job & Weights & { threshold?: number };

/** Weights that mean the same for a sample as for all the words. */
interface Balance {
  /** The corpus weight over its default. */
  corpus: number;
  /** The weight of all the labels over that of all the words. */
  labels: number;
}

const WORDS_AT_FULL_WEIGHT = 3000;
const USUAL_BALANCE: Balance = { corpus: 1, labels: 8 };
const CORPUS_BALANCES = [0.5, 2, 4];
const LABEL_BALANCES = [1, 64];
/** With fewer labels, those held out could not tell one balance from another. */
const LEAST_LABELS_TO_TUNE = 50;
const HELD_OUT_SHARE = 0.2;
const TUNING_WORDS = 5000;

/** At a fixed weight, a longer list is cut less, for each of its commoner words comes to pay for its own entry. */
export const defaultCorpusWeight = ({ counts }: WordCounts): number =>
  Math.min(1, Math.sqrt(WORDS_AT_FULL_WEIGHT / sum(counts)));

function weightsAt(balance: Balance, runs: WordCounts, labels: Labels): Required<Weights> {
  return {
    corpusWeight: balance.corpus * defaultCorpusWeight(runs),
    annotationWeight: Math.max(1, Math.round((balance.labels * sum(runs.counts)) / labels.length)),
  };
}

/** Fills in the weights not given, by boundary F1 on held-out labels (Kohonen, Virpioja and Lagus 2010). */
export async function tuneWeights(runs: WordCounts, labels: Labels, job: Tuning): Promise<Required<Weights>> {
  const usual = weightsAt(USUAL_BALANCE, runs, labels);
  const { corpusWeight, annotationWeight } = job;
  let best = { ...USUAL_BALANCE };
  if (corpusWeight !== undefined) best.corpus *= corpusWeight / usual.corpusWeight;
  if (annotationWeight !== undefined) best.labels *= annotationWeight / usual.annotationWeight;
  const changes = [
    ...(annotationWeight === undefined ? LABEL_BALANCES.map((balance) => ({ labels: balance })) : []),
    ...(corpusWeight === undefined ? CORPUS_BALANCES.map((corpus) => ({ corpus })) : []),
  ];
  if (changes.length > 0 && labels.length >= LEAST_LABELS_TO_TUNE && runs.words.length > 0) {
    const scoreOf = trial(runs, labels, job);
    let highest = await scoreOf(best);
    for (const [done, change] of changes.entries()) {
      await checkpoint(job, "tuning", done, changes.length);
      const balance = { ...best, ...change };
      const score = await scoreOf(balance);
      if (score > highest) [best, highest] = [balance, score];
    }
  }
  const tuned = weightsAt(best, runs, labels);
  return {
    corpusWeight: corpusWeight ?? tuned.corpusWeight,
    annotationWeight: annotationWeight ?? tuned.annotationWeight,
  };
}

/** Scores a balance by training on a sample of the words and most of the labels. */
function trial(
  runs: WordCounts,
  labels: Labels,
  { seed, signal, threshold }: Tuning,
): (balance: Balance) => Promise<number> {
  const random = seededRandom(seed);
  const kept = [...runs.words.keys()].filter(() => random() * runs.words.length < TUNING_WORDS);
  const sample = {
    words: kept.map((run) => runs.words[run]),
    counts: Float64Array.from(kept, (run) => runs.counts[run]),
  };
  const taught = labels.slice();
  shuffle(taught, random);
  const heldOut = taught.splice(0, HELD_OUT_SHARE * labels.length);
  return async (balance) => {
    const settings = { dampening: "none" as const, threshold, ...weightsAt(balance, sample, taught) };
    return agreement(await fitBaseline(sample, taught, settings, { seed, signal }), heldOut);
  };
}
