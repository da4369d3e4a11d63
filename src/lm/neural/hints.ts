import { withRoom } from "../../core/arrays.ts";

/** Outputs, each with a value. Lists of them are told by where they begin and end. */
export class Votes {
  count = 0;
  outputs = new Int32Array(1024);
  values = new Float32Array(1024);

  /** Makes room for so many calls of `add`. */
  expect(more: number): void {
    this.outputs = withRoom(this.outputs, this.count + more);
    this.values = withRoom(this.values, this.count + more);
  }

  add(output: number, value: number): void {
    this.outputs[this.count] = output;
    this.values[this.count++] = value;
  }

  /** Adds `slope * value + step` to the score of each output in a list. The scores begin at `floats[scores]`. */
  cast(start: number, end: number, slope: number, step: number, floats: Float32Array, scores: number): void {
    const { outputs, values } = this;
    for (let vote = start; vote < end; vote++) floats[(scores + outputs[vote]) | 0] += slope * values[vote] + step;
  }
}

/** A hint has a list's start and end, the gate for its slope and the gate for its step. */
const FIELDS = 4;

/** What counts say at each row of a batch. A hint is a list of votes, and two of the network's gates to cast them with. */
export class Hints {
  /** For lists that are needed only in this batch. */
  readonly votes = new Votes();
  private count = 0;
  private readonly sources: Votes[] = [];
  private fields = new Int32Array(1024);
  private readonly ends: Int32Array;

  constructor(rows: number) {
    this.ends = new Int32Array(rows + 1);
  }

  clear(): void {
    this.count = this.votes.count = 0;
  }

  add(source: Votes, start: number, end: number, slopeGate: number, stepGate: number): void {
    const at = FIELDS * this.count;
    this.sources[this.count++] = source;
    this.fields = withRoom(this.fields, at + FIELDS);
    this.fields[at] = start;
    this.fields[at + 1] = end;
    this.fields[at + 2] = slopeGate;
    this.fields[at + 3] = stepGate;
  }

  endRow(row: number): void {
    this.ends[row + 1] = this.count;
  }

  /** `gates` and `scores` say where in `floats` the row's begin. */
  forward(row: number, floats: Float32Array, gates: number, scores: number): void {
    const { fields } = this;
    for (let hint = this.ends[row], at = FIELDS * hint; hint < this.ends[row + 1]; hint++, at += FIELDS) {
      const slope = floats[gates + fields[at + 2]];
      this.sources[hint].cast(fields[at], fields[at + 1], slope, floats[gates + fields[at + 3]], floats, scores);
    }
  }

  /** The same for their gradients. */
  backward(row: number, floats: Float32Array, gates: number, scores: number): void {
    const { fields } = this;
    for (let hint = this.ends[row], at = FIELDS * hint; hint < this.ends[row + 1]; hint++, at += FIELDS) {
      const { outputs, values } = this.sources[hint];
      let ofSlope = 0;
      let ofStep = 0;
      for (let vote = fields[at], end = fields[at + 1]; vote < end; vote++) {
        const gradient = floats[(scores + outputs[vote]) | 0];
        ofSlope += gradient * values[vote];
        ofStep += gradient;
      }
      floats[gates + fields[at + 2]] += ofSlope;
      floats[gates + fields[at + 3]] += ofStep;
    }
  }
}
