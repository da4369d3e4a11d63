import { sum } from "../../core/arrays.ts";
import { MAX_TOKENS } from "./pairs.ts";

/** Jumps longer than this, either way, are equally likely. */
const REACH = 12;
export const JUMPS = 2 * REACH + 1;
/** The index in JUMP_AT of a jump to the same place. */
export const STILL = MAX_TOKENS + 1;
/** The place of each jump in a row, by STILL plus its signed length. */
export const JUMP_AT = Uint8Array.from({ length: 2 * STILL + 1 }, (_, at) =>
  Math.min(2 * REACH, Math.max(0, at - STILL + REACH)),
);

/** Added to every weight, so that no reordering is ruled out. */
const FLOOR = 0.002;
/** A row leans on the average of all rows as on this many jumps of its own. */
const PRIOR_JUMPS = 50;

/** The weight of each jump, in rows of JUMPS, and the counts for its next estimate. */
export class Jumps {
  readonly weights: Float64Array;
  readonly counts: Float64Array;

  /** At first a step forward is likeliest, and each place further from it is half as likely. */
  constructor(rows: number) {
    this.counts = new Float64Array(rows * JUMPS);
    this.weights = this.counts.map((_, at) => FLOOR + 0.4 * 0.5 ** Math.abs((at % JUMPS) - REACH - 1));
  }

  estimate(): void {
    const { weights, counts } = this;
    smoothRows(counts, JUMPS, PRIOR_JUMPS);
    for (let row = 0; row < counts.length; row += JUMPS) {
      for (let at = row; at < row + JUMPS; at++) weights[at] = FLOOR + counts[at];
      // The ends of the row gather the counts of many lengths, which would overstate each.
      weights[row] = weights[row + JUMPS - 1] = Math.min(weights[row + 1], weights[row + JUMPS - 2]);
    }
    counts.fill(0);
  }
}

/** Turns each row of counts into probabilities, as if it also had `prior` counts spread like those of all the rows. */
export function smoothRows(counts: Float64Array, width: number, prior: number): void {
  const overall = new Float64Array(width).fill(1);
  for (let at = 0; at < counts.length; at++) overall[at % width] += counts[at];
  const scale = prior / sum(overall);
  for (let row = 0; row < counts.length; row += width) {
    let total = prior;
    for (let at = 0; at < width; at++) total += counts[row + at];
    for (let at = 0; at < width; at++) counts[row + at] = (counts[row + at] + scale * overall[at]) / total;
  }
}
