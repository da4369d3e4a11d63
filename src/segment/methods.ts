import { IzwiError, requireOneOf } from "../core/errors.ts";
import type { Stored } from "../core/model.ts";
import type { WordCounts } from "../text/corpus.ts";
import { type LanguageProfile, languageProfile } from "../text/language.ts";
import { BpeSegmenter } from "./bpe/model.ts";
import { trainBpe } from "./bpe/trainer.ts";
import { ImportedSegmenter } from "./exchange/model.ts";
import { characterSegmenter, wordSegmenter } from "./plain.ts";
import type { Segmenter } from "./segmenter.ts";
import { SyllableSegmenter } from "./syllable/model.ts";
import { UnigramSegmenter } from "./unigram/model.ts";
import { trainUnigram } from "./unigram/trainer.ts";
import type { VocabularyOptions } from "./vocabulary-size.ts";
import { WithinSegmenter } from "./within/model.ts";

export const SEGMENTER_METHODS = ["word", "character", "syllable", "vowel", "bpe", "unigram"] as const;
export type SegmenterMethod = (typeof SEGMENTER_METHODS)[number];

export interface SegmenterOptions extends VocabularyOptions {
  method: SegmenterMethod;
  /** The default is the generic profile. */
  language?: LanguageProfile;
}

type Method =
  | { make(language: LanguageProfile): Segmenter }
  | { train(words: WordCounts, options: SegmenterOptions): Promise<Segmenter> };

const METHODS: Record<SegmenterMethod, Method> = {
  word: { make: () => wordSegmenter },
  character: { make: () => characterSegmenter },
  syllable: { make: (language) => new SyllableSegmenter(language) },
  vowel: { make: (language) => new SyllableSegmenter(language, { plain: true }) },
  bpe: { train: trainBpe },
  unigram: { train: trainUnigram },
};

/** By the kind that a model file names. */
const LOADERS: Record<string, (stored: Stored) => Segmenter> = {
  word: () => wordSegmenter,
  character: () => characterSegmenter,
  syllable: SyllableSegmenter.load,
  bpe: BpeSegmenter.load,
  unigram: UnigramSegmenter.load,
  within: (stored) => WithinSegmenter.load(stored, loadSegmenter),
  imported: ImportedSegmenter.load,
};

/** Whether a method looks at the words it is given. */
export const learnsFromText = (method: SegmenterMethod): boolean => "train" in METHODS[method];

/** Makes a segmenter by any method. The words are in NFC, as `countWords` gives them. */
export async function trainSegmenter(words: WordCounts, options: SegmenterOptions): Promise<Segmenter> {
  const method = METHODS[requireOneOf("the method", options.method, SEGMENTER_METHODS)];
  return "train" in method ? method.train(words, options) : method.make(options.language ?? languageProfile());
}

export const isSegmenterKind = (kind: string): boolean => Object.hasOwn(LOADERS, kind);

/** Revives a stored segmenter of any kind. */
export function loadSegmenter(stored: Stored): Segmenter {
  if (!isSegmenterKind(stored.kind)) {
    throw new IzwiError(
      `this is a model of kind "${stored.kind}", not a segmenter; make one with "izwi segment train"`,
    );
  }
  return LOADERS[stored.kind](stored);
}
