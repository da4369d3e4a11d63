// What both clustering algorithms work on. They seek the classes under which a class bigram model finds the text
// likeliest. With F(n) = n ln n, that is to maximise the sum of F over the counts of class bigrams, less its sum over
// the totals of their rows and of their columns (Kneser and Ney 1993).
import { bucketStarts, sum } from "../../core/arrays.ts";

/** The neighbours of item `i` on one side are those from `starts[i]` up to `starts[i + 1]`. One may come several times. */
export interface Neighbours {
  starts: Int32Array;
  items: Int32Array;
  counts: Int32Array;
  /** For each item, the sum of its counts. */
  totals: Int32Array;
}

/** Bigrams of the items to be clustered. Item 0 is the line's end, which keeps class 0 to itself. */
export interface Bigrams {
  before: Neighbours;
  after: Neighbours;
  /** Every item but the line's end, the commonest first. */
  ranking: Int32Array;
}

export function bigramsFrom(itemCount: number, firsts: Int32Array, seconds: Int32Array, counts: Int32Array): Bigrams {
  const after = neighboursOf(itemCount, firsts, seconds, counts);
  const before = neighboursOf(itemCount, seconds, firsts, counts);
  const totals = after.totals.map((total, item) => total + before.totals[item]);
  const ranking = new Int32Array(itemCount - 1).map((_, at) => at + 1).sort((a, b) => totals[b] - totals[a] || a - b);
  return { before, after, ranking };
}

/** F, for any count that a class can have. */
export function xLogXTable({ after }: Bigrams): Float64Array {
  const table = new Float64Array(sum(after.totals) + 1);
  for (let count = 1; count < table.length; count++) table[count] = count * Math.log(count);
  return table;
}

function neighboursOf(itemCount: number, owners: Int32Array, others: Int32Array, weights: Int32Array): Neighbours {
  const starts = bucketStarts(owners, itemCount);
  const next = starts.slice();
  const items = new Int32Array(owners.length);
  const counts = new Int32Array(owners.length);
  const totals = new Int32Array(itemCount);
  for (let at = 0; at < owners.length; at++) {
    const place = next[owners[at]]++;
    items[place] = others[at];
    counts[place] = weights[at];
    totals[owners[at]] += weights[at];
  }
  return { starts, items, counts, totals };
}

/** One item's neighbours on one side, added up by class. */
export class ClassTally {
  /** The first `size` of `classes` are those with a count. */
  size = 0;
  readonly classes: Int32Array;
  /** By class. */
  readonly counts: Int32Array;
  /** How often the item is its own neighbour, which `counts` leaves out. */
  own = 0;

  constructor(classCount: number) {
    this.classes = new Int32Array(classCount);
    this.counts = new Int32Array(classCount);
  }

  gather({ starts, items, counts: weights }: Neighbours, item: number, classOf: Int32Array): void {
    const { classes, counts } = this;
    for (let at = 0; at < this.size; at++) counts[classes[at]] = 0;
    let size = 0;
    let own = 0;
    for (let at = starts[item], end = starts[item + 1]; at < end; at++) {
      if (items[at] === item) {
        own += weights[at];
        continue;
      }
      const neighbour = classOf[items[at]];
      if (counts[neighbour] === 0) classes[size++] = neighbour;
      counts[neighbour] += weights[at];
    }
    this.size = size;
    this.own = own;
  }
}
