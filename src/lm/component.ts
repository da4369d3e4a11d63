import * as v from "valibot";
import { arrayOf, type Loader, type Model, partOf, type Stored, settingsOf } from "../core/model.ts";
import { Vocabulary } from "../core/vocabulary.ts";
import type { Segmenter } from "../segment/segmenter.ts";
import { MARK_STYLES } from "./marks.ts";
import { UnitCoder } from "./unit-coder.ts";
import type { UnitModel } from "./unit-model.ts";

const Settings = v.object({ unit: v.string(), marks: v.optional(v.picklist([...MARK_STYLES, "none"])) });

/** A probability for each next token, through one kind of unit. A text model is one of these, or a mixture. */
export class Component implements Model {
  readonly kind = "component";
  /** The unit's name for people, such as "unigram 500". */
  readonly unit: string;
  readonly coder: UnitCoder;
  readonly unitModel: UnitModel;
  /** Where each token is a unit: a model of characters, whose lines are tokens, to spell the unknown ones. */
  readonly speller: Component | undefined;

  constructor(unit: string, coder: UnitCoder, unitModel: UnitModel, speller?: Component) {
    this.unit = unit;
    this.coder = coder;
    this.unitModel = unitModel;
    this.speller = speller;
  }

  static load(stored: Stored, load: Loader): Component {
    const { unit, marks } = settingsOf(stored, Settings);
    const cutting = marks && { marks, segmenter: load(partOf(stored, "segmenter")) as Segmenter };
    const openingBits = stored.arrays?.openingBits && arrayOf(stored, "openingBits", Float32Array);
    const coder = new UnitCoder(Vocabulary.fromBytes(arrayOf(stored, "units", Uint8Array)), cutting, openingBits);
    const speller = cutting ? undefined : Component.load(partOf(stored, "speller"), load);
    return new Component(unit, coder, load(partOf(stored, "model")) as UnitModel, speller);
  }

  store(): Stored {
    const { cutting, units, openingBits } = this.coder;
    return {
      kind: this.kind,
      settings: { unit: this.unit, marks: cutting?.marks },
      arrays: { units: units.toBytes(), ...(openingBits && { openingBits }) },
      parts: {
        model: this.unitModel.store(),
        ...(cutting && { segmenter: cutting.segmenter.store() }),
        ...(this.speller && { speller: this.speller.store() }),
      },
    };
  }
}
