import * as v from "valibot";
import { arrayOf, partOf, type Stored, settingsOf } from "../../core/model.ts";
import { NgramModel } from "../ngram/model.ts";
import type { UnitModel } from "../unit-model.ts";
import { ClassStepper, type Member } from "./stepper.ts";
import { costsBySteps } from "./walk.ts";

export const CLUSTERINGS = ["exchange", "brown"] as const;
export const CLASS_FORMS = ["through-class", "direct"] as const;

const Settings = v.looseObject({ members: v.pipe(v.number(), v.integer(), v.minValue(1)), alone: v.boolean() });
type Settings = v.InferOutput<typeof Settings>;

/** N-gram models over classes of units, interpolated. Unless they are `alone`, the first member is over the units. */
export class ClassModel implements UnitModel {
  readonly kind = "class";
  readonly members: readonly Member[];
  /** See `ClassStepper` for the layout. */
  readonly weights: Float64Array;
  readonly settings: Settings;

  constructor(members: readonly Member[], weights: Float64Array, recipe: { alone: boolean }) {
    this.members = members;
    this.weights = weights;
    this.settings = { ...recipe, members: members.length };
  }

  static load(stored: Stored): ClassModel {
    const settings = settingsOf(stored, Settings);
    const members = Array.from({ length: settings.members }, (_, index) => {
      const contexts = arrayOf(stored, `${index}.contexts`, Int32Array);
      return {
        ngrams: NgramModel.load(partOf(stored, `member${index}`)),
        contexts,
        targets: stored.arrays?.[`${index}.targets`] ? arrayOf(stored, `${index}.targets`, Int32Array) : contexts,
        shares: arrayOf(stored, `${index}.shares`, Float32Array),
        names: arrayOf(stored, `${index}.names`, Uint8Array),
      };
    });
    return new ClassModel(members, arrayOf(stored, "weights", Float64Array), settings);
  }

  get unitCount(): number {
    return this.members[0].contexts.length;
  }

  store(): Stored {
    const arrays: Stored["arrays"] = { weights: this.weights };
    const parts: Stored["parts"] = {};
    this.members.forEach(({ ngrams, targets, ...rest }, index) => {
      parts[`member${index}`] = ngrams.store();
      for (const [name, array] of Object.entries(rest)) arrays[`${index}.${name}`] = array;
      if (targets !== rest.contexts) arrays[`${index}.targets`] = targets;
    });
    return { kind: this.kind, settings: this.settings, arrays, parts };
  }

  stepper(): ClassStepper {
    return new ClassStepper(this.members, this.weights, this.settings.alone);
  }

  costs(units: Int32Array): Float32Array {
    return costsBySteps(this.stepper(), units);
  }

  distribution(history: readonly number[]): Float64Array {
    const stepper = this.stepper();
    const state = history.reduce((before, unit) => stepper.step(before, unit), stepper.start);
    const ofTargets = this.members.map(({ ngrams, contexts }) =>
      ngrams.distribution(history.map((unit) => contexts[unit])),
    );
    return stepper.mixAll(state, ofTargets);
  }
}
