// Counts the table of any node.
import { bucketStarts } from "../../core/arrays.ts";
import { PackedIntegers, PackedOffsets } from "../../core/packed.ts";
import { hashPair, PairTable } from "../../core/pair-table.ts";
import { LINE_END } from "../../text/scanner.ts";
import { mapped } from "../classes/members.ts";
import { closedFormDiscounts, FALLBACK_DISCOUNTS } from "../ngram/discounts.ts";
import { unigramLevel } from "../ngram/levels.ts";
import { bucketOf } from "./flow.ts";
import { reachOf, WORD } from "./graph.ts";
import type { Factor, Node } from "./stepper.ts";
import { Table } from "./table.ts";

/** Whole lines of units, seen as windows. A window is a row across columns: column `lag` has the unit so far back. */
export class Windows {
  private readonly columns: Int32Array[];
  /** By reach: a number for each window that equal ones share, and the columns with each such window once. */
  private readonly kinds: { numbers: Int32Array; columns: Int32Array[] }[];

  constructor(text: Int32Array) {
    this.columns = [text];
    this.kinds = [{ numbers: text, columns: [] }];
  }

  all(reach: number): Int32Array[] {
    const { columns } = this;
    for (let lag = columns.length; lag <= reach; lag++) {
      const nearer = columns[lag - 1];
      columns.push(nearer.map((_, at) => (at === 0 || columns[0][at - 1] === LINE_END ? LINE_END : nearer[at - 1])));
    }
    return columns;
  }

  distinct(reach: number): Int32Array[] {
    const columns = this.all(reach);
    for (let lag = this.kinds.length; lag <= reach; lag++) {
      const table = new PairTable(columns[0].length);
      const firsts = new Int32Array(columns[0].length);
      let count = 0;
      const numbers = this.kinds[lag - 1].numbers.map((shorter, at) => {
        const number = table.add(shorter, columns[lag][at], count + 1);
        if (number > count) firsts[count++] = at;
        return number;
      });
      const once = columns.slice(0, lag + 1).map((column) => mapped(firsts.subarray(0, count), column));
      this.kinds.push({ numbers, columns: once });
    }
    return this.kinds[reach].columns;
  }
}

/**
 * A node that sees less than whole units is there for windows that are new. So, in Kneser-Ney's way, it counts each
 * different window once. A context of several parents that is counted under `leastCount` times is left out. So are
 * most contexts that the text `onlyFor` lacks: such a table serves that text alone, and is quicker to count.
 */
export function countTable(
  node: Node,
  factors: readonly Factor[],
  windows: Windows,
  leastCount: number,
  onlyFor?: Windows,
): Table {
  const { target, parents } = node;
  const reach = reachOf(node);
  const isNgram = target === WORD && parents.filter(({ factor }) => factor === WORD).length === reach;
  const columns = isNgram ? windows.all(reach) : windows.distinct(reach);
  const path = [...parents, { factor: target, lag: 0 }];
  const sizes = path.map(({ factor }) => factors[factor].size);
  const keysOf = (units: Int32Array[]) => path.map(({ factor, lag }) => mapped(units[lag], factors[factor].ids));
  const keys = sortRows(onlyFor ? withContextsOf(keysOf(onlyFor.all(reach)), keysOf(columns)) : keysOf(columns), sizes);
  const { starts, values, counts } = trieOf(keys, parents.length > 1 ? leastCount : 1);
  const levels = values.map((level, depth) => ({
    starts: PackedOffsets.of(starts[depth]),
    values: PackedIntegers.of(level, sizes[depth] - 1),
  }));
  return new Table(levels, estimate(starts[parents.length], counts));
}

const FILTER_BITS = 20;

function slotOf(keys: Int32Array[], row: number): number {
  let hash = 0;
  for (let depth = 0; depth < keys.length - 1; depth++) hash = hashPair(hash, keys[depth][row]);
  return hash >>> (32 - FILTER_BITS);
}

