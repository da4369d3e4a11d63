import type { Model } from "../core/model.ts";

/** The id of `<unk>`, which stands for whatever has no unit. Id 0 is LINE_END. */
export const UNKNOWN = 1;

/** A probability for each next unit, given the units before it on its line. */
export interface UnitModel extends Model {
  readonly unitCount: number;
  /** The cost in bits of each unit in whole lines, each of which is followed by LINE_END. */
  costs(units: Int32Array): Float32Array;
  /** The probability of every unit after `history`, the start of a line. */
  distribution(history: readonly number[]): Float64Array;
}
