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

const DAMPEN: Record<Dampening, (count: number) => number> = {
  types: () => 1,
  log: (count) => Math.log2(count + 1),
  none: (count) => count,
};

/** Trains Morfessor Baseline. With gold it is semi-supervised, and `words` may be empty. */
export async function trainMorfessor(words: WordCounts, options: MorfessorOptions = {}): Promise<MorfessorSegmenter> {
  const dampening = requireOneOf("the dampening", options.dampening ?? "types", DAMPENINGS);
  const labels = options.gold ? labelsOf(options.gold) : [];
  checkWeights(options);
  const runs = letterRunCounts(words);
  runs.counts = runs.counts.map((count) => Math.max(1, Math.round(DAMPEN[dampening](count))));
  const weights =
    labels.length > 0
      ? await tuneWeights(runs, labels, options)
      : { corpusWeight: options.corpusWeight ?? defaultCorpusWeight(runs) };
  return fitBaseline(runs, labels, { dampening, ...weights }, options);
}

function checkWeights({ corpusWeight = 1, annotationWeight, gold }: MorfessorOptions): void {
  if (!(corpusWeight > 0 && corpusWeight <= MAX_WEIGHT)) {
    throw new IzwiError(`the corpus weight must be above 0 and at most ${MAX_WEIGHT}, not ${corpusWeight}`);
  }
  if (annotationWeight === undefined) return;
  if (!gold) throw new IzwiError("an annotation weight needs labelled words; give gold, or leave the weight out");
  requireInteger("the annotation weight", annotationWeight, 1, MAX_WEIGHT);
}
