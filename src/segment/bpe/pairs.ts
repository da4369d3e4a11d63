import { withRoom } from "../../core/arrays.ts";
import { Heap } from "../../core/heap.ts";
import { hashPair } from "../../core/pair-table.ts";
import { APART } from "../alphabet.ts";
import type { Runs } from "../runs.ts";

/** A pair that occurs once says nothing about other text. */
const MIN_COUNT = 2;
/** A cell is a piece and its run's count, side by side so that one read from memory brings both. */
const CELL = 2;
const WEIGHT = 1;

export interface Merge {
  left: number;
  right: number;
  count: number;
}

/**
 * Runs as they are being merged, with the places of every pair of neighbouring pieces.
 *
 * There is a cell for each character. A piece is written in the first and the last cell that it covers, so its
 * neighbours are found by their lengths. All places of a pair arise in one step, the one that makes the younger of its
 * pieces. From then on its count can only fall, so it is left stale until the pair reaches the head of the queue.
 */
export class Pairs {
  private readonly pieces: Int32Array;
  private readonly weights: Float32Array;
  /** By piece, its length times CELL. */
  private readonly spans: Uint8Array;
  private pieceCount: number;
  // By pair, numbered from 1.
  private pairCount = 1;
  private lefts = new Int32Array(1024);
  private rights = new Int32Array(1024);
  private counts = new Float64Array(1024);
  private firstPlaces = new Int32Array(1024);
  private placeCounts = new Int32Array(1024);
  private readonly places: Int32Array;
  private placesUsed = 0;
  /** The cells at which this step has made a pair, and those pairs. */
  private readonly changedCells: Int32Array;
  private readonly changedPairs: Int32Array;
  /** This step's pairs, by hash. An older pair counts as an empty slot, so the table is never cleared. */
  private readonly recent: Int32Array;
  private readonly queue = new Heap();

  constructor(runs: Runs, maxMerges: number) {
    const cells = runs.symbols.length;
    this.pieces = new Int32Array(CELL * cells);
    this.weights = new Float32Array(this.pieces.buffer);
    this.pieceCount = runs.alphabet.size + 1;
    this.spans = new Uint8Array(this.pieceCount + maxMerges).fill(CELL);
    // Each merging takes one piece away and makes at most two pairs.
    this.places = new Int32Array(3 * cells);
    this.changedCells = new Int32Array(cells);
    this.changedPairs = new Int32Array(cells);
    const mostInOneStep = Math.min(cells, Math.max(this.pieceCount ** 2, 2 * this.spans.length));
    this.recent = new Int32Array(2 ** (33 - Math.clz32(mostInOneStep)));
    let changes = 0;
    for (let run = 0; run < runs.size; run++) changes = this.layOut(runs, run, changes);
    this.index(changes);
  }

  /** Joins the commonest pair, wherever it stands, into the next piece. */
  mergeCommonest(): Merge | undefined {
    const { queue } = this;
    while (queue.size > 0) {
      const pair = queue.pop();
      const count = this.recount(pair);
      if (count < MIN_COUNT) continue;
      if (queue.size > 0 && count < queue.topPriority) queue.push(pair, count);
      else {
        this.index(this.merge(pair));
        return { left: this.lefts[pair], right: this.rights[pair], count };
      }
    }
    return undefined;
  }

  private layOut({ symbols, starts, counts }: Runs, run: number, changes: number): number {
    const { pieces, weights, changedCells } = this;
    const count = counts[run];
    let next = changes;
    for (let at = starts[run]; symbols[at] !== APART; at++) {
      pieces[CELL * at] = symbols[at];
      weights[CELL * at + WEIGHT] = count;
      changedCells[next++] = CELL * at;
    }
    return next - 1;
  }

  /** Drops the places that have gone. It does so without branching, which lets the reads from memory overlap. */
  private recount(pair: number): number {
    const { pieces, weights, places } = this;
    const left = this.lefts[pair];
    const right = this.rights[pair];
    const span = this.spans[left];
    const first = this.firstPlaces[pair];
    let kept = first;
    let count = 0;
    for (let place = first, end = first + this.placeCounts[pair]; place < end; place++) {
      const cell = places[place];
      const stands = (((pieces[cell] ^ left) | (pieces[cell + span] ^ right)) - 1) >>> 31;
      places[kept] = cell;
      kept += stands;
      count += stands * weights[cell + WEIGHT];
    }
    this.placeCounts[pair] = kept - first;
    return count;
  }

  private merge(pair: number): number {
    const { pieces, spans, places, changedCells } = this;
    const merged = this.pieceCount++;
    const leftSpan = spans[this.lefts[pair]];
    const span = leftSpan + spans[this.rights[pair]];
    spans[merged] = span;
    let changes = 0;
    for (let place = this.firstPlaces[pair], end = place + this.placeCounts[pair]; place < end; place++) {
      const cell = places[place];
      // In "aaa", the first pair has taken half of the second.
      if (pieces[cell] === merged) continue;
      const previous = pieces[cell - CELL];
      if (previous !== APART && previous !== merged) changedCells[changes++] = cell - spans[previous];
      if (pieces[cell + span] !== APART) changedCells[changes++] = cell;
      pieces[cell] = merged;
      pieces[cell + leftSpan] = merged;
      pieces[cell + span - CELL] = merged;
    }
    return changes;
  }

  /** Numbers, counts, queues and lists the pairs at the changed cells. */
  private index(changes: number): void {
    const firstPair = this.pairCount;
    const room = firstPair + Math.min(changes, this.recent.length);
    if (room > this.lefts.length) {
      this.lefts = withRoom(this.lefts, room);
      this.rights = withRoom(this.rights, room);
      this.counts = withRoom(this.counts, room);
      this.firstPlaces = withRoom(this.firstPlaces, room);
      this.placeCounts = withRoom(this.placeCounts, room);
    }
    this.count(changes, firstPair);
    this.enqueue(firstPair);
    this.list(changes);
  }

  private count(changes: number, firstPair: number): void {
    const { pieces, weights, spans, lefts, rights, counts, placeCounts, changedCells, changedPairs, recent } = this;
    const mask = recent.length - 1;
    const shift = Math.clz32(mask);
    for (let change = 0; change < changes; change++) {
      const cell = changedCells[change];
      const left = pieces[cell];
      const right = pieces[cell + spans[left]];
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
      changedPairs[change] = pair;
      counts[pair] += weights[cell + WEIGHT];
      placeCounts[pair]++;
    }
  }

  /** Leaves the end of each new pair's places in `firstPlaces`, for `list` to work back from. */
  private enqueue(firstPair: number): void {
    const { counts, firstPlaces, placeCounts, queue, pairCount } = this;
    for (let pair = firstPair; pair < pairCount; pair++) {
      this.placesUsed += placeCounts[pair];
      firstPlaces[pair] = this.placesUsed;
      if (counts[pair] >= MIN_COUNT) queue.push(pair, counts[pair]);
    }
  }

  private list(changes: number): void {
    const { places, firstPlaces, changedCells, changedPairs } = this;
    for (let change = changes - 1; change >= 0; change--) {
      places[--firstPlaces[changedPairs[change]]] = changedCells[change];
    }
  }
}
