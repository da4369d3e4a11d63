import { IzwiError } from "../core/errors.ts";
import type { Job } from "../core/job.ts";
import { trainSegmenter, UNLABELLED_METHODS, type UnlabelledMethod } from "../segment/methods.ts";
import { requireSurface, type Segmenter } from "../segment/segmenter.ts";
import { type Corpus, wordCountsOf } from "../text/corpus.ts";
import type { LanguageProfile } from "../text/language.ts";
import type { UnitChoice } from "./component-trainer.ts";
import type { MARK_STYLES } from "./marks.ts";

/** "token" is whatever white space separates, as it stands. */
export const UNITS = ["token", ...UNLABELLED_METHODS] as const;

/** A unit by name, or the pieces of a trained segmenter. */
export type Unit = "token" | UnlabelledMethod | Segmenter;

export interface UnitOptions {
  /** For the units that are learnt. The default is 500, since larger pieces make worse n-gram models. */
  vocabularySize?: number;
  /** How pieces show where words end. The default is "boundary". */
  marks?: (typeof MARK_STYLES)[number];
  language?: LanguageProfile;
}

/** The defaults for a network. A boundary unit would cost it a step of its own for every word. */
export const NEURAL_UNITS = { unit: "unigram", marks: "right" } as const;

/** Nearly all that a word model's unigrams leave over is for words it has not seen. */
export const UNKNOWN_WORD_SHARE = 0.99;

export const nameOfUnit = (unit: Unit): string => (typeof unit === "string" ? unit : unit.kind);

/** Settles a unit, and trains its segmenter on a corpus of tokens if it needs one. */
export async function chooseUnit(unit: Unit, corpus: Corpus, options: UnitOptions & Job): Promise<UnitChoice> {
  const name = nameOfUnit(unit);
  if (unit === "token") return { name };
  if (name === "word") return { name, unknownShare: UNKNOWN_WORD_SHARE };
  const { vocabularySize = 500, marks = "boundary" } = options;
  if (typeof unit !== "string") return { name, cutting: { segmenter: requireSurface(unit), marks } };
  // Nobody needs a warning that a size they did not ask for was not reached.
  const onWarning = options.vocabularySize === undefined ? undefined : options.onWarning;
  const { language, seed, signal, executor, onProgress } = options;
  const job = { language, seed, signal, executor, onProgress, onWarning };
  const segmenter = await trainSegmenter(wordCountsOf(corpus), { ...job, method: unit, vocabularySize });
  return { name, cutting: { segmenter, marks } };
}

/** The order that suits a unit on a few million words. */
export function defaultOrder(unit: Unit): number {
  const name = nameOfUnit(unit);
  return name === "token" || name === "word" ? 3 : name === "character" ? 10 : 7;
}

export function checkMixable(units: readonly Unit[], { marks }: UnitOptions): void {
  if (units.includes("token")) throw new IzwiError('the unit "token" cannot be mixed with others; use "word"');
  if (marks === "left") {
    throw new IzwiError(
      "left marks do not show where a word ends, so they cannot be mixed; use right, both or boundary",
    );
  }
}
