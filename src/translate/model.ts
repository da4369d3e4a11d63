import * as v from "valibot";
import { arrayOf, type Loader, type Model, partOf, type Stored, settingsOf } from "../core/model.ts";
import { Vocabulary } from "../core/vocabulary.ts";
import type { UnitModel } from "../lm/unit-model.ts";
import type { Segmenter } from "../segment/segmenter.ts";
import { type LanguageProfile, parseProfile } from "../text/language.ts";
import { Casing } from "./casing.ts";
import { CopyModel } from "./copying.ts";
import { FEATURE_NAMES, type Weights } from "./features.ts";
import { Memory } from "./memory.ts";
import { PhraseTable } from "./phrases/table.ts";
import { wordTest } from "./target-language.ts";

const Settings = v.looseObject({
  source: v.unknown(),
  target: v.unknown(),
  paths: v.number(),
  phraseWords: v.number(),
  weights: v.object(v.entriesFromList(FEATURE_NAMES, v.number())),
});

export interface TranslationParts {
  source: LanguageProfile;
  target: LanguageProfile;
  /** The segmenters whose cuts make the source lattice. */
  paths: readonly Segmenter[];
  /** None if the target units are whole words. */
  targetSegmenter?: Segmenter;
  /** The target units, without case. */
  units: Vocabulary;
  phrases: PhraseTable;
  /** The most source tokens that a phrase touches. */
  phraseWords: number;
  languageModel: UnitModel;
  /** The language model's number for each unit. */
  classes: Int32Array;
  copying: CopyModel;
  casing: Casing;
  memory: Memory;
  weights: Weights;
  /** How it was made, for `izwi info`. */
  recipe: Record<string, unknown>;
}

/** A phrase-based translation system, from raw text to raw text. A `Translator` uses it. */
export class TranslationModel implements Model {
  readonly kind = "translation";
  readonly parts: Readonly<TranslationParts>;

  constructor(parts: TranslationParts) {
    this.parts = parts;
  }

  static load(stored: Stored, load: Loader): TranslationModel {
    const { source, target, paths, phraseWords, weights, ...recipe } = settingsOf(stored, Settings);
    const units = Vocabulary.fromBytes(arrayOf(stored, "units", Uint8Array));
    const classes = arrayOf(stored, "classes", Int32Array);
    return new TranslationModel({
      source: parseProfile(source),
      target: parseProfile(target),
      paths: Array.from({ length: paths }, (_, path) => load(partOf(stored, `path${path + 1}`)) as Segmenter),
      targetSegmenter: stored.parts?.targetSegmenter && (load(stored.parts.targetSegmenter) as Segmenter),
      units,
      phrases: PhraseTable.load(partOf(stored, "phrases")),
      phraseWords,
      languageModel: load(partOf(stored, "languageModel")) as UnitModel,
      classes,
      copying: CopyModel.load(partOf(stored, "copying"), wordTest(units, classes)),
      casing: Casing.load(partOf(stored, "casing")),
      memory: Memory.load(partOf(stored, "memory")),
      weights,
      recipe,
    });
  }

  /** The same system with other weights. `recipe` is added to its own. */
  with(weights: Weights, recipe: Record<string, unknown> = {}): TranslationModel {
    return new TranslationModel({ ...this.parts, weights, recipe: { ...this.parts.recipe, ...recipe } });
  }

  store(): Stored {
    const { source, target, paths, targetSegmenter, units, phraseWords, classes, weights, recipe } = this.parts;
    const { phrases, languageModel, copying, casing } = this.parts;
    return {
      kind: this.kind,
      settings: { source, target, paths: paths.length, phraseWords, weights, ...recipe },
      arrays: { units: units.toBytes(), classes },
      parts: {
        ...Object.fromEntries(paths.map((segmenter, path) => [`path${path + 1}`, segmenter.store()])),
        ...(targetSegmenter && { targetSegmenter: targetSegmenter.store() }),
        phrases: phrases.store(),
        languageModel: languageModel.store(),
        copying: copying.store(),
        casing: casing.store(),
        memory: this.parts.memory.store(),
      },
    };
  }
}
