import { scramble } from "../../core/random.ts";
import { LstmRun } from "../../neural/lstm.ts";
import { Matrix, padded } from "../../neural/matrix.ts";
import { RowPairs } from "../../neural/row-pairs.ts";
import { LINE_END } from "../../text/scanner.ts";
import type { Advisers } from "./advisers.ts";
import { Hints } from "./hints.ts";
import { type Network, OUTPUT_SCALE } from "./network.ts";
import { type LinkedText, NONE } from "./repeats.ts";

/** For each row of a pass: the position of the unit to predict, or NONE; and the earliest that its cache may look at. */
export interface Batch {
  positions: Int32Array;
  floors: Int32Array;
}

export interface Dropout {
  /** The share of values that are dropped from each layer's output. Half as many are dropped from the embeddings. */
  rate: number;
  seed: number;
}

const NO_DROPOUT: Dropout = { rate: 0, seed: 0 };

/** Runs a network over some steps of several streams of lines. Rows are in the order of an `LstmRun`. */
export class Pass {
  readonly rows: number;
  /** After `forward`, the bits of each row's unit. */
  readonly costs: Float32Array;
  /** After `forward`, the probability of each output. */
  readonly probabilities: Matrix;
  /** What each stream remembers: see `LstmRun`. */
  readonly state: readonly Matrix[];
  private readonly network: Network;
  private readonly runs: readonly LstmRun[];
  private readonly inputRows: RowPairs;
  private readonly hints: Hints;
  /** For each row: the output that it should give, or NONE. */
  private readonly targets: Int32Array;
  private readonly carries: Matrix;
  private readonly embedded: Matrix;
  /** The head's input: each layer's output, and the signals. */
  private readonly top: Matrix;
  private readonly signals: Matrix;
  /** The head's output. */
  private readonly said: Matrix;
  private gradients: { top: Matrix; layer: Matrix } | undefined;

  constructor(network: Network, streams: number, steps: number) {
    const { workspace } = network.parameters;
    const { embedding, outputs } = network.shape;
    const rows = streams * steps;
    this.network = network;
    this.rows = rows;
    this.costs = new Float32Array(rows);
    this.targets = new Int32Array(rows);
    this.hints = new Hints(rows);
    this.runs = network.layers.map((layer) => new LstmRun(layer, streams, steps));
    this.state = this.runs.flatMap(({ state }) => state);
    this.inputRows = new RowPairs(workspace, rows * (1 + network.factorsEach));
    this.carries = new Matrix(workspace, 1, padded(rows));
    this.embedded = this.runs[0].inputs.someColumns(0, embedding);
    this.top = new Matrix(workspace, rows, network.head.map.weights.columns);
    this.signals = this.top.someColumns(this.top.columns - network.signals, network.signals);
    this.said = new Matrix(workspace, rows, embedding + network.gates);
    this.probabilities = new Matrix(workspace, rows, padded(outputs));
  }

  /** Copies the values or the gradients at some depth, with dropout. The embeddings are at depth 0. */
  static drop(from: Matrix, to: Matrix, depth: number, { rate, seed }: Dropout): void {
    to.copyDropping(from, depth === 0 ? rate / 2 : rate, scramble(seed + depth));
  }

  forward(text: LinkedText, batch: Batch, advisersAt: (at: number) => Advisers, dropout = NO_DROPOUT): void {
    const { network, runs, embedded, said, probabilities, targets } = this;
    const { embedding, hidden } = network.shape;
    this.read(text, batch, advisersAt);
    this.inputRows.forward(network.embeddings.weights, embedded);
    Pass.drop(embedded, embedded, 0, dropout);
    runs[0].inputs.someColumns(embedding, network.signals).copy(this.signals);
    runs.forEach((run, depth) => {
      run.forward(this.carries);
      const dropped = this.top.someColumns(depth * hidden, hidden);
      Pass.drop(run.outputs, dropped, depth + 1, dropout);
      runs[depth + 1]?.inputs.copy(dropped);
    });
    network.head.forward(this.top, said);
    network.output.forward(said.someColumns(0, embedding), probabilities);
    const { floats } = network.parameters.workspace;
    for (let row = 0; row < this.rows; row++)
      this.hints.forward(row, floats, said.indexOf(row) + embedding, probabilities.indexOf(row));
    probabilities.softmax();
    for (let row = 0; row < this.rows; row++) {
      if (targets[row] !== NONE) this.costs[row] -= Math.log2(floats[probabilities.indexOf(row) + targets[row]]);
    }
  }

  /** After `forward` with the same dropout: sets the gradient of the summed costs, in nats, in each parameter. */
  backward(dropout: Dropout): void {
    const { network, runs, said } = this;
    const { embedding, hidden } = network.shape;
    this.gradients ??= { top: this.top.another(), layer: runs[0].outputs.another() };
    const { top, layer } = this.gradients;
    const table = network.embeddings.gradient;
    this.backwardToHead();
    table.clear();
    network.output.map.gradient.combine(0, network.output.map.gradient, OUTPUT_SCALE);
    network.outputRows.backward(network.output.map.gradient, table);
    network.head.learn(this.top, said);
    network.head.backward(said, top);
    for (let depth = runs.length - 1; depth >= 0; depth--) {
      Pass.drop(top.someColumns(depth * hidden, hidden), layer, depth + 1, dropout);
      const inputs = runs[depth].backward(layer, this.carries);
      if (depth > 0) top.someColumns((depth - 1) * hidden, hidden).combine(1, inputs, 1);
      else {
        const embedded = inputs.someColumns(0, embedding);
        Pass.drop(embedded, embedded, 0, dropout);
        this.inputRows.backward(embedded, table);
      }
    }
  }

  /** Replaces the probabilities, and what the head said, by their gradients. */
  private backwardToHead(): void {
    const { network, said, probabilities, targets } = this;
    const { embedding } = network.shape;
    const { floats } = network.parameters.workspace;
    said.someColumns(embedding, network.gates).clear();
    for (let row = 0; row < this.rows; row++) {
      if (targets[row] === NONE) probabilities.someRows(row, 1).clear();
      else floats[probabilities.indexOf(row) + targets[row]] -= 1;
      this.hints.backward(row, floats, said.indexOf(row) + embedding, probabilities.indexOf(row));
    }
    network.output.learn(said.someColumns(0, embedding), probabilities);
    network.output.backward(probabilities, said.someColumns(0, embedding));
  }

  /** Looks up all that the rows need from the text and the advisers. */
  private read(text: LinkedText, { positions, floors }: Batch, advisersAt: (at: number) => Advisers): void {
    const { network, hints, inputRows } = this;
    const { floats } = network.parameters.workspace;
    const carries = this.carries.values.fill(0);
    hints.clear();
    inputRows.count = 0;
    this.signals.clear();
    this.costs.fill(0);
    this.targets.fill(NONE);
    for (let row = 0; row < this.rows; hints.endRow(row++)) {
      const at = positions[row];
      if (at === NONE) continue;
      const unit = text.units[at];
      const advisers = advisersAt(at);
      advisers.advise(text, at, floors[row], hints, floats, this.signals.indexOf(row));
      this.costs[row] = advisers.ngrams[0].bitsWithinOutput(unit);
      this.targets[row] = network.table.outputs[unit];
      carries[row] = unit === LINE_END ? 0 : 1;
      network.addRowsOf(at === 0 ? LINE_END : text.units[at - 1], row, inputRows);
    }
  }
}
