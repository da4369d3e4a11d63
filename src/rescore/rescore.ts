import { IzwiError } from "../core/errors.ts";
import { checkpoint, type Job } from "../core/job.ts";
import type { TextModel } from "../lm/text-model.ts";
import { withoutMarkers } from "./conventions.ts";
import { batchesOf, type Hypothesis, type NbestList, type NbestLists } from "./nbest.ts";
import { excessBits } from "./neutral.ts";
import { HypothesisScorer } from "./scorer.ts";

/** The factors on what is added to the recogniser's cost. */
export interface Weights {
  /** On the model's cost, as a natural logarithm. */
  weight: number;
  /** On the number of words. Below 0 it favours more words. */
  penalty: number;
  /** On `lmCost`, where hypotheses have one. */
  firstPassWeight: number;
}

export const DEFAULT_WEIGHTS: Weights = { weight: 0.5, penalty: 0, firstPassWeight: 0.5 };

/** With neither `weight` nor `penalty`, the model is neutral about length. */
export interface RescoreOptions extends Partial<Weights>, Job {
  /** Score hypotheses as they stand. By default case and punctuation are made to suit the model. */
  asWritten?: boolean;
}

export interface ScoredHypothesis extends Hypothesis {
  /** Its place in the recogniser's order, from 1. */
  rank: number;
  bits: number;
  /** With no weights given, what is weighed in place of `bits`: those that its length does not explain. */
  excessBits?: number;
  words: number;
}

export interface ScoredList extends NbestList {
  hypotheses: ScoredHypothesis[];
}

export interface RescoredList extends NbestList {
  /** The lowest total first. */
  hypotheses: (ScoredHypothesis & { total: number })[];
}

export const isLengthNeutral = ({ weight, penalty }: Partial<Weights>): boolean =>
  weight === undefined && penalty === undefined;

export function weightsOf(options: Partial<Weights>): Weights {
  const {
    weight = DEFAULT_WEIGHTS.weight,
    penalty = DEFAULT_WEIGHTS.penalty,
    firstPassWeight = DEFAULT_WEIGHTS.firstPassWeight,
  } = options;
  if (![weight, penalty, firstPassWeight].every(Number.isFinite) || weight < 0 || firstPassWeight < 0) {
    throw new IzwiError("the weights must be numbers, and only the penalty may be below 0");
  }
  return { weight, penalty, firstPassWeight };
}

/** What the weights add to a hypothesis's cost. */
export const addedCost = ({ bits, excessBits = bits, words, lmCost = 0 }: ScoredHypothesis, weights: Weights): number =>
  weights.weight * excessBits * Math.LN2 + weights.penalty * words + weights.firstPassWeight * lmCost;

export const totalCost = (hypothesis: ScoredHypothesis, weights: Weights): number =>
  hypothesis.cost + addedCost(hypothesis, weights);

/** Keeps memory bounded and lets a cancellation through, however many lists are given at once. */
const LISTS_AT_ONCE = 256;

/** The lists in the recogniser's order, with all that the weights apply to. */
export async function* scoreLists(
  model: TextModel,
  lists: NbestLists,
  options: RescoreOptions,
): AsyncGenerator<ScoredList[]> {
  const { signal, executor, asWritten } = options;
  const scorer = new HypothesisScorer(model, { signal, executor, asWritten });
  for await (const batch of batchesOf(lists)) {
    for (let at = 0; at < batch.length; at += LISTS_AT_ONCE) {
      await checkpoint(options, "scoring", at, batch.length);
      const some = batch.slice(at, at + LISTS_AT_ONCE);
      const bits = await scorer.bits(some);
      yield some.map((list, index) => {
        const texts = list.hypotheses.map(({ text }) => text);
        const excess = isLengthNeutral(options) ? excessBits(texts, bits[index]) : undefined;
        const hypotheses = list.hypotheses.map((hypothesis, rank) => ({
          ...hypothesis,
          rank: rank + 1,
          bits: bits[index][rank],
          excessBits: excess?.[rank],
          words: withoutMarkers(hypothesis.text).match(/\S+/g)?.length ?? 0,
        }));
        return { ...list, hypotheses };
      });
    }
  }
}

/** Reorders each list by the recogniser's cost together with the model's, in batches as the lists arrive. */
export async function* rescore(
  model: TextModel,
  lists: NbestLists,
  options: RescoreOptions = {},
): AsyncGenerator<RescoredList[]> {
  const weights = weightsOf(options);
  for await (const batch of scoreLists(model, lists, options)) {
    yield batch.map((list) => ({
      ...list,
      hypotheses: list.hypotheses
        .map((hypothesis) => ({ ...hypothesis, total: totalCost(hypothesis, weights) }))
        .sort((a, b) => a.total - b.total),
    }));
  }
}
