import { lineStartsOf } from "../../text/scanner.ts";
import type { Advisers } from "./advisers.ts";
import { Feed, type Line } from "./feed.ts";
import type { Network } from "./network.ts";
import { Pass } from "./pass.ts";
import { type LinkedText, NONE } from "./repeats.ts";

/** Fewer lines than the most streams leave some idle. No cost depends on which pass works it out. */
const STREAMS = [4, 16];
const STEPS = 4;

/** Costs whole lines, several side by side. */
export class Scorer {
  private readonly network: Network;
  private readonly advisers: Advisers;
  private readonly passes = new Map<number, Pass>();

  constructor(network: Network, advisers: Advisers) {
    this.network = network;
    this.advisers = advisers;
  }

  /** The bits of the units from `start` up to `end`. In a document, the cache looks back past a line's start. */
  costs(text: LinkedText, start: number, end: number, isDocument: boolean): Float32Array {
    const starts = lineStartsOf(text.units.subarray(start, end));
    const lengthOf = (line: number) => starts[line + 1] - starts[line];
    // The longest first, so that the streams finish together.
    const order = Array.from({ length: starts.length - 1 }, (_, line) => line).sort(
      (a, b) => lengthOf(b) - lengthOf(a),
    );
    const lines = order.map((line): Line => [start + starts[line], isDocument ? 0 : start + starts[line]]);
    const streams = STREAMS.findLast((count) => count * lengthOf(order[0]) <= end - start) ?? STREAMS[0];
    const pass = this.passes.get(streams) ?? new Pass(this.network, streams, STEPS);
    this.passes.set(streams, pass);

    const costs = new Float32Array(end - start);
    const feed = new Feed(text.units, lines.values(), streams);
    for (let batch = feed.next(STEPS); batch.positions.some((at) => at !== NONE); batch = feed.next(STEPS)) {
      pass.forward(text, batch, () => this.advisers);
      batch.positions.forEach((at, row) => {
        if (at !== NONE) costs[at - start] = pass.costs[row];
      });
    }
    return costs;
  }
}
