import { arrayOf, type Stored } from "../../core/model.ts";

/** What a network knows of each unit, as plain arrays. */
export interface UnitTable {
  /**
   * Each unit's output. A common unit has one to itself. The others share `RARE`, and the n-gram model divides its
   * probability among them.
   */
  outputs: Int32Array;
  /** For each unit, the same number of further rows of the embedding table, which are added to its output's, or -1. */
  factors: Int32Array;
  /** For each unit, a number that it shares with those that differ only in case. It is negative if the unit ends a word. */
  forms: Int32Array;
}

export const RARE = 1;

export const loadUnitTable = (stored: Stored): UnitTable => ({
  outputs: arrayOf(stored, "outputs", Int32Array),
  factors: arrayOf(stored, "factors", Int32Array),
  forms: arrayOf(stored, "forms", Int32Array),
});
