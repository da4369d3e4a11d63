import type { Model } from "../core/model.ts";

/** The id of `<unk>`, which stands for whatever has no unit. Id 0 is LINE_END. */
export const UNKNOWN = 1;

/** A probability for each next unit, given the units before it on its line. */
export interface UnitModel extends Model {
  readonly unitCount: number;
  /** Whether it scores so slowly that even a short text is worth threads, and is worked through in small blocks. */
  readonly isSlow?: boolean;
  /** The cost in bits of each unit in whole lines, each of which is followed by LINE_END. */
  costs(units: Int32Array): Float32Array;
  /** Like `costs`, but each call continues one document, so earlier lines are context. */
  reader?(): (units: Int32Array) => Float32Array;
  /** The probability of every unit after `history`, the start of a line. */
  distribution(history: readonly number[]): Float64Array;
  /** Working memory of the caller's own, to go through lines a unit at a time. */
  stepper(): Stepper;
}

/**
 * Scores one unit after another, for searches whose texts share their beginnings. A state is a number that stands for
 * the units so far. Stepping from it does not change it, and it stays valid until it is released.
 */
export interface Stepper {
  /** Units further back than this many change no cost, or too little to be worth reading. */
  readonly reach: number;
  /** The state at a line's start. It is never released. */
  readonly start: number;
  /** The bits of the unit in the latest `step`. */
  readonly cost: number;
  /** The state after `unit`. */
  step(state: number, unit: number): number;
  /** Lists the units that cost at most `mostBits` after a state, and their bits, in any order. Gives how many. */
  likely(state: number, mostBits: number, units: Int32Array, costs: Float64Array): number;
  /** A number that two states share only if every next unit costs the same after both. */
  identity(state: number): number;
  /** Frees all the states that were made after this one. */
  releaseAfter(state: number): void;
}
