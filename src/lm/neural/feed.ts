import { LINE_END } from "../../text/scanner.ts";
import type { Batch } from "./pass.ts";
import { NONE } from "./repeats.ts";

/** Where a line begins, and the earliest position that its cache may look at. */
export type Line = readonly [start: number, floor: number];

/** Deals lines to streams, each of which takes the next one as soon as it has finished its last. */
export class Feed {
  private readonly units: Int32Array;
  private readonly lines: Iterator<Line>;
  private readonly positions: Int32Array;
  private readonly floors: Int32Array;

  constructor(units: Int32Array, lines: Iterator<Line>, streams: number) {
    this.units = units;
    this.lines = lines;
    this.positions = new Int32Array(streams).fill(NONE);
    this.floors = new Int32Array(streams);
  }

  /** The next steps of every stream. Once the lines have run out, its first row for each stream is NONE. */
  next(steps: number): Batch {
    const { positions, floors } = this;
    const streams = positions.length;
    const batch = { positions: new Int32Array(steps * streams), floors: new Int32Array(steps * streams) };
    for (let row = 0; row < steps * streams; row++) {
      const stream = row % streams;
      if (positions[stream] === NONE) [positions[stream], floors[stream]] = this.lines.next().value ?? [NONE, 0];
      const at = positions[stream];
      batch.positions[row] = at;
      batch.floors[row] = floors[stream];
      if (at !== NONE) positions[stream] = this.units[at] === LINE_END ? NONE : at + 1;
    }
    return batch;
  }
}
