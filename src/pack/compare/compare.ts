import { IzwiError } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { DEFAULT_MINUTES, deadlineIn } from "../../lm/budget.ts";
import type { TextModel } from "../../lm/text-model.ts";
import { hasSentenceCase } from "../../lm/tokenization.ts";
import type { Unit } from "../../lm/units.ts";
import { readCorpus } from "../../text/corpus.ts";
import { type LanguageProfile, languageProfile } from "../../text/language.ts";
import type { Text } from "../../text/lines.ts";
import { readDivided } from "../divide.ts";
import { sizeOf } from "../excerpts.ts";
import type { ModelComparison } from "../findings.ts";
import { holdContest } from "./contest.ts";
import { entriesFor, type ModelType } from "./entries.ts";

export interface CompareOptions extends Job {
  language?: LanguageProfile;
  /** Text to tune and rank on. By default a part of the training text is held out. */
  dev?: Text;
  /** Text that every model is measured on too. It decides nothing. */
  test?: Text;
  /** For the whole comparison. The default is 10. */
  minutes?: number;
  /** The default is all of them. */
  types?: readonly ModelType[];
  /** The default is those that suit each type. */
  units?: readonly Unit[];
}

/** Trains architectures over units on one text, and gives their figures and the model that is best on dev. */
export async function compareModels(
  text: Text,
  options: CompareOptions = {},
): Promise<{ comparison: ModelComparison; best: TextModel }> {
  const { minutes = DEFAULT_MINUTES, language: { code, name } = languageProfile() } = options;
  const deadline = deadlineIn(minutes);
  const entries = entriesFor(options.types, options.units);
  const test = options.test === undefined ? undefined : await readCorpus(options.test, options);
  const { whole, train, dev, heldOut } = await readDivided(text, options);
  const rules = { ...options, deadline, foldCase: hasSentenceCase(whole) };
  const { winner, ...standings } = await holdContest(entries, { train, dev, test }, rules);
  if (!winner) {
    const [first] = standings.skipped;
    throw new IzwiError(`no model could be trained (${first.name}: ${first.reason})`);
  }
  const sizes = { train: sizeOf(train), dev: { ...sizeOf(dev), heldOut }, test: test && sizeOf(test) };
  return { comparison: { language: { code, name }, ...sizes, minutes, ...standings }, best: winner.model };
}
