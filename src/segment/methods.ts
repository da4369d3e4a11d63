import { IzwiError, requireOneOf } from "../core/errors.ts";
import type { Stored } from "../core/model.ts";
import type { WordCounts } from "../text/corpus.ts";
import { languageProfile } from "../text/language.ts";
import { BpeSegmenter } from "./bpe/model.ts";
import { ImportedSegmenter } from "./exchange/model.ts";
import type { Gold } from "./gold.ts";
import { MorfessorSegmenter } from "./morfessor/model.ts";
import type { MorfessorOptions } from "./morfessor/trainer.ts";
import { characterSegmenter, wordSegmenter } from "./plain.ts";
import { requireSurface, type Segmenter } from "./segmenter.ts";
import { SignatureSegmenter } from "./signatures/model.ts";
import type { SignatureOptions } from "./signatures/trainer.ts";
import { SlotSegmenter } from "./slots/model.ts";
import type { SlotOptions } from "./slots/trainer.ts";
import { CanonicalSegmenter, SupervisedSegmenter } from "./supervised/model.ts";
import { SyllableSegmenter } from "./syllable/model.ts";
import { UnigramSegmenter } from "./unigram/model.ts";
import type { VocabularyOptions } from "./vocabulary-size.ts";
import { WithinSegmenter } from "./within/model.ts";

/** The methods that need no labelled words. */
export const UNLABELLED_METHODS = [
  "word",
  "character",
  "syllable",
  "vowel",
  "bpe",
  "unigram",
  "morfessor",
  "signatures",
  "slots",
] as const;
export const SEGMENTER_METHODS = [...UNLABELLED_METHODS, "supervised"] as const;
export type UnlabelledMethod = (typeof UNLABELLED_METHODS)[number];
export type SegmenterMethod = (typeof SEGMENTER_METHODS)[number];

/** The methods that learn from runs of letters alone. */
const LETTER_METHODS: SegmenterMethod[] = ["morfessor", "signatures", "slots"];

/** A model that cuts words, or one that gives their underlying forms. */
export type AnySegmenter = Segmenter | CanonicalSegmenter;

export interface SegmenterOptions
  extends VocabularyOptions,
    MorfessorOptions,
    SignatureOptions,
    Omit<SlotOptions, "related"> {
  method: SegmenterMethod;
  /** For `bpe` and `unigram`: a segmenter whose cuts no piece may cross. */
  within?: Segmenter;
  /** A related language's model for `slots`, or its labelled words for `supervised`. */
  related?: SlotSegmenter | Gold;
}

/** The options that only some methods take. */
const OPTION_TAKERS = {
  vocabularySize: ["bpe", "unigram"],
  within: ["bpe", "unigram"],
  gold: ["morfessor", "slots", "supervised"],
  related: ["slots", "supervised"],
  dampening: ["morfessor"],
  corpusWeight: ["morfessor"],
  annotationWeight: ["morfessor"],
  side: ["signatures"],
} satisfies Partial<Record<keyof SegmenterOptions, SegmenterMethod[]>>;
export type MethodOption = keyof typeof OPTION_TAKERS;

type Method =
  | { make(options: SegmenterOptions): Segmenter }
  | { train(words: WordCounts, options: SegmenterOptions): Promise<AnySegmenter> };

/** A trainer is loaded when it is first used, so that commands which only use a model start sooner. */
const METHODS: Record<SegmenterMethod, Method> = {
  word: { make: () => wordSegmenter },
  character: { make: () => characterSegmenter },
  syllable: { make: ({ language = languageProfile() }) => new SyllableSegmenter(language) },
  vowel: { make: ({ language = languageProfile() }) => new SyllableSegmenter(language, { plain: true }) },
  bpe: { train: async (words, options) => (await import("./bpe/trainer.ts")).trainBpe(words, options) },
  unigram: { train: async (words, options) => (await import("./unigram/trainer.ts")).trainUnigram(words, options) },
  morfessor: {
    train: async (words, options) => (await import("./morfessor/trainer.ts")).trainMorfessor(words, options),
  },
  signatures: {
    train: async (words, options) => (await import("./signatures/trainer.ts")).trainSignatures(words, options),
  },
  slots: {
    async train(words, { related, ...options }) {
      if (related && !(related instanceof SlotSegmenter)) throw new IzwiError('"related" must be a slots model');
      return (await import("./slots/trainer.ts")).trainSlots(words, { ...options, related });
    },
  },
  supervised: {
    async train(words, { gold, related, ...job }) {
      if (!gold) throw noGold();
      if (related && !("words" in related)) throw new IzwiError('"related" must be labelled words');
      return (await import("./supervised/trainer.ts")).trainSupervised(gold, { ...job, words, related });
    },
  },
};

