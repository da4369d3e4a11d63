import * as v from "valibot";
import { type Stored, settingsOf } from "../../core/model.ts";
import { LINE_END } from "../../text/scanner.ts";
import type { UnitModel } from "../unit-model.ts";
import { MAX_ORDER, type WeightedLevel } from "./levels.ts";
import { PackedLevel } from "./packed-level.ts";

const Settings = v.looseObject({
  /** How many there are of each order. */
  ngrams: v.pipe(v.array(v.number()), v.minLength(1), v.maxLength(MAX_ORDER)),
});
type Settings = v.InferOutput<typeof Settings>;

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

  /**
   * Works an order at a time rather than a unit at a time: no look-up then waits for the one before it, so their trips
   * to memory overlap. `hits[n - 1]` grows by the number of units that end a known n-gram.
   */
  costs(units: Int32Array, hits?: number[]): Float32Array {
    const costs = new Float32Array(units.length);
    const ends = new Int32Array(units.length + 1);
    const ngrams = new Int32Array(units.length + 1);
    let matches = matchUnigrams(this.levels[0], units, ends, ngrams, costs);
    if (hits) hits[0] += units.length;
    for (let depth = 1; depth < this.levels.length; depth++) {
      matches = extendMatches(this.levels[depth], units, ends, ngrams, matches, costs);
      if (hits) hits[depth] += matches;
    }
    return costs;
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

// A match is an n-gram found in the text, with the position just past it. They are listed in the text's order.

function matchUnigrams(
  level: PackedLevel,
  units: Int32Array,
  ends: Int32Array,
  ngrams: Int32Array,
  costs: Float32Array,
) {
  ngrams[0] = LINE_END;
  for (let at = 0; at < units.length; at++) {
    ends[at + 1] = at + 1;
    ngrams[at + 1] = units[at];
    costs[at] = level.costs.get(units[at]);
  }
  return units.length + 1;
}

/** Tries to lengthen each match by the unit after it, and keeps those that can be. Gives how many are left. */
function extendMatches(
  level: PackedLevel,
  units: Int32Array,
  ends: Int32Array,
  ngrams: Int32Array,
  count: number,
  costs: Float32Array,
) {
  let kept = 0;
  for (let match = 0; match < count; match++) {
    const at = ends[match];
    if (at === units.length) break;
    const context = ngrams[match];
    // An n-gram can only be known if its suffix is, and that would be the next match.
    const found = match + 1 < count && ends[match + 1] === at + 1 ? level.find(context, units[at]) : -1;
    if (found < 0) costs[at] += level.backoffs.get(context);
    else {
      costs[at] = level.costs.get(found);
      ends[kept] = at + 1;
      ngrams[kept++] = found;
    }
  }
  return kept;
}
