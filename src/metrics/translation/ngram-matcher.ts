import { withRoom } from "../../core/arrays.ts";
import { PairTable } from "../../core/pair-table.ts";

/** For each n-gram, how many more times it may match. Shared, since a tuner holds thousands of matchers. */
let unused = new Int32Array(0);

export const ngramCount = (length: number, order: number): number => Math.max(0, length - order + 1);

/** The n-grams of some references, as a trie. Each matches as often as it occurs in the reference that has it most. */
export class NgramMatcher {
  private readonly order: number;
  private readonly children: PairTable;
  private readonly counts: Int32Array;

  constructor(references: readonly Int32Array[], order: number) {
    const most = order * references.reduce((length, symbols) => length + symbols.length, 0);
    const children = new PairTable(most);
    const counts = new Int32Array(most + 1);
    unused = withRoom(unused, most + 1);
    const seen = unused;
    let nodeCount = 1;
    for (const symbols of references) {
      seen.fill(0, 0, most + 1);
      for (let start = 0; start < symbols.length; start++) {
        const end = Math.min(start + order, symbols.length);
        for (let at = start, node = 0; at < end; at++) {
          node = children.add(node, symbols[at], nodeCount);
          if (node === nodeCount) nodeCount++;
          if (++seen[node] > counts[node]) counts[node]++;
        }
      }
    }
    this.order = order;
    this.children = children;
    this.counts = counts.subarray(0, nodeCount);
  }

  /** Adds the clipped matches of order n to `row[first + n - 1]`. */
  countMatches(symbols: ArrayLike<number>, row: Int32Array, first: number): void {
    const { children, order } = this;
    const left = unused;
    left.set(this.counts);
    for (let start = 0; start < symbols.length; start++) {
      const end = Math.min(start + order, symbols.length);
      for (let at = start, node = 0; at < end; at++) {
        node = children.get(node, symbols[at]);
        if (node === 0) break;
        if (left[node]-- > 0) row[first + at - start]++;
      }
    }
  }
}
