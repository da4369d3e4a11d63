import { withRoom } from "../../core/arrays.ts";
import { NEARNESS, placeOf, STEPS } from "./diagonal.ts";
import { JUMP_AT, type Jumps, STILL } from "./jumps.ts";
import { MAX_TOKENS } from "./pairs.ts";

/** In IBM 1, staying unlinked weighs as much as this share of the line's positions. */
const UNLINKED_SHARE = 1 / 3;

/**
 * One pair as one direction sees it. Each emitted token has a column of slots, one for each position that it may link
 * to. It may instead stay unlinked, and then the next jump starts where the last one ended.
 */
export class Trellis {
  columns = 0;
  positions = 0;
  readonly columnStarts = new Int32Array(MAX_TOKENS + 2);
  /** For each column: the weight of staying unlinked, and where its row of jumps begins. The line's end has a row too. */
  readonly unlinked = new Float64Array(MAX_TOKENS);
  readonly jumpRows = new Int32Array(MAX_TOKENS + 1);
  slotPositions = new Int32Array(0);
  emissions = new Float64Array(0);
  posteriors = new Float64Array(0);

  // A state is a place that a jump may start from: a position plus one, or 0 before the line. Each column has a list.
  private readonly stateStarts = new Int32Array(MAX_TOKENS + 2);
  private places = new Int32Array(0);
  private masses = new Float64Array(0);
  private futures = new Float64Array(0);
  private readonly scales = new Float64Array(MAX_TOKENS);
  /** All 0 between columns. */
  private readonly byPlace = new Float64Array(MAX_TOKENS + 1);

  reset(columns: number, positions: number, slots: number): void {
    this.columns = columns;
    this.positions = positions;
    this.columnStarts.fill(0, 0, columns + 2);
    this.slotPositions = withRoom(this.slotPositions, slots);
    this.emissions = withRoom(this.emissions, slots);
    this.posteriors = withRoom(this.posteriors, slots);
    const states = (columns + 2) * (positions + 2);
    this.places = withRoom(this.places, states);
    this.masses = withRoom(this.masses, states);
    this.futures = withRoom(this.futures, states);
  }

  /** Sets the posteriors by IBM 1, in which each column stands alone. */
  inferAlone(): void {
    const { columns, positions, columnStarts, slotPositions, emissions, posteriors } = this;
    for (let column = 0; column < columns; column++) {
      const offset = STEPS - placeOf(column, columns);
      let total = this.unlinked[column] * positions * UNLINKED_SHARE;
      for (let slot = columnStarts[column]; slot < columnStarts[column + 1]; slot++) {
        posteriors[slot] = emissions[slot] * NEARNESS[offset + placeOf(slotPositions[slot], positions)];
        total += posteriors[slot];
      }
      for (let slot = columnStarts[column]; slot < columnStarts[column + 1]; slot++) posteriors[slot] /= total;
    }
  }

  /**
   * Sets the posteriors by the HMM, and counts its jumps. States with no more than `beam` of their column's mass are
   * dropped, so a slot costs at most 1 / `beam` steps however long the line is.
   */
  inferInOrder(jumps: Jumps, beam: number): void {
    this.places[0] = 0;
    this.masses[0] = 1;
    this.stateStarts[1] = 1;
    for (let column = 0; column < this.columns; column++) this.stepForward(column, jumps.weights, beam);
    this.endLine(jumps.weights);
    for (let column = this.columns - 1; column >= 0; column--) this.stepBack(column, jumps);
  }

  private stepForward(column: number, weights: Float64Array, beam: number): void {
    const { slotPositions, emissions, posteriors, places, masses, byPlace } = this;
    const first = this.stateStarts[column];
    const end = this.stateStarts[column + 1];
    const firstSlot = this.columnStarts[column];
    const endSlot = this.columnStarts[column + 1];
    const row = this.jumpRows[column];
    const unlinked = this.unlinked[column];
    let total = 0;
    let best = 0;
    for (let state = first; state < end; state++) {
      const mass = masses[state] * unlinked;
      byPlace[places[state]] = mass;
      total += mass;
      best = Math.max(best, mass);
    }
    for (let slot = firstSlot; slot < endSlot; slot++) {
      const place = slotPositions[slot] + 1;
      let mass = 0;
      for (let state = first; state < end; state++)
        mass += masses[state] * weights[row + JUMP_AT[STILL + place - places[state]]];
      mass *= emissions[slot];
      posteriors[slot] = mass;
      byPlace[place] += mass;
      total += mass;
      best = Math.max(best, mass);
    }
    const scale = 1 / total;
    // If the mass is spread so thin that no state is in the beam, the best goes on.
    const least = Math.min(beam * total, best * (1 - 1e-9));
    let next = end;
    for (let slot = firstSlot; slot < endSlot; slot++) next = this.keep(slotPositions[slot] + 1, next, scale, least);
    for (let state = first; state < end; state++) next = this.keep(places[state], next, scale, least);
    this.scales[column] = scale;
    this.stateStarts[column + 2] = next;
  }

  /** Makes a state of the place, if it has the mass. Gives the next free state. */
  private keep(place: number, state: number, scale: number, least: number): number {
    const mass = this.byPlace[place];
    this.byPlace[place] = 0;
    this.places[state] = place;
    this.masses[state] = mass * scale;
    return state + Number(mass > least);
  }

  private endLine(weights: Float64Array): void {
    const { columns, stateStarts, places, masses, futures } = this;
    let total = 0;
    for (let state = stateStarts[columns]; state < stateStarts[columns + 1]; state++) {
      futures[state] = weights[this.jumpRows[columns] + JUMP_AT[STILL + this.positions + 1 - places[state]]];
      total += masses[state] * futures[state];
    }
    for (let state = stateStarts[columns]; state < stateStarts[columns + 1]; state++) futures[state] /= total;
  }

  private stepBack(column: number, { weights, counts }: Jumps): void {
    const { slotPositions, emissions, posteriors, places, masses, futures, byPlace } = this;
    const first = this.stateStarts[column];
    const end = this.stateStarts[column + 1];
    const nextEnd = this.stateStarts[column + 2];
    const row = this.jumpRows[column];
    const scale = this.scales[column];
    const unlinked = this.unlinked[column];
    for (let state = end; state < nextEnd; state++) byPlace[places[state]] = futures[state] * scale;
    for (let state = first; state < end; state++) futures[state] = unlinked * byPlace[places[state]];
    for (let slot = this.columnStarts[column], endSlot = this.columnStarts[column + 1]; slot < endSlot; slot++) {
      const place = slotPositions[slot] + 1;
      posteriors[slot] *= byPlace[place];
      const onward = emissions[slot] * byPlace[place];
      if (onward === 0) continue;
      for (let state = first; state < end; state++) {
        const jump = row + JUMP_AT[STILL + place - places[state]];
        const step = weights[jump] * onward;
        futures[state] += step;
        counts[jump] += step * masses[state];
      }
    }
    for (let state = end; state < nextEnd; state++) byPlace[places[state]] = 0;
  }
}
