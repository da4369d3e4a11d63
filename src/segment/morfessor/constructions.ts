import { withRoom } from "../../core/arrays.ts";
import { nLogN, Tally } from "./cost.ts";
import type { Substrings } from "./substrings.ts";

/** A construction is where its spelling begins and ends, the two that it is split into, and whether it may be. */
const WIDTH = 5;
const END = 1;
const LEFT = 2;
const RIGHT = 3;
const FIXED = 4;

/**
 * The words and their parts, numbered from 1. Each is a morph or is split in two, and in the same way wherever it
 * occurs. Its count includes its uses inside others; at 0 it is out of use, and forgets its split.
 */
export class Constructions {
  readonly tally: Tally;
  size = 0;
  private readonly substrings: Substrings;
  private fields: Int32Array;
  private counts: Float64Array;

  constructor(substrings: Substrings) {
    this.substrings = substrings;
    this.tally = new Tally(substrings.alphabet.size);
    this.counts = new Float64Array(4 * substrings.starts.length);
    this.fields = new Int32Array(WIDTH * this.counts.length);
  }

  /** The construction that is spelled as this stretch is. It is made if there is none. */
  at(start: number, end: number): number {
    const construction = this.substrings.add(start, end, this.size + 1);
    if (construction <= this.size) return construction;
    this.counts = withRoom(this.counts, ++this.size + 1);
    this.fields = withRoom(this.fields, WIDTH * this.counts.length);
    this.fields[WIDTH * construction] = start;
    this.fields[WIDTH * construction + END] = end;
    return construction;
  }

  /** The same if it is in use, or else 0. */
  usedAt(start: number, end: number): number {
    const construction = this.substrings.get(start, end);
    return this.counts[construction] > 0 ? construction : 0;
  }

  countOf(construction: number): number {
    return this.counts[construction];
  }

  isMorph(construction: number): boolean {
    return this.counts[construction] > 0 && this.fields[WIDTH * construction + LEFT] === 0;
  }

  isFixed(construction: number): boolean {
    return this.fields[WIDTH * construction + FIXED] !== 0;
  }

  startOf(construction: number): number {
    return this.fields[WIDTH * construction];
  }

  endOf(construction: number): number {
    return this.fields[WIDTH * construction + END];
  }

  inUse(): Int32Array {
    const used = new Int32Array(this.size);
    let length = 0;
    for (let construction = 1; construction <= this.size; construction++) {
      if (this.counts[construction] > 0) used[length++] = construction;
    }
    return used.subarray(0, length);
  }

  /** Changes the count of a construction and of all its parts. */
  add(construction: number, change: number): void {
    const { fields, counts, tally } = this;
    const row = WIDTH * construction;
    const before = counts[construction];
    const after = before + change;
    counts[construction] = after;
    const left = fields[row + LEFT];
    if (left !== 0) {
      if (after === 0) fields[row + LEFT] = 0;
      this.add(left, change);
      this.add(fields[row + RIGHT], change);
      return;
    }
    tally.tokens += change;
    tally.tokenSum += nLogN(after) - nLogN(before);
    if (before === 0 || after === 0)
      tally.spell(this.substrings.symbols, fields[row], fields[row + END], after ? 1 : -1);
  }

  /** Takes a construction out of use, and gives the count that it had. */
  remove(construction: number): number {
    const count = this.counts[construction];
    if (count > 0) this.add(construction, -count);
    return count;
  }

  /** Splits a construction that is out of use. */
  split(construction: number, left: number, right: number): void {
    this.fields[WIDTH * construction + LEFT] = left;
    this.fields[WIDTH * construction + RIGHT] = right;
  }

  /** Makes a construction a morph for good, and raises its count. */
  fix(construction: number, change: number): void {
    this.add(construction, this.remove(construction) + change);
    this.fields[WIDTH * construction + FIXED] = 1;
  }
}
