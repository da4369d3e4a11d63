import { IzwiError } from "../core/errors.ts";
import type { TextModel } from "../lm/text-model.ts";
import { addTallies, countErrors, type ErrorRates, lengthOf, ratesOf, type Tally } from "../metrics/error-rate.ts";
import { type Conventions, conventionsOf, reducedTo, withoutMarkers } from "./conventions.ts";
import { type NbestLists, oneLine } from "./nbest.ts";
import { collect } from "./read.ts";
import {
  isLengthNeutral,
  type RescoreOptions,
  type ScoredList,
  scoreLists,
  type Weights,
  weightsOf,
} from "./rescore.ts";
import { choose, tuneWeights } from "./tune.ts";

export interface RescoringEvaluation {
  weights: Weights;
  /** Whether they were put on excess bits, as they are when none are given or tuned. */
  lengthNeutral: boolean;
  /** Whether the hypotheses have an `lmCost` for `firstPassWeight` to act on. */
  hasFirstPass: boolean;
  /** The recogniser's own choices. */
  before: ErrorRates;
  after: ErrorRates;
  /** The best that any choice from these lists could do, in words and in characters. */
  oracle: ErrorRates;
  lists: number;
  hypotheses: number;
  references: Tally;
  /** What counted as errors. Case and punctuation do only if both the hypotheses and the references write them. */
  compared: Conventions;
}

/** Tuning goes by word errors, and among equals by character errors. */
const CHARACTERS_TO_A_WORD = 1024;

/** Error rates of lists that have references. With `tune`, at the weights that give the fewest word errors. */
export async function evaluateRescoring(
  model: TextModel,
  given: NbestLists,
  options: RescoreOptions & { tune?: boolean } = {},
): Promise<RescoringEvaluation> {
  const start = weightsOf(options);
  // A recogniser that offers nothing has heard nothing.
  const lists = (await collect(given)).map((list) =>
    list.hypotheses.length > 0 ? list : { ...list, hypotheses: [{ text: "", cost: 0 }] },
  );
  if (lists.length === 0) throw new IzwiError("there are no n-best lists to measure");
  const references = lists.map(({ reference, place }) => {
    if (reference !== undefined) return withoutMarkers(oneLine(reference, place));
    throw new IzwiError('this list has no reference; give it a "reference", or name a file of them with --ref', place);
  });
  const heard = lists.flatMap(({ hypotheses }) => hypotheses.map(({ text }) => withoutMarkers(text)));
  const compared = options.asWritten
    ? { hasCase: true, hasPunctuation: true }
    : shared(conventionsOf(heard), conventionsOf(references));
  const reduced = references.map((reference) => reducedTo(compared, reference));

  // Tuning finds a penalty for length, so it works on the plain bits.
  const scoring = options.tune ? { ...options, ...start } : options;
  const judged: ReturnType<typeof judge>[] = [];
  for await (const batch of scoreLists(model, lists, scoring)) {
    for (const list of batch) judged.push(judge(list, reduced[judged.length], compared));
  }
  const weights = options.tune ? await tuneWeights(judged, start, options) : start;
  const length = addTallies(reduced.map(lengthOf));
  const rates = (errors: Tally[]) => ratesOf(addTallies(errors), length);
  return {
    weights,
    lengthNeutral: isLengthNeutral(scoring),
    hasFirstPass: lists.some(({ hypotheses }) => hypotheses[0].lmCost !== undefined),
    before: rates(judged.map((list) => list[0].errors)),
    after: rates(judged.map((list) => choose(list, weights).errors)),
    oracle: rates(judged.map((list) => list.map(({ errors }) => errors).reduce(fewest))),
    lists: lists.length,
    hypotheses: heard.length,
    references: length,
    compared,
  };
}

const shared = (a: Conventions, b: Conventions): Conventions => ({
  hasCase: a.hasCase && b.hasCase,
  hasPunctuation: a.hasPunctuation && b.hasPunctuation,
});

const fewest = (a: Tally, b: Tally): Tally => ({
  words: Math.min(a.words, b.words),
  characters: Math.min(a.characters, b.characters),
});

function judge({ hypotheses, place }: ScoredList, reference: string, compared: Conventions) {
  const texts = hypotheses.map(({ text }) => reducedTo(compared, withoutMarkers(text)));
  return countErrors(texts, reference, place).map((errors, rank) => ({
    ...hypotheses[rank],
    errors,
    loss: errors.words * CHARACTERS_TO_A_WORD + errors.characters,
  }));
}