/** By the kind that a model file names. */
const LOADERS: Record<string, (stored: Stored) => AnySegmenter> = {
  word: () => wordSegmenter,
  character: () => characterSegmenter,
  syllable: SyllableSegmenter.load,
  bpe: BpeSegmenter.load,
  unigram: UnigramSegmenter.load,
  morfessor: MorfessorSegmenter.load,
  signatures: SignatureSegmenter.load,
  slots: SlotSegmenter.load,
  supervised: SupervisedSegmenter.load,
  canonical: CanonicalSegmenter.load,
  within: (stored) => WithinSegmenter.load(stored, loadSegmenter),
  imported: ImportedSegmenter.load,
};

export const noGold = () => new IzwiError("the supervised method learns from labelled words; give some with --gold");

/** Whether a method looks at the words it is given. */
export const learnsFromText = (method: SegmenterMethod): boolean => "train" in METHODS[method];

/** Refuses an option that the method would make no use of. `name` is what the user called it. */
export function requireTaken(method: SegmenterMethod, option: MethodOption, name = `the option "${option}"`): void {
  const takers: SegmenterMethod[] = OPTION_TAKERS[option];
  if (takers.includes(method)) return;
  throw new IzwiError(`the ${method} method does not use ${name}; leave it out, or use ${takers.join(" or ")}`);
}

/** Makes a segmenter by any method. The words are in NFC, as `countWords` gives them; with gold there may be none. */
export function trainSegmenter(
  words: WordCounts,
  options: SegmenterOptions & { method: UnlabelledMethod },
): Promise<Segmenter>;
export function trainSegmenter(words: WordCounts, options: SegmenterOptions): Promise<AnySegmenter>;
export async function trainSegmenter(words: WordCounts, options: SegmenterOptions): Promise<AnySegmenter> {
  const name = requireOneOf("the method", options.method, SEGMENTER_METHODS);
  for (const option of Object.keys(OPTION_TAKERS) as MethodOption[]) {
    // A mixture's units share one vocabulary size, whether or not each has a vocabulary.
    if (options[option] !== undefined && option !== "vocabularySize") requireTaken(name, option);
  }
  if (options.within && (name === "bpe" || name === "unigram")) {
    return (await import("./within/trainer.ts")).trainWithin(options.within, words, { ...options, method: name });
  }
  if (LETTER_METHODS.includes(name) && !options.gold && !words.words.some((word) => /\p{L}/u.test(word))) {
    options.onWarning?.(
      `the text has no letters, so the ${name} method learns no morphs from it; give text with words`,
    );
  }
  const method = METHODS[name];
  return "train" in method ? method.train(words, options) : method.make(options);
}

export const isSegmenterKind = (kind: string): boolean => Object.hasOwn(LOADERS, kind);

/** Revives a stored segmenter that cuts words. A canonical model is refused. */
export const loadSegmenter = (stored: Stored): Segmenter => requireSurface(loadAnySegmenter(stored));

/** Revives a stored segmenter of any kind, surface or canonical. */
export function loadAnySegmenter(stored: Stored): AnySegmenter {
  if (!isSegmenterKind(stored.kind)) {
    throw new IzwiError(
      `this is a model of kind "${stored.kind}", not a segmenter; make one with "izwi segment train"`,
    );
  }
  return LOADERS[stored.kind](stored);
}
