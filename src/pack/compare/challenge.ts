// What `build` does with its minutes: other architectures challenge its n-gram models for the pack.
import type { Job } from "../../core/job.ts";
import { secondsNow } from "../../lm/budget.ts";
import type { TextModel } from "../../lm/text-model.ts";
import { MODEL_TYPES } from "../../lm/trainer.ts";
import type { LanguageProfile } from "../../text/language.ts";
import type { Division } from "../divide.ts";
import { type Architectures, type Estimate, NGRAM_CHOICE } from "../findings.ts";
import { holdContest } from "./contest.ts";
import { entriesFor } from "./entries.ts";
import { measure } from "./measure.ts";

interface Terms extends Job {
  language: LanguageProfile;
  /** On the clock of `secondsNow`. */
  start: number;
  deadline: number;
  /** Whether a pack of the model is small enough. There is none if any size will do. */
  fits?: (model: TextModel) => boolean;
}

/** `trial` is the dev figure of the n-grams as they were before they were trained on any held-out text. */
export async function challenge(
  ngrams: { model: TextModel; trial: Estimate },
  texts: Division,
  { start, fits, ...terms }: Terms,
): Promise<{ model: TextModel; architectures: Architectures }> {
  const { model } = ngrams;
  const trainingSeconds = secondsNow() - start;
  const result = { name: NGRAM_CHOICE, type: "ngram", ...(await measure(model, texts, terms)), trainingSeconds };
  const { bitsPerCharacter, low, high } = ngrams.trial;
  const line = { bitsPerCharacter, low, high };
  if (texts.heldOut) result.dev = { line, document: line };
  const holder = { model, result };

  // A lone network is worth time that the mixture could have had only if the mixture may be too large.
  const entries = entriesFor(MODEL_TYPES.filter((type) => type !== "ngram")).filter(
    ({ isTimed, isMixture, recipe }) => !isTimed || isMixture || (fits && !recipe.alone),
  );
  const rules = { ...terms, foldCase: model.tokens.foldCase, holder, qualifies: fits };
  const { winner = holder, ...standings } = await holdContest(entries, texts, rules);
  return { model: winner.model, architectures: { ...standings, packed: winner.result.name } };
}
