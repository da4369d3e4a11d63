import { IzwiError } from "../../core/errors.ts";
import { arrayOf, type Stored } from "../../core/model.ts";
import { MAX_PACKED_LENGTH, PackedIntegers, PackedOffsets } from "../../core/packed.ts";
import { CostTable } from "./cost-table.ts";
import type { WeightedLevel } from "./levels.ts";

/**
 * Interpolated back-offs have few common values, and need fewer bits than probabilities for the same error. Katz's run
 * far above 1, and need more.
 */
const backoffBits = (backoffs: Float32Array, bits: number) =>
  backoffs.some((backoff) => backoff > 2) ? bits + 2 : bits - 2;

/** A WeightedLevel as it is stored and queried: in as few bits as will do, with costs for probabilities. */
export class PackedLevel {
  readonly units: PackedIntegers;
  readonly starts: PackedOffsets;
  readonly costs: CostTable;
  readonly backoffs: CostTable;

  private constructor(units: PackedIntegers, starts: PackedOffsets, costs: CostTable, backoffs: CostTable) {
    this.units = units;
    this.starts = starts;
    this.costs = costs;
    this.backoffs = backoffs;
  }

  static of({ units, starts, probabilities, backoffs }: WeightedLevel, unitCount: number, bits?: number): PackedLevel {
    if (units.length > MAX_PACKED_LENGTH) {
      throw new IzwiError(`one order has over ${MAX_PACKED_LENGTH} n-grams; use a lower order, or prune`);
    }
    return new PackedLevel(
      PackedIntegers.of(units, unitCount - 1),
      PackedOffsets.of(starts),
      bits ? CostTable.quantized(probabilities, bits) : CostTable.plain(probabilities),
      bits ? CostTable.quantized(backoffs, backoffBits(backoffs, bits)) : CostTable.coded(backoffs),
    );
  }

  static load(stored: Stored, order: number): PackedLevel {
    const words = (name: string) => arrayOf(stored, `${order}.${name}`, Int32Array);
    return new PackedLevel(
      new PackedIntegers(words("units")),
      new PackedOffsets(words("startBlocks"), words("starts")),
      CostTable.load(stored, `${order}.costs`),
      CostTable.load(stored, `${order}.backoffs`),
    );
  }

  /** The n-gram that continues `context` with `unit`, or -1. */
  find(context: number, unit: number): number {
    const { units, starts } = this;
    for (let low = starts.get(context), high = starts.get(context + 1); low < high; ) {
      const middle = (low + high) >>> 1;
      const found = units.get(middle);
      if (found === unit) return middle;
      if (found < unit) low = middle + 1;
      else high = middle;
    }
    return -1;
  }

  arrays(order: number): Stored["arrays"] {
    return {
      [`${order}.units`]: this.units.words,
      [`${order}.startBlocks`]: this.starts.blocks,
      [`${order}.starts`]: this.starts.words,
      ...this.costs.arrays(`${order}.costs`),
      ...this.backoffs.arrays(`${order}.backoffs`),
    };
  }
}
