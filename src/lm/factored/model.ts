import * as v from "valibot";
import { arrayOf, partOf, type Stored, settingsOf } from "../../core/model.ts";
import { costsBySteps } from "../classes/walk.ts";
import { NgramModel } from "../ngram/model.ts";
import type { UnitModel } from "../unit-model.ts";
import { FactoredStepper, type Node, type Parts, sharesOf } from "./stepper.ts";
import { Table } from "./table.ts";

const Settings = v.looseObject({
  /** How many values each factor has, by name, for those that the graph uses. */
  factors: v.record(v.string(), v.number()),
  /** A line for each node, as `backoffGraph` takes them. */
  graph: v.array(v.string()),
  alone: v.boolean(),
});
type Settings = v.InferOutput<typeof Settings>;

/** Predicts a unit through its factors from those of earlier units, backing off along a graph. See `flow.ts`. */
export class FactoredModel implements UnitModel {
  readonly kind = "factored";
  readonly parts: Parts;
  readonly settings: Settings;
  private shares: Float32Array[] | undefined;

  constructor(parts: Parts, settings: Settings) {
    this.parts = parts;
    this.settings = settings;
  }

  static load(stored: Stored): FactoredModel {
    const settings = settingsOf(stored, Settings);
    const integers = (name: string) => arrayOf(stored, name, Int32Array);
    const nodes = settings.graph.map((_, at): Node => {
      const [target, ...factors] = integers(`node${at}.factors`);
      const lags = integers(`node${at}.lags`);
      return { target, parents: factors.map((factor, place) => ({ factor, lag: lags[place] })) };
    });
    const parts = {
      factors: Object.entries(settings.factors).map(([name, size]) => ({ name, size, ids: integers(`of.${name}`) })),
      nodes,
      tables: nodes.map(({ parents }, at) => Table.load(stored, `node${at}`, parents.length)),
      children: Array.from({ length: nodes.length + 1 }, (_, vertex) => [...integers(`children${vertex}`)]),
      gates: arrayOf(stored, "gates", Float32Array),
      unigrams: arrayOf(stored, "unigrams", Float32Array),
      ngrams: settings.alone ? undefined : NgramModel.load(partOf(stored, "ngrams")),
    };
    return new FactoredModel(parts, settings);
  }

  get unitCount(): number {
    return this.parts.unigrams.length;
  }

  store(): Stored {
    const { factors, nodes, tables, children, gates, unigrams, ngrams } = this.parts;
    const arrays: Stored["arrays"] = { gates, unigrams };
    for (const { name, ids } of factors) arrays[`of.${name}`] = ids;
    for (const [vertex, below] of children.entries()) arrays[`children${vertex}`] = Int32Array.from(below);
    for (const [at, { target, parents }] of nodes.entries()) {
      arrays[`node${at}.factors`] = Int32Array.of(target, ...parents.map(({ factor }) => factor));
      arrays[`node${at}.lags`] = Int32Array.from(parents, ({ lag }) => lag);
      for (const [name, array] of Object.entries(tables[at].arrays())) arrays[`node${at}.${name}`] = array;
    }
    return { kind: this.kind, settings: this.settings, arrays, parts: ngrams && { ngrams: ngrams.store() } };
  }

  stepper(): FactoredStepper {
    this.shares ??= this.parts.factors.map((factor) => sharesOf(factor, this.parts.unigrams));
    return new FactoredStepper(this.parts, this.shares);
  }

  costs(units: Int32Array): Float32Array {
    return costsBySteps(this.stepper(), units);
  }

  distribution(history: readonly number[]): Float64Array {
    const stepper = this.stepper();
    return stepper.distribution(history.reduce((before, unit) => stepper.step(before, unit), stepper.start));
  }
}
