import { type Matrix, Operand } from "./matrix.ts";
import type { Parameter, Parameters } from "./parameters.ts";

/** outputs = inputs × weightsᵀ + offsets, for a row of each at a time. */
export class Linear {
  readonly map: Parameter;
  readonly offsets: Parameter;
  private readonly forwards: Operand;
  private readonly backwards: Operand;
  private readonly left: Operand;
  private readonly right: Operand;
  private isPackedBackwards = false;

  /** The `map` has a row for each output. It may be shared with another layer, or be worked out from other weights. */
  constructor(map: Parameter, offsets: Parameter) {
    const { workspace } = map.weights;
    this.map = map;
    this.offsets = offsets;
    [this.forwards, this.backwards, this.left, this.right] = Array.from({ length: 4 }, () => new Operand(workspace));
  }

  static in(parameters: Parameters, name: string, inputs: number, outputs: number): Linear {
    const map = parameters.add(`${name}.map`, "map", outputs, inputs);
    return new Linear(map, parameters.add(`${name}.offsets`, "offsets", 1, outputs));
  }

  /** To be called whenever the weights have changed. */
  refresh(): void {
    this.forwards.rowsOf(this.map.weights);
    this.isPackedBackwards = false;
  }

  forward(inputs: Matrix, outputs: Matrix): void {
    outputs.multiply(this.left.rowsOf(inputs), this.forwards, this.offsets.weights);
  }

  backward(outputGradients: Matrix, inputGradients: Matrix): void {
    if (!this.isPackedBackwards) this.backwards.columnsOf(this.map.weights);
    this.isPackedBackwards = true;
    inputGradients.multiply(this.left.rowsOf(outputGradients), this.backwards);
  }

  /** Sets the gradients of the weights, from all the rows of a batch at once. */
  learn(inputs: Matrix, outputGradients: Matrix): void {
    this.map.gradient.multiply(this.left.columnsOf(outputGradients), this.right.columnsOf(inputs));
    this.offsets.gradient.sumRows(outputGradients);
  }
}
