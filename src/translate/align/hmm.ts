import { withRoom } from "../../core/arrays.ts";
import { MAX_TOKENS } from "./bitext.ts";

/** Jumps longer than this, either way, are equally likely. */
export const REACH = 12;
export const JUMPS = 2 * REACH + 1;

export const jumpIndex = (distance: number): number =>
  distance > REACH ? 2 * REACH : distance < -REACH ? 0 : distance + REACH;

/**
 * One pair as one direction sees it. Each emitted token has a column of the positions it may link to, and may instead
 * stay unlinked, which leaves the position as it was.
 */
export class Trellis {
  columns = 0;
  positions = 0;
  readonly columnStarts = new Int32Array(MAX_TOKENS + 2);
  position = new Int32Array(0);
  emission = new Float64Array(0);
  readonly unlinked = new Float64Array(MAX_TOKENS);
  /** Where the jumps into each column begin in the table. One more column stands for the end of the line. */
  readonly jumpRow = new Int32Array(MAX_TOKENS + 1);
  posterior = new Float64Array(0);

  reserve(cells: number): void {
    this.position = withRoom(this.position, cells + 1);
    this.emission = withRoom(this.emission, cells + 1);
    this.posterior = withRoom(this.posterior, cells + 1);
  }
}

/** The weight of each jump, in rows of JUMPS, and the counts for its next estimate. */
export class Jumps {
  readonly weights: Float64Array;
  readonly counts: Float64Array;

  constructor(rows: number) {
    this.weights = new Float64Array(rows * JUMPS).map(
      (_, at) => 0.002 + 0.4 * 0.5 ** Math.abs((at % JUMPS) - REACH - 1),
    );
    this.counts = new Float64Array(rows * JUMPS);
  }

  estimate(): void {
    const { weights, counts } = this;
    const shared = new Float64Array(JUMPS).fill(1);
    for (let at = 0; at < counts.length; at++) shared[at % JUMPS] += counts[at];
    const total = shared.reduce((a, b) => a + b);
    for (let row = 0; row < counts.length; row += JUMPS) {
      let sum = 50;
      for (let at = 0; at < JUMPS; at++) sum += counts[row + at];
      for (let at = 0; at < JUMPS; at++)
        weights[row + at] = (counts[row + at] + (50 * shared[at]) / total) / sum + 0.002;
      weights[row] = weights[row + JUMPS - 1] = Math.min(weights[row + 1], weights[row + JUMPS - 2]);
    }
    counts.fill(0);
  }
}

// Positions are stored plus one, so that 0 is the place before the line.
const stateStarts = new Int32Array(MAX_TOKENS + 3);
const scales = new Float64Array(MAX_TOKENS + 1);
const atPosition = new Float64Array(MAX_TOKENS + 2);
let statePosition = new Int32Array(0);
let stateMass = new Float64Array(0);
let stateFuture = new Float64Array(0);

/** Fills in the posteriors and counts the jumps. States with less than `beam` of a column's mass are dropped. */
export function forwardBackward(trellis: Trellis, jumps: Jumps, beam: number): void {
  const most = (trellis.columns + 2) * (trellis.positions + 2);
  statePosition = withRoom(statePosition, most);
  stateMass = withRoom(stateMass, most);
  stateFuture = withRoom(stateFuture, most);
  forward(trellis, jumps.weights, beam, statePosition, stateMass);
  backward(trellis, jumps, statePosition, stateMass, stateFuture);
}

function forward(trellis: Trellis, weights: Float64Array, beam: number, where: Int32Array, mass: Float64Array): void {
  const { columns, columnStarts, position, emission, unlinked, jumpRow, posterior } = trellis;
  where[0] = 0;
  mass[0] = 1;
  stateStarts[1] = 1;
  for (let column = 0; column < columns; column++) {
    const first = stateStarts[column];
    const end = stateStarts[column + 1];
    const row = jumpRow[column];
    const stay = unlinked[column];
    let total = 0;
    for (let state = first; state < end; state++) {
      atPosition[where[state]] = mass[state] * stay;
      total += mass[state] * stay;
    }
    for (let cell = columnStarts[column]; cell < columnStarts[column + 1]; cell++) {
      const to = position[cell] + 1;
      let arriving = 0;
      for (let state = first; state < end; state++)
        arriving += mass[state] * weights[row + jumpIndex(to - where[state])];
      arriving *= emission[cell];
      posterior[cell] = arriving;
      atPosition[to] += arriving;
      total += arriving;
    }
    const scale = 1 / total;
    const least = beam * total;
    scales[column] = scale;
    let next = end;
    for (let cell = columnStarts[column]; cell < columnStarts[column + 1]; cell++) {
      const to = position[cell] + 1;
      if (atPosition[to] > least) {
        where[next] = to;
        mass[next++] = atPosition[to] * scale;
      }
      atPosition[to] = 0;
    }
    for (let state = first; state < end; state++) {
      const to = where[state];
      if (atPosition[to] > least) {
        where[next] = to;
        mass[next++] = atPosition[to] * scale;
      }
      atPosition[to] = 0;
    }
    stateStarts[column + 2] = next;
  }
}

function backward(trellis: Trellis, jumps: Jumps, where: Int32Array, mass: Float64Array, future: Float64Array): void {
  const { columns, positions, columnStarts, position, emission, unlinked, jumpRow, posterior } = trellis;
  const { weights, counts } = jumps;
  let total = 0;
  for (let state = stateStarts[columns]; state < stateStarts[columns + 1]; state++) {
    future[state] = weights[jumpRow[columns] + jumpIndex(positions + 1 - where[state])];
    total += mass[state] * future[state];
  }
  for (let state = stateStarts[columns]; state < stateStarts[columns + 1]; state++) future[state] /= total;
  for (let column = columns - 1; column >= 0; column--) {
    const first = stateStarts[column];
    const end = stateStarts[column + 1];
    const row = jumpRow[column];
    for (let state = end; state < stateStarts[column + 2]; state++)
      atPosition[where[state]] = future[state] * scales[column];
    for (let state = first; state < end; state++) future[state] = unlinked[column] * atPosition[where[state]];
    for (let cell = columnStarts[column]; cell < columnStarts[column + 1]; cell++) {
      const to = position[cell] + 1;
      posterior[cell] *= atPosition[to];
      const onward = emission[cell] * atPosition[to];
      if (onward === 0) continue;
      for (let state = first; state < end; state++) {
        const jump = row + jumpIndex(to - where[state]);
        const step = weights[jump] * onward;
        future[state] += step;
        counts[jump] += step * mass[state];
      }
    }
    for (let state = end; state < stateStarts[column + 2]; state++) atPosition[where[state]] = 0;
  }
}
