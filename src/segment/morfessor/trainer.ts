import { IzwiError, requireInteger, requireOneOf } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import type { WordCounts } from "../../text/corpus.ts";
import type { Gold } from "../gold.ts";
import { letterRunCounts } from "../letter-runs.ts";
import { fitBaseline } from "./baseline.ts";
import { labelsOf } from "./labels.ts";
import { DAMPENINGS, type Dampening, type MorfessorSegmenter } from "./model.ts";
import { defaultCorpusWeight, tuneWeights, type Weights } from "./weights.ts";

export interface MorfessorOptions extends Job, Weights {
  /** Surface segmentations to learn from. */
  gold?: Gold;
  /** What a word counts for: 1 (the default), the logarithm of its count, or its count. */
  dampening?: Dampening;
}

const MAX_WEIGHT = 1_000_000;

/** F1 is highest with a threshold of half the F1 that can be reached. */
const THRESHOLDS = { unlabelled: 0.25, labelled: 0.4 };

const DAMPEN: Record<Dampening, (count: number) => number> = {
  types: () => 1,
  log: (count) => Math.log2(count + 1),
  none: (count) => count,
};

/**
 * Trains Morfessor Baseline. With gold it is semi-supervised, and `words` may be empty. Given a corpus weight, the
 * model cuts by Viterbi search as Morfessor does; otherwise by the chance of each boundary.
 */
export async function trainMorfessor(words: WordCounts, options: MorfessorOptions = {}): Promise<MorfessorSegmenter> {
  const dampening = requireOneOf("the dampening", options.dampening ?? "types", DAMPENINGS);
  const labels = options.gold ? labelsOf(options.gold) : [];
  checkWeights(options);
  const runs = letterRunCounts(words);
  runs.counts = runs.counts.map((count) => Math.max(1, Math.round(DAMPEN[dampening](count))));
  const isLabelled = labels.length > 0;
  const decoding =
    options.corpusWeight === undefined ? { threshold: THRESHOLDS[isLabelled ? "labelled" : "unlabelled"] } : {};
  const weights = isLabelled
    ? await tuneWeights(runs, labels, { ...options, ...decoding })
    : { corpusWeight: options.corpusWeight ?? defaultCorpusWeight(runs) };
  return fitBaseline(runs, labels, { dampening, ...weights, ...decoding }, options);
}

function checkWeights({ corpusWeight = 1, annotationWeight, gold }: MorfessorOptions): void {
  if (!(corpusWeight > 0 && corpusWeight <= MAX_WEIGHT)) {
    throw new IzwiError(`the corpus weight must be above 0 and at most ${MAX_WEIGHT}, not ${corpusWeight}`);
  }
  if (annotationWeight === undefined) return;
  if (!gold) throw new IzwiError("an annotation weight needs labelled words; give gold, or leave the weight out");
  requireInteger("the annotation weight", annotationWeight, 1, MAX_WEIGHT);
}
