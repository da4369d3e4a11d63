import * as v from "valibot";
import { IzwiError } from "../core/errors.ts";
import { type Loader, type Model, partOf, type Stored, settingsOf } from "../core/model.ts";
import { TextModel } from "../lm/text-model.ts";
import { WordModel } from "../lm/words/model.ts";
import { type LanguageProfile, parseProfile } from "../text/language.ts";

const Settings = v.object({
  profile: v.unknown(),
  recipe: v.record(v.string(), v.unknown()),
  threshold: v.optional(v.number()),
});

interface Spelling {
  words: WordModel;
  threshold: number;
}

/** The models for one language, and its profile. */
export class Pack implements Model {
  readonly kind = "pack";
  readonly language: LanguageProfile;
  readonly textModel: TextModel;
  /** The settings that `build` was given, and the size of its texts. */
  readonly recipe: Record<string, unknown>;

  private readonly spelling: Spelling | undefined;

  constructor(language: LanguageProfile, textModel: TextModel, recipe: Record<string, unknown>, spelling?: Spelling) {
    this.spelling = spelling;
    this.language = language;
    this.textModel = textModel;
    this.recipe = recipe;
  }

  static load(stored: Stored, load: Loader): Pack {
    const { profile, recipe, threshold } = settingsOf(stored, Settings);
    const spelling =
      threshold === undefined ? undefined : { words: WordModel.load(partOf(stored, "words")), threshold };
    return new Pack(parseProfile(profile), TextModel.load(partOf(stored, "text"), load), recipe, spelling);
  }

  /** The lexicon and the model of spelling. */
  get words(): WordModel {
    return this.requireSpelling().words;
  }

  /** The doubt, in bits, above which the spell checker flags a word. */
  get threshold(): number {
    return this.requireSpelling().threshold;
  }

  private requireSpelling(): Spelling {
    if (this.spelling) return this.spelling;
    throw new IzwiError(
      'this pack has no lexicon, which spelling and prediction need; make it again with "izwi build"',
    );
  }

  store(): Stored {
    const settings = {
      language: this.language.code,
      threshold: this.spelling?.threshold,
      recipe: this.recipe,
      profile: this.language,
    };
    const parts = { text: this.textModel.store(), ...(this.spelling && { words: this.spelling.words.store() }) };
    return { kind: this.kind, settings, parts };
  }
}