/** Keeps, in place, the rows whose context has the hash of a wanted one. */
function withContextsOf(wanted: Int32Array[], keys: Int32Array[]): Int32Array[] {
  const filter = new Uint8Array(2 ** FILTER_BITS);
  for (let row = 0; row < wanted[0].length; row++) filter[slotOf(wanted, row)] = 1;
  let count = 0;
  for (let row = 0; row < keys[0].length; row++) {
    for (let depth = 0; depth < keys.length; depth++) keys[depth][count] = keys[depth][row];
    count += filter[slotOf(keys, row)];
  }
  return keys.map((column) => column.subarray(0, count));
}

/** Sorts rows by their first column, then their second, and so on. */
function sortRows(columns: Int32Array[], sizes: readonly number[]): Int32Array[] {
  let sorted = columns;
  let spare: Int32Array[] = columns.map(({ length }) => new Int32Array(length));
  const places = new Int32Array(columns[0].length);
  for (let depth = columns.length - 1; depth >= 0; depth--) {
    placeByKey(sorted[depth], sizes[depth], places);
    for (const [at, column] of sorted.entries()) scatter(column, places, spare[at]);
    [sorted, spare] = [spare, sorted];
  }
  return sorted;
}

function placeByKey(keys: Int32Array, size: number, places: Int32Array): void {
  const next = bucketStarts(keys, size);
  for (let row = 0; row < keys.length; row++) places[row] = next[keys[row]]++;
}

function scatter(from: Int32Array, places: Int32Array, to: Int32Array): void {
  for (let row = 0; row < from.length; row++) to[places[row]] = from[row];
}

/** The first column in which two rows differ, or the number of columns. */
function firstDifference(keys: Int32Array[], a: number, b: number): number {
  let depth = 0;
  while (depth < keys.length && keys[depth][a] === keys[depth][b]) depth++;
  return depth;
}

function trieOf(keys: Int32Array[], leastCount: number) {
  const last = keys.length - 1;
  const rows = keys[0].length;
  const starts = keys.map((_, depth) => new Int32Array(depth === 0 ? 2 : rows + 1));
  const values = keys.map(() => new Int32Array(rows));
  const counts = new Int32Array(rows);
  const used = new Int32Array(keys.length);
  for (let row = 0, before = -1; row < rows; row++) {
    const first = before < 0 ? 0 : firstDifference(keys, row, before);
    const needed = row + leastCount - 1;
    if (first < last && (needed >= rows || firstDifference(keys, row, needed) < last)) continue;
    for (let depth = first; depth <= last; depth++) {
      if (depth < last) starts[depth + 1][used[depth]] = used[depth + 1];
      values[depth][used[depth]++] = keys[depth][row];
    }
    counts[used[last] - 1]++;
    before = row;
  }
  return {
    starts: starts.map((level, depth) => {
      const above = depth === 0 ? 1 : used[depth - 1];
      level[above] = used[depth];
      return level.subarray(0, above + 1);
    }),
    values: values.map((level, depth) => level.subarray(0, used[depth])),
    counts: counts.subarray(0, used[last]),
  };
}

function estimate(starts: Int32Array, counts: Int32Array): Table["estimates"] {
  const { amounts } = closedFormDiscounts({ ...unigramLevel(0), counts, adjusted: counts }) ?? FALLBACK_DISCOUNTS;
  // The closed form takes a whole count of 1 where none is 2, and a context must keep something.
  const discounts = amounts.slice(0, 4).map((amount, count) => Math.min(amount, 0.95 * count));
  const totals = new Float32Array(starts.length - 1);
  const buckets = new Uint8Array(totals.length);
  let largest = 0;
  for (let context = 0; context < totals.length; context++) {
    let total = 0;
    let taken = 0;
    for (let entry = starts[context]; entry < starts[context + 1]; entry++) {
      total += counts[entry];
      taken += discounts[Math.min(3, counts[entry])];
      largest = Math.max(largest, counts[entry]);
    }
    totals[context] = total - taken;
    buckets[context] = bucketOf((32 - Math.clz32(total)) >> 1, Math.log2(total / taken));
  }
  return { counts: PackedIntegers.of(counts, largest), discounts, totals, buckets };
}
