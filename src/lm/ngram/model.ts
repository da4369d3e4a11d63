import * as v from "valibot";
import { type Stored, settingsOf } from "../../core/model.ts";
import { LINE_END } from "../../text/scanner.ts";
import type { UnitModel } from "../unit-model.ts";
import { MAX_ORDER, type WeightedLevel } from "./levels.ts";
import { Matcher } from "./matcher.ts";
import { PackedLevel } from "./packed-level.ts";
import { NgramStepper } from "./stepper.ts";

const Settings = v.looseObject({
  /** How many there are of each order. */
  ngrams: v.pipe(v.array(v.number()), v.minLength(1), v.maxLength(MAX_ORDER)),
});
type Settings = v.InferOutput<typeof Settings>;

/** Only working memory, so one serves every model. */
const matcher = new Matcher();

/** A back-off n-gram model. Every smoother, and any ARPA file, comes to this form. */
export class NgramModel implements UnitModel {
  readonly kind = "ngram";
  readonly levels: readonly PackedLevel[];
  private readonly settings: Settings;

  private constructor(levels: PackedLevel[], settings: Settings) {
    this.levels = levels;
    this.settings = settings;
  }

  /** `recipe` records how the levels were made. Its `quantize` is the bits for each probability, if they are rounded. */
  static of(levels: WeightedLevel[], recipe: { quantize?: number; [setting: string]: unknown }): NgramModel {
    const ngrams = levels.map(({ units }) => units.length);
    const packed = levels.map((level, depth) =>
      PackedLevel.of(level, ngrams[0], depth > 0 ? recipe.quantize : undefined),
    );
    return new NgramModel(packed, { ngrams, ...recipe });
  }

  static load(stored: Stored): NgramModel {
    const settings = settingsOf(stored, Settings);
    return new NgramModel(
      settings.ngrams.map((_, depth) => PackedLevel.load(stored, depth + 1)),
      settings,
    );
  }

  get ngrams(): readonly number[] {
    return this.settings.ngrams;
  }

  get unitCount(): number {
    return this.ngrams[0];
  }

  store(): Stored {
    const arrays = Object.assign({}, ...this.levels.map((level, depth) => level.arrays(depth + 1)));
    return { kind: this.kind, settings: this.settings, arrays };
  }

  /** `hits[n - 1]`, if given, grows by the number of units that end a known n-gram. */
  costs(units: Int32Array, hits?: number[]): Float32Array {
    return matcher.costs(this.levels, this.unitCount, units, hits);
  }

  stepper(): NgramStepper {
    return new NgramStepper(this.levels);
  }

  distribution(history: readonly number[]): Float64Array {
    const line = [LINE_END, ...history];
    const probabilities = new Float64Array(this.unitCount);
    for (let depth = 0; depth < Math.min(this.levels.length, line.length + 1); depth++) {
      let context = 0;
      for (let at = 0; at < depth && context >= 0; at++)
        context = this.levels[at].find(context, line[line.length - depth + at]);
      if (context < 0) break;
      const { units, starts, costs, backoffs } = this.levels[depth];
      const backoff = 2 ** -backoffs.get(context);
      for (let unit = 0; unit < probabilities.length; unit++) probabilities[unit] *= backoff;
      for (let ngram = starts.get(context); ngram < starts.get(context + 1); ngram++) {
        probabilities[units.get(ngram)] = 2 ** -costs.get(ngram);
      }
    }
    return probabilities;
  }
}
