import * as v from "valibot";
import { partOf, type Stored, settingsOf } from "../../core/model.ts";
import { LINE_END } from "../../text/scanner.ts";
import { NgramModel } from "../ngram/model.ts";
import type { UnitModel } from "../unit-model.ts";
import { Advisers } from "./advisers.ts";
import { CACHE_REACH } from "./cache-adviser.ts";
import { Network } from "./network.ts";
import { Pass } from "./pass.ts";
import { linked, Repeats } from "./repeats.ts";
import { Scorer } from "./scorer.ts";
import { Shape } from "./shape.ts";
import { NeuralStepper, STREAMS } from "./stepper.ts";
import { loadUnitTable } from "./unit-table.ts";

/** Bits per unit, on the training text since the last point and on the dev text. */
export const CurvePoint = v.object({ step: v.number(), train: v.number(), dev: v.number() });
export type CurvePoint = v.InferOutput<typeof CurvePoint>;

const Settings = v.looseObject({ ...Shape.entries, steps: v.number(), curve: v.array(CurvePoint) });

/** The n-gram models that advise a network, from the parts whose names begin with `prefix`. */
export const loadNgrams = (stored: Stored, { orders }: Shape, prefix = ""): NgramModel[] =>
  orders.map((_, index) => NgramModel.load(partOf(stored, `${prefix}ngrams${index + 1}`)));

/** An LSTM that is advised by n-gram models and a cache, and has learnt what they miss. */
export class NeuralModel implements UnitModel {
  readonly kind = "neural";
  readonly isSlow = true;
  readonly unitCount: number;
  /** How many steps its training took. */
  readonly steps: number;
  readonly curve: readonly CurvePoint[];
  private readonly stored: Stored;
  private readonly ngrams: readonly NgramModel[];
  private readonly network: Network;
  private readonly scorer: Scorer;
  private oneStep: Pass | undefined;
  /** Where `distribution` last went, since a line that is being drawn asks again after each unit. */
  private trail: { stepper: NeuralStepper; units: readonly number[] } | undefined;

  private constructor(stored: Stored) {
    const settings = settingsOf(stored, Settings);
    this.stored = stored;
    this.steps = settings.steps;
    this.curve = settings.curve;
    this.ngrams = loadNgrams(stored, settings);
    this.unitCount = this.ngrams[0].unitCount;
    this.network = new Network(settings, loadUnitTable(stored)).load(stored);
    this.scorer = new Scorer(this.network, this.newAdvisers());
  }

  static load(stored: Stored): NeuralModel {
    return new NeuralModel(stored);
  }

  store(): Stored {
    return this.stored;
  }

  costs(units: Int32Array): Float32Array {
    const text = this.network.shape.cache
      ? linked(units, this.network.table.forms)
      : { units, links: new Int32Array() };
    return this.scorer.costs(text, 0, units.length, false);
  }

  reader(): (units: Int32Array) => Float32Array {
    const text = new Repeats(this.network.table.forms);
    return (units) => {
      if (text.length > 2 * CACHE_REACH) {
        const kept = text.units.slice(text.units.lastIndexOf(LINE_END, text.length - CACHE_REACH - 1) + 1, text.length);
        text.clear();
        text.append(kept);
      }
      text.append(units);
      return this.scorer.costs(text, text.length - units.length, text.length, true);
    };
  }

  stepper(): NeuralStepper {
    this.oneStep ??= new Pass(this.network, STREAMS, 1);
    return new NeuralStepper(this.network.table, this.oneStep, this.newAdvisers());
  }

  distribution(history: readonly number[]): Float64Array {
    const { stepper, units } = this.trail ?? { stepper: this.stepper(), units: [] };
    this.trail = { stepper, units: [...history] };
    // Along one path, a state's number is its count of units.
    let state = stepper.start;
    while (state < history.length && history[state] === units[state]) state++;
    stepper.releaseAfter(state);
    while (state < history.length) state = stepper.step(state, history[state]);
    return new Float64Array(this.unitCount).map((_, unit) => {
      stepper.step(state, unit);
      return 2 ** -stepper.cost;
    });
  }

  private newAdvisers(): Advisers {
    return new Advisers(this.ngrams, this.network.table, this.network.shape.cache);
  }
}
