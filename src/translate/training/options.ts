import type { Checkpoints } from "../../core/checkpoints.ts";
import { IzwiError, requireInteger, requireOneOf } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { MAX_ORDER } from "../../lm/ngram/levels.ts";
import { nameOfUnit } from "../../lm/units.ts";
import { UNLABELLED_METHODS, type UnlabelledMethod } from "../../segment/methods.ts";
import { requireSurface, type Segmenter } from "../../segment/segmenter.ts";
import { type LanguageProfile, languageProfile } from "../../text/language.ts";
import type { Text } from "../../text/lines.ts";
import { SYMMETRIZATIONS, type Symmetrization } from "../align/index.ts";
import type { Bitext, LanguagePair } from "../bitext/bitext.ts";
import { MAX_PATHS } from "../units/source.ts";

/** A way of cutting words, by name or as a trained segmenter. */
export type TranslationUnit = UnlabelledMethod | Segmenter;

export interface TranslationOptions extends Job {
  /** By default, those that the bitext's file names, or else the generic profile. */
  sourceLanguage?: LanguageProfile;
  targetLanguage?: LanguageProfile;
  /** Other pairs, to tune the weights on. */
  dev?: Bitext;
  /** More text in the target language. */
  mono?: Text;
  /** The paths of the source lattice. */
  units?: readonly TranslationUnit[];
  targetUnit?: TranslationUnit;
  /** The most pieces of a unit that is learnt: `bpe` or `unigram`. */
  vocabularySize?: number;
  symmetrization?: Symmetrization;
  /** The most source words in a phrase, and the most pieces. */
  phraseWords?: number;
  phrasePieces?: number;
  /** Of the target language model. */
  order?: number;
  /** The most rounds of tuning. 0 keeps the starting weights. */
  tuningRounds?: number;
  checkpoints?: Checkpoints;
}

export type Settled = TranslationOptions &
  Required<Omit<TranslationOptions, keyof Job | "dev" | "mono" | "checkpoints">>;

const MOST_PIECES = 255;

/** A language of short words has little to gain from its morphs and syllables. */
export const latticeFor = ({ spelling }: LanguageProfile): TranslationUnit[] =>
  spelling === "disjunctive" ? ["word", "unigram"] : ["word", "unigram", "slots", "syllable"];

/** The options with their defaults, checked. */
export function settle(options: TranslationOptions, { sourceLang, targetLang }: LanguagePair): Settled {
  const { sourceLanguage = languageProfile(sourceLang), targetLanguage = languageProfile(targetLang) } = options;
  const {
    units = latticeFor(sourceLanguage),
    targetUnit = targetLanguage.spelling === "conjunctive" ? "unigram" : "word",
    vocabularySize = 4000,
    symmetrization = SYMMETRIZATIONS[0],
    phraseWords = 5,
    phrasePieces = MOST_PIECES,
    order = 5,
    tuningRounds = 6,
  } = options;
  if (units.length === 0 || units.length > MAX_PATHS) {
    throw new IzwiError(`give from 1 to ${MAX_PATHS} source units, not ${units.length}`);
  }
  for (const unit of [...units, targetUnit]) {
    if (typeof unit === "string") requireOneOf("a unit", unit, UNLABELLED_METHODS);
    else requireSurface(unit);
  }
  requireOneOf("the symmetrisation", symmetrization, SYMMETRIZATIONS);
  requireInteger("the words in a phrase", phraseWords, 1, 20);
  requireInteger("the pieces in a phrase", phrasePieces, 1, MOST_PIECES);
  requireInteger("the order", order, 2, MAX_ORDER);
  requireInteger("the number of tuning rounds", tuningRounds, 0, 30);
  const chosen = { units, targetUnit, vocabularySize, symmetrization, phraseWords, phrasePieces, order, tuningRounds };
  return { ...options, sourceLanguage, targetLanguage, ...chosen };
}

/** The settings that a model records. */
export function recipeOf(options: Settled): Record<string, unknown> {
  const { units, targetUnit, vocabularySize, symmetrization, phrasePieces, order } = options;
  return {
    units: units.map(nameOfUnit),
    targetUnit: nameOfUnit(targetUnit),
    vocabularySize,
    symmetrization,
    phrasePieces,
    order,
  };
}
