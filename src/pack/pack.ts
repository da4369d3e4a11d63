import * as v from "valibot";
import { type Loader, type Model, partOf, type Stored, settingsOf } from "../core/model.ts";
import { TextModel } from "../lm/text-model.ts";
import { type LanguageProfile, parseProfile } from "../text/language.ts";

const Settings = v.object({ profile: v.unknown(), recipe: v.record(v.string(), v.unknown()) });

/** The models for one language, and its profile. */
export class Pack implements Model {
  readonly kind = "pack";
  readonly language: LanguageProfile;
  readonly textModel: TextModel;
  /** The settings that `build` was given, and the size of its texts. */
  readonly recipe: Record<string, unknown>;

  constructor(language: LanguageProfile, textModel: TextModel, recipe: Record<string, unknown>) {
    this.language = language;
    this.textModel = textModel;
    this.recipe = recipe;
  }

  static load(stored: Stored, load: Loader): Pack {
    const { profile, recipe } = settingsOf(stored, Settings);
    return new Pack(parseProfile(profile), TextModel.load(partOf(stored, "text"), load), recipe);
  }

  store(): Stored {
    const settings = { language: this.language.code, recipe: this.recipe, profile: this.language };
    return { kind: this.kind, settings, parts: { text: this.textModel.store() } };
  }
}
