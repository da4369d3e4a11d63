import { withRoom } from "../../core/arrays.ts";
import type { Side } from "./bitext.ts";
import { type Cells, nearness, placeOf } from "./candidates.ts";
import { forwardBackward, JUMPS, Jumps, Trellis } from "./hmm.ts";
import { T } from "./tune.ts";

export const MODELS = ["ibm1", "hmm"] as const;
export type AlignmentModel = (typeof MODELS)[number];

/** The model by which each token of the `emitted` side links to at most one of the `given` side. */
export class Direction {
  readonly given: Side;
  readonly emitted: Side;
  readonly givenAt: Uint16Array;
  readonly emittedAt: Uint16Array;
  readonly cells: Cells;
  readonly counts: Float32Array;
  readonly totals: Float64Array;
  readonly shares: Float32Array;
  posteriors = new Float64Array(0);
  private slots = new Int32Array(0);
  private readonly trellis = new Trellis();
  private readonly jumps = new Jumps(1);
  private readonly near = nearness();

  constructor(
    given: Side,
    emitted: Side,
    givenAt: Uint16Array,
    emittedAt: Uint16Array,
    cells: Cells,
    entries: number,
    shares: Float32Array,
  ) {
    this.given = given;
    this.emitted = emitted;
    this.givenAt = givenAt;
    this.emittedAt = emittedAt;
    this.cells = cells;
    this.counts = new Float32Array(entries);
    this.totals = new Float64Array(given.words.length);
    this.shares = shares.slice();
    for (let pair = 0; pair + 1 < cells.starts.length; pair++)
      this.count(pair, cells.starts[pair], cells.starts[pair + 1], 1);
  }

  count(pair: number, first: number, end: number, sign: number): void {
    const { counts, totals, shares, givenAt } = this;
    const { entries } = this.cells;
    const { ids } = this.given;
    const start = this.given.starts[pair];
    for (let cell = first; cell < end; cell++) {
      counts[entries[cell]] += sign * shares[cell];
      totals[ids[start + givenAt[cell]]] += sign * shares[cell];
    }
  }

  infer(pair: number, first: number, end: number, model: AlignmentModel): void {
    const { trellis, given, emitted, givenAt, emittedAt, counts, totals, shares } = this;
    const { entries } = this.cells;
    const givenStart = given.starts[pair];
    const emittedStart = emitted.starts[pair];
    const columns = emitted.starts[pair + 1] - emittedStart;
    trellis.columns = columns;
    const positions = given.starts[pair + 1] - givenStart;
    trellis.positions = positions;
    trellis.reserve(end - first);
    this.slots = withRoom(this.slots, end - first);
    this.posteriors = withRoom(this.posteriors, end - first);
    const { slots, posteriors } = this;
    const { columnStarts, position, emission, unlinked, posterior } = trellis;
    columnStarts.fill(0, 0, columns + 2);
    for (let cell = first; cell < end; cell++) columnStarts[emittedAt[cell] + 2]++;
    for (let column = 0; column < columns; column++) {
      columnStarts[column + 2] += columnStarts[column + 1];
      unlinked[column] = (T.p0 * emitted.counts[emitted.ids[emittedStart + column]]) / emitted.ids.length;
      trellis.jumpRow[column] = 0 * JUMPS;
    }
    const { alpha } = T;
    for (let cell = first; cell < end; cell++) {
      const slot = columnStarts[emittedAt[cell] + 1]++;
      slots[cell - first] = slot;
      position[slot] = givenAt[cell];
      const prior = unlinked[emittedAt[cell]] / T.p0;
      emission[slot] =
        (Math.max(0, counts[entries[cell]]) + T.own * shares[cell] + alpha * prior) /
        (totals[given.ids[givenStart + givenAt[cell]]] + alpha);
    }
    if (model === "ibm1") {
      for (let column = 0; column < columns; column++) {
        let sum = (unlinked[column] * positions) / 3;
        for (let slot = columnStarts[column]; slot < columnStarts[column + 1]; slot++) {
          posterior[slot] =
            emission[slot] * this.near[256 + placeOf(column, columns) - placeOf(position[slot], positions)];
          sum += posterior[slot];
        }
        for (let slot = columnStarts[column]; slot < columnStarts[column + 1]; slot++) posterior[slot] /= sum;
      }
    } else forwardBackward(trellis, this.jumps, Math.min(T.beam, 0.5 / (positions + 1)));
    for (let cell = 0; cell < end - first; cell++) posteriors[cell] = posterior[slots[cell]];
  }

  endRound(model: AlignmentModel): void {
    if (model !== "ibm1") this.jumps.estimate();
  }
}
