import type { Random } from "../core/random.ts";
import { Linear } from "./linear.ts";
import { Matrix } from "./matrix.ts";
import type { Parameters } from "./parameters.ts";

/** An LSTM layer's weights. Its input and forget gates are coupled: see kernels/lstm.ts. */
export class Lstm {
  readonly inputSize: number;
  readonly size: number;
  /** From the input and the last output, side by side, to the gates. */
  readonly gates: Linear;

  constructor(parameters: Parameters, name: string, inputSize: number, size: number) {
    this.inputSize = inputSize;
    this.size = size;
    this.gates = Linear.in(parameters, name, inputSize + size, 3 * size);
  }

  initialize(random: Random): void {
    const { map, offsets } = this.gates;
    map.randomize(1 / Math.sqrt(map.weights.columns), random);
    // Cells begin with memories of many lengths.
    for (let cell = 0; cell < this.size; cell++) offsets.weights.values[cell] = 3 * (cell / this.size) ** 2 - 0.5;
  }
}

/**
 * A layer's activations over some steps of several sequences. Each matrix has a row for each sequence at the first step,
 * then for each at the second, and so on. One run goes on from the state that the last one left.
 */
export class LstmRun {
  /** To be filled before `forward`. */
  readonly inputs: Matrix;
  readonly outputs: Matrix;
  /** The outputs and the cells after the latest run, a row for each sequence. They may be changed between runs. */
  readonly state: readonly Matrix[];
  private readonly layer: Lstm;
  private readonly sequences: number;
  private readonly steps: number;
  // These two have one more step than the others, for the state that is left.
  private readonly joined: Matrix;
  private readonly cells: Matrix;
  private readonly gates: Matrix;
  private gradients: { joined: Matrix; cells: Matrix } | undefined;

  constructor(layer: Lstm, sequences: number, steps: number) {
    const { inputSize, size } = layer;
    const { workspace } = layer.gates.map.weights;
    const rows = sequences * steps;
    this.layer = layer;
    this.sequences = sequences;
    this.steps = steps;
    this.joined = new Matrix(workspace, rows + sequences, inputSize + size);
    this.cells = new Matrix(workspace, rows + sequences, size);
    this.gates = new Matrix(workspace, rows, 3 * size);
    this.outputs = new Matrix(workspace, rows, size);
    this.inputs = this.joined.someRows(0, rows).someColumns(0, inputSize);
    this.state = this.stateAt(steps);
  }

  /** `carries` has a value for each row: 0 if its sequence ends there, and otherwise 1. */
  forward(carries: Matrix): void {
    const { layer, sequences } = this;
    for (const [index, first] of this.stateAt(0).entries()) first.copy(this.state[index]);
    for (let step = 0; step < this.steps; step++) {
      const gates = this.at(step, this.gates);
      const [next, nextCells] = this.stateAt(step + 1);
      layer.gates.forward(this.at(step, this.joined), gates);
      gates.workspace.kernels.cellForward(
        gates.address,
        this.at(step, this.cells).address,
        this.at(step, this.outputs).address,
        next.address,
        next.stride,
        nextCells.address,
        carries.address + 4 * step * sequences,
        sequences,
        layer.size,
      );
    }
  }

  /** Sets the layer's gradients, and gives those of the inputs. `outputGradients` must have no gaps between its rows. */
  backward(outputGradients: Matrix, carries: Matrix): Matrix {
    const { layer, sequences, steps } = this;
    this.gradients ??= { joined: this.joined.another(), cells: this.state[1].another() };
    const { joined, cells } = this.gradients;
    cells.clear();
    for (let step = steps - 1; step >= 0; step--) {
      const gates = this.at(step, this.gates);
      const next = this.at(step + 1, joined).someColumns(layer.inputSize, layer.size);
      gates.workspace.kernels.cellBackward(
        gates.address,
        this.at(step, this.cells).address,
        this.at(step, outputGradients).address,
        next.address,
        next.stride,
        cells.address,
        carries.address + 4 * step * sequences,
        sequences,
        layer.size,
      );
      layer.gates.backward(gates, this.at(step, joined));
    }
    layer.gates.learn(this.joined.someRows(0, sequences * steps), this.gates);
    return joined.someRows(0, sequences * steps).someColumns(0, layer.inputSize);
  }

  private at(step: number, matrix: Matrix): Matrix {
    return matrix.someRows(step * this.sequences, this.sequences);
  }

  private stateAt(step: number): Matrix[] {
    return [this.at(step, this.joined).someColumns(this.layer.inputSize, this.layer.size), this.at(step, this.cells)];
  }
}
