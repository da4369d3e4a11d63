import { arrayOf, type Stored } from "../../core/model.ts";
import { PackedIntegers } from "../../core/packed.ts";
import { PairTable } from "../../core/pair-table.ts";

/** Nothing costs more than the smallest normal 32-bit float does, so every text has a finite cost. */
const MAX_COST = 126;
const costOf = (probability: number): number => Math.min(MAX_COST, -Math.LOG2E * Math.log(probability));

/** Probabilities or back-offs as costs in bits: one value each, or a code each into a shorter list of values. */
export class CostTable {
  private readonly values: Float32Array;
  private readonly codes: PackedIntegers | undefined;

  private constructor(values: Float32Array, codes?: PackedIntegers) {
    this.values = values;
    this.codes = codes;
  }

  static plain(probabilities: Float32Array): CostTable {
    return new CostTable(costsOf(probabilities));
  }

  /** Exact, and small where few values are distinct, as with back-offs. */
  static coded(probabilities: Float32Array): CostTable {
    const codes = new Int32Array(probabilities.length);
    const distinct = numberValues(probabilities, codes);
    if (distinct.length > probabilities.length / 3) return CostTable.plain(probabilities);
    return new CostTable(costsOf(Float32Array.from(distinct)), PackedIntegers.of(codes, distinct.length - 1));
  }

  /** Rounded to 2^`bits` values, which lie closest where costs are common, and where they are near 0. */
  static quantized(probabilities: Float32Array, bits: number): CostTable {
    if (probabilities.length <= 2 ** bits) return CostTable.plain(probabilities);
    const codes = new Int32Array(probabilities.length);
    const sizes = new Int32Array(CELLS);
    const masses = new Float64Array(CELLS);
    sortIntoCells(probabilities, codes, sizes, masses);
    const { codeOfCell, means } = groupCells(sizes, masses, 2 ** bits);
    recode(codes, codeOfCell);
    return new CostTable(costsOf(means), PackedIntegers.of(codes, means.length - 1));
  }

  static load(stored: Stored, name: string): CostTable {
    const codes = `${name}Codes` in (stored.arrays ?? {}) ? arrayOf(stored, `${name}Codes`, Int32Array) : undefined;
    return new CostTable(arrayOf(stored, name, Float32Array), codes && new PackedIntegers(codes));
  }

  get(index: number): number {
    return this.values[this.codes === undefined ? index : this.codes.get(index)];
  }

  arrays(name: string): Stored["arrays"] {
    return { [name]: this.values, ...(this.codes && { [`${name}Codes`]: this.codes.words }) };
  }
}

const patternsOf = (values: Float32Array) => new Int32Array(values.buffer, values.byteOffset, values.length);

function costsOf(probabilities: Float32Array): Float32Array {
  const costs = new Float32Array(probabilities.length);
  for (let at = 0; at < costs.length; at++) costs[at] = costOf(probabilities[at]);
  return costs;
}

function numberValues(values: Float32Array, codes: Int32Array): number[] {
  const patterns = patternsOf(values);
  const numbers = new PairTable(1024);
  const distinct: number[] = [];
  for (let at = 0, code = 0; at < values.length; at++) {
    if (at === 0 || patterns[at] !== patterns[at - 1]) {
      code = numbers.add(patterns[at], 0, distinct.length + 1) - 1;
      if (code === distinct.length) distinct.push(values[at]);
    }
    codes[at] = code;
  }
  return distinct;
}

/** Values first fall into cells a thousandth wide, by the leading bits of their floats. */
const CELL_SHIFT = 13;
const CELLS = 2 ** (31 - CELL_SHIFT);
const CELL_OF_ONE = 0x3f800000 >> CELL_SHIFT;

function sortIntoCells(probabilities: Float32Array, cells: Int32Array, sizes: Int32Array, masses: Float64Array): void {
  const patterns = patternsOf(probabilities);
  for (let at = 0; at < cells.length; at++) {
    const cell = patterns[at] >> CELL_SHIFT;
    cells[at] = cell;
    sizes[cell]++;
    masses[cell] += probabilities[at];
  }
}

function usedCells(sizes: Int32Array): number[] {
  const used: number[] = [];
  for (let cell = 0; cell < CELLS; cell++) if (sizes[cell] > 0 && cell !== CELL_OF_ONE) used.push(cell);
  return used;
}

/** Values in proportion to the cube root of the density give the least squared error (Panter and Dite 1951). */
function groupCells(sizes: Int32Array, masses: Float64Array, most: number) {
  const used = usedCells(sizes);
  // Errors are measured in the root of the cost, since they matter most in a probability near 1.
  const roots = used
    .map((cell) => costOf(masses[cell] / sizes[cell]))
    .map((cost) => Math.sign(cost) * Math.sqrt(Math.abs(cost)));
  // A cell's share counts the gap before it too, so that outliers are not lumped with their distant neighbours.
  const shares = used.map((cell, at) => (at === 0 ? 0 : Math.cbrt(sizes[cell] * (roots[at] - roots[at - 1]) ** 2)));
  const codeOfCell = new Int32Array(CELLS);
  // Code 0 is exactly no cost: the back-off from a line's end, which must not touch the next line.
  const groups = [{ size: 1, mass: 1 }];
  let unspent = shares.reduce((total, share) => total + share, 0);
  let room = 0;
  used.forEach((cell, at) => {
    const free = most - groups.length;
    if (free > 0 && (at === 0 || shares[at] > room || used.length - at <= free)) {
      groups.push({ size: 0, mass: 0 });
      room = (unspent - shares[at]) / free;
    } else room -= shares[at];
    unspent -= shares[at];
    codeOfCell[cell] = groups.length - 1;
    groups[groups.length - 1].size += sizes[cell];
    groups[groups.length - 1].mass += masses[cell];
  });
  // The mean probability, not the mean cost, so that rounding adds no probability on the whole.
  return { codeOfCell, means: Float32Array.from(groups, ({ size, mass }) => mass / size) };
}

function recode(codes: Int32Array, codeOfCell: Int32Array): void {
  for (let at = 0; at < codes.length; at++) codes[at] = codeOfCell[codes[at]];
}
