import { withRoom } from "../../core/arrays.ts";
import { Heap } from "../../core/heap.ts";
import { hashPair } from "../../core/pair-table.ts";
import { APART } from "../alphabet.ts";
import type { Runs } from "../runs.ts";

/** A pair that occurs once says nothing about other text. */
const MIN_COUNT = 2;
const NO_PAIR = 0;

export interface Merge {
  left: number;
  right: number;
  count: number;
}

/**
 * Runs as they are being merged, with the count and the places of every pair of neighbouring pieces.
 *
 * A piece is written in the first and the last cell that it covers, so its neighbours are found by their lengths.
 * All places of a pair arise in one step, the one that makes the younger of its pieces. They are listed then, side by
 * side, and never again: the count can only fall, and a place that has since gone is skipped when it is met.
 */
export class Pairs {
  // By cell.
  private readonly pieces: Int32Array;
  private readonly weights: Float32Array;
  private readonly pairAt: Int32Array;
  // By piece.
  private readonly lengths: Uint8Array;
  private pieceCount: number;
  // By pair. Its places end where the next pair's begin.
  private pairCount = NO_PAIR + 1;
  private lefts = new Int32Array(1024);
  private rights = new Int32Array(1024);
  private counts = new Float64Array(1024);
  private placeEnds = new Int32Array(1024);
  private readonly places: Int32Array;
  /** The cells at which this step has made a pair. */
  private readonly changed: Int32Array;
  /** This step's pairs, by hash. An older pair counts as an empty slot, so the table is never cleared. */
  private readonly recent: Int32Array;
  private readonly queue = new Heap();

  constructor(runs: Runs, maxMerges: number) {
    const cells = runs.symbols.length;
    this.pieces = runs.symbols.slice();
    this.weights = new Float32Array(cells);
    this.pairAt = new Int32Array(cells);
    this.pieceCount = runs.alphabet.size + 1;
    this.lengths = new Uint8Array(this.pieceCount + maxMerges).fill(1);
    // Each merge takes one piece away and makes at most two pairs.
    this.places = new Int32Array(3 * cells);
    this.changed = new Int32Array(cells);
    const mostInOneStep = Math.min(cells, Math.max(this.pieceCount ** 2, 2 * this.lengths.length));
    this.recent = new Int32Array(2 ** (33 - Math.clz32(mostInOneStep)));
    this.index(this.weigh(runs));
  }

  /** Joins the commonest pair, wherever it stands, into the next piece. */
  mergeCommonest(): Merge | undefined {
    const { queue, counts } = this;
    while (queue.size > 0) {
      const queuedCount = queue.topPriority;
      const pair = queue.pop();
      const count = counts[pair];
      if (count === queuedCount) {
        this.index(this.merge(pair));
        return { left: this.lefts[pair], right: this.rights[pair], count };
      }
      if (count >= MIN_COUNT) queue.push(pair, count);
    }
    return undefined;
  }

  private weigh({ size, starts, counts }: Runs): number {
    const { weights, changed } = this;
    let changes = 0;
    for (let run = 0; run < size; run++) {
      const lastCell = starts[run + 1] - 2;
      for (let cell = starts[run]; cell < lastCell; cell++) {
        weights[cell] = counts[run];
        changed[changes++] = cell;
      }
    }
    return changes;
  }

  private merge(pair: number): number {
    const { pieces, weights, pairAt, lengths, counts, places, changed } = this;
    const merged = this.pieceCount++;
    const leftLength = lengths[this.lefts[pair]];
    const length = leftLength + lengths[this.rights[pair]];
    lengths[merged] = length;
    let changes = 0;
    for (let place = this.placeEnds[pair - 1], end = this.placeEnds[pair]; place < end; place++) {
      const cell = places[place];
      if (pairAt[cell] !== pair) continue;
      const weight = weights[cell];
      const previous = pieces[cell - 1];
      if (previous !== APART && previous !== merged) {
        const before = cell - lengths[previous];
        counts[pairAt[before]] -= weight;
        changed[changes++] = before;
      }
      if (pieces[cell + length] !== APART) {
        counts[pairAt[cell + leftLength]] -= weight;
        changed[changes++] = cell;
      }
      pairAt[cell] = NO_PAIR;
      pairAt[cell + leftLength] = NO_PAIR;
      pieces[cell] = merged;
      pieces[cell + length - 1] = merged;
    }
    return changes;
  }

  /** Numbers, counts, lists and queues the pairs at the changed cells. */
  private index(changes: number): void {
    const firstPair = this.pairCount;
    const room = firstPair + Math.min(changes, this.recent.length);
    this.lefts = withRoom(this.lefts, room);
    this.rights = withRoom(this.rights, room);
    this.counts = withRoom(this.counts, room);
    this.placeEnds = withRoom(this.placeEnds, room);
    this.count(changes, firstPair);
    this.enqueue(firstPair);
    this.list(changes);
  }

  /** Leaves the number of each new pair's places in `placeEnds`. */
  private count(changes: number, firstPair: number): void {
    const { pieces, weights, pairAt, lengths, lefts, rights, counts, placeEnds, changed, recent } = this;
    const mask = recent.length - 1;
    const shift = Math.clz32(mask);
    for (let change = 0; change < changes; change++) {
      const cell = changed[change];
      const left = pieces[cell];
      const right = pieces[cell + lengths[left]];
      let slot = hashPair(left, right) >>> shift;
      let pair = recent[slot];
      while (pair >= firstPair && (lefts[pair] !== left || rights[pair] !== right)) {
        slot = (slot + 1) & mask;
        pair = recent[slot];
      }
      if (pair < firstPair) {
        pair = this.pairCount++;
        recent[slot] = pair;
        lefts[pair] = left;
        rights[pair] = right;
      }
      pairAt[cell] = pair;
      counts[pair] += weights[cell];
      placeEnds[pair]++;
    }
  }

  /** Leaves the start of each new pair's places in `placeEnds`, for `list` to advance. */
  private enqueue(firstPair: number): void {
    const { counts, placeEnds, queue, pairCount } = this;
    for (let pair = firstPair, start = placeEnds[firstPair - 1]; pair < pairCount; pair++) {
      const placeCount = placeEnds[pair];
      placeEnds[pair] = start;
      start += placeCount;
      if (counts[pair] >= MIN_COUNT) queue.push(pair, counts[pair]);
    }
  }

  private list(changes: number): void {
    const { pairAt, places, placeEnds, changed } = this;
    for (let change = 0; change < changes; change++) places[placeEnds[pairAt[changed[change]]]++] = changed[change];
  }
}
