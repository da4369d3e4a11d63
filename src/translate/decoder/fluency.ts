import { hashPair, PairTable } from "../../core/pair-table.ts";
import { type Stepper, UNKNOWN, type UnitModel } from "../../lm/unit-model.ts";

/** The language model knows all rare words as one unit, all rare names as another, and all numbers as a third. */
export const RARE = UNKNOWN + 1;
export const NAME = UNKNOWN + 2;
export const NUMBER = UNKNOWN + 3;
export const isRareClass = (known: number): boolean => known >= RARE && known <= NUMBER;

const MEMO_BITS = 16;
/** A remembered step is its state, its unit, the next state, and its cost. */
const MEMO_WIDTH = 4;
const MOST_STATES = 2 ** 16;

/** The target language model as a search needs it: equal states are equal numbers, and steps are remembered. */
export class Fluency {
  /** The nats of the latest `step` or `read`. */
  cost = 0.5;
  readonly start: number;
  /** The state that knows nothing of what came before. */
  readonly nowhere: number;
  /** The language model's unit for each target unit. */
  readonly classes: Int32Array;
  private readonly stepper: Stepper;
  private readonly states = new PairTable(MOST_STATES);
  private stateCount = 0;
  private latest: number;
  private readonly memo = new Int32Array(MEMO_WIDTH << MEMO_BITS).fill(-1);
  private readonly memoCosts = new Float32Array(this.memo.buffer);

  constructor(model: UnitModel, classes: Int32Array) {
    this.classes = classes;
    this.stepper = model.stepper();
    this.start = this.stepper.start;
    this.nowhere = this.stepper.step(this.start, UNKNOWN);
    this.latest = this.nowhere;
  }

  /** The state after a stretch of units. */
  read(before: number, units: Int32Array, start: number, end: number): number {
    let state = before;
    let cost = 0;
    for (let at = start; at < end; at++) {
      state = this.step(state, units[at]);
      cost += this.cost;
    }
    this.cost = cost;
    return state;
  }

  step(state: number, unit: number): number {
    const { memo } = this;
    const slot = MEMO_WIDTH * (hashPair(state, unit) >>> (32 - MEMO_BITS));
    if (memo[slot] !== state || memo[slot + 1] !== unit) this.remember(slot, state, unit);
    this.cost = this.memoCosts[slot + 3];
    return memo[slot + 2];
  }

  /** Keeps memory bounded. Only `start` and `nowhere` are valid afterwards. */
  tidy(): void {
    if (this.stateCount < MOST_STATES / 2) return;
    this.stepper.releaseAfter(this.nowhere);
    this.latest = this.nowhere;
    this.states.clear();
    this.stateCount = 0;
    this.memo.fill(-1);
  }

  private remember(slot: number, state: number, unit: number): void {
    const { stepper, memo } = this;
    const fresh = stepper.step(state, unit);
    const next = this.states.add(stepper.identity(fresh), 0, fresh);
    if (next === fresh) {
      this.latest = fresh;
      this.stateCount++;
    } else stepper.releaseAfter(this.latest);
    memo[slot] = state;
    memo[slot + 1] = unit;
    memo[slot + 2] = next;
    this.memoCosts[slot + 3] = Math.LN2 * stepper.cost;
  }
}
