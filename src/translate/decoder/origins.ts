// Where a piece of a translation can come from, and the features that it has wherever it is put.
// An origin is a pair of the phrase table, or the complement of an extra's index.
import { dot, FEATURE, PLAIN_ORIENTATION_COSTS } from "../features.ts";
import type { Recollection } from "../memory.ts";
import {
  COST_ALONE,
  ORIENTATION_COSTS,
  type PhraseTable,
  ROW,
  STEPS,
  STORED_FEATURES,
  TARGET_LENGTH,
} from "../phrases/table.ts";
import type { Atoms } from "../units/atoms.ts";
import { TOKEN_START } from "../units/source.ts";
import { type Fluency, isRareClass } from "./fluency.ts";

/** A translation of a span that is not in the phrase table: a copy, or nothing. */
export interface Extra {
  start: number;
  end: number;
  /** With their marks: as written, and without case. */
  units: string[];
  folded: string[];
  /** Their numbers among the target units, or -1; and what the language model knows them as. */
  ids: Int32Array;
  classes: Int32Array;
  /** By their place in a vector. */
  features: [feature: number, value: number][];
}

export interface Sentence {
  atoms: Atoms;
  /** In the order of their starts, then their ends. Every atom must be the whole of one. */
  extras: Extra[];
}

/** What a search draws on. */
export interface Resources {
  table: PhraseTable;
  fluency: Fluency;
  recollection: Recollection;
  weights: Float64Array;
}

export class Origins {
  sentence!: Sentence;
  private readonly resources: Resources;
  private readonly rowWeights: Float64Array;
  private readonly features: Float64Array;

  constructor(resources: Resources) {
    this.resources = resources;
    this.rowWeights = resources.weights.slice(0, STORED_FEATURES).map((weight, column) => weight * STEPS[column]);
    this.features = new Float64Array(resources.weights.length);
  }

  unitsOf(origin: number): Int32Array {
    return origin < 0 ? this.sentence.extras[~origin].ids : this.resources.table.targetOf(origin);
  }

  /** The cost of an origin's place beside the phrase before it; or, past ORIENTATIONS, of the next one's beside it. */
  orientationCost(origin: number, way: number): number {
    return origin < 0 ? PLAIN_ORIENTATION_COSTS[way] : this.resources.table.valueOf(origin, ORIENTATION_COSTS + way);
  }

  addFeatures(origin: number, start: number, features: Float64Array): void {
    const { table, fluency, recollection } = this.resources;
    const extra = origin < 0 ? this.sentence.extras[~origin] : undefined;
    const units = this.unitsOf(origin);
    features[FEATURE.phrases]++;
    if (!(this.sentence.atoms.flags[start] & TOKEN_START)) features[FEATURE.splits]++;
    features[FEATURE.length] += units.length;
    features[FEATURE.recallableUnits] += units.length * recollection.nearest;
    for (let at = 0; at < units.length; at++) {
      const unit = units[at];
      if (isRareClass(extra ? extra.classes[at] : fluency.classes[unit])) features[FEATURE.rareUnits]++;
      if (unit < 0) continue;
      features[FEATURE.recalledUnits] += recollection.closeness[unit];
      features[FEATURE.topic] += recollection.topicality[unit];
      if (at > 0) features[FEATURE.recalledPairs] += recollection.pairCloseness(units[at - 1], unit);
    }
    if (extra) for (const [feature, value] of extra.features) features[feature] += value;
    else {
      for (let column = 0; column < STORED_FEATURES; column++) features[column] += table.valueOf(origin, column);
      if (units.length === 0) features[FEATURE.omissions]++;
    }
  }

  /** The same features, weighted. Nearly all origins are pairs, which take a shorter way. */
  scoreOf(origin: number, start: number): number {
    const { table, fluency, recollection, weights } = this.resources;
    if (origin < 0) {
      this.addFeatures(origin, start, this.features.fill(0));
      return dot(this.features, weights);
    }
    const { rows, targetText, targetStarts } = table.arrays;
    const { closeness, topicality } = recollection;
    const row = ROW * origin;
    const length = rows[row + TARGET_LENGTH];
    let score = weights[FEATURE.phrases];
    if (!(this.sentence.atoms.flags[start] & TOKEN_START)) score += weights[FEATURE.splits];
    if (length === 0) score += weights[FEATURE.omissions];
    score += length * (weights[FEATURE.length] + weights[FEATURE.recallableUnits] * recollection.nearest);
    for (let column = 0; column < STORED_FEATURES; column++) score += this.rowWeights[column] * rows[row + column];
    for (let first = targetStarts[origin], at = first; at < first + length; at++) {
      const unit = targetText[at];
      if (isRareClass(fluency.classes[unit])) score += weights[FEATURE.rareUnits];
      if (closeness[unit] === 0) continue;
      score += weights[FEATURE.recalledUnits] * closeness[unit] + weights[FEATURE.topic] * topicality[unit];
      if (at > first) score += weights[FEATURE.recalledPairs] * recollection.pairCloseness(targetText[at - 1], unit);
    }
    return score;
  }

  /** The language model's cost of an origin's units, without what comes before them. */
  costAlone(origin: number): number {
    const { table, fluency } = this.resources;
    if (origin >= 0) return table.valueOf(origin, COST_ALONE);
    const { classes } = this.sentence.extras[~origin];
    fluency.read(fluency.nowhere, classes, 0, classes.length);
    return fluency.cost;
  }
}
