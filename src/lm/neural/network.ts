import type { Stored } from "../../core/model.ts";
import type { Random } from "../../core/random.ts";
import { Linear } from "../../neural/linear.ts";
import { Lstm } from "../../neural/lstm.ts";
import { Matrix, padded } from "../../neural/matrix.ts";
import { Parameter, Parameters } from "../../neural/parameters.ts";
import { RowPairs } from "../../neural/row-pairs.ts";
import { Workspace } from "../../neural/workspace.ts";
import type { NgramModel } from "../ngram/model.ts";
import { adviceSize } from "./advisers.ts";
import { GATES_PER_ORDER, unigramScores } from "./ngram-adviser.ts";
import type { Shape } from "./shape.ts";
import { RARE, type UnitTable } from "./unit-table.ts";

/** The score of the outputs that only pad the layer. */
const NEVER = -100;
/** Embeddings of the right size for an input would make the scores swing too far. */
export const OUTPUT_SCALE = 0.25;
/** A small change in a gate moves many scores at once. */
const HEAD_PACE = 0.2;
/** The root mean square of a new embedding, with all its factors. */
const EMBEDDING_SIZE = 0.5;

/**
 * The weights of a language model's network.
 *
 *   last unit's embedding, signals → LSTM layers → head → a vector, and gates
 *   an output's score = its embedding · the vector + its offset + its hints × their gates
 */
export class Network {
  readonly shape: Shape;
  readonly table: UnitTable;
  readonly parameters = new Parameters(new Workspace());
  readonly signals: number;
  readonly gates: number;
  readonly embeddings: Parameter;
  readonly layers: readonly Lstm[];
  readonly head: Linear;
  /** Its map is not learnt on its own: it is the outputs' embeddings. */
  readonly output: Linear;
  readonly outputRows: RowPairs;
  readonly factorsEach: number;

  constructor(shape: Shape, table: UnitTable) {
    const { parameters } = this;
    const { workspace } = parameters;
    const { embedding, hidden } = shape;
    const advice = adviceSize(shape.orders, shape.cache);
    const outputs = padded(shape.outputs);
    this.shape = shape;
    this.table = table;
    this.factorsEach = table.factors.length / table.outputs.length;
    this.signals = padded(advice.signals);
    this.gates = padded(advice.gates);
    this.embeddings = parameters.add("embeddings", "table", shape.rows, embedding);
    this.layers = Array.from(
      { length: shape.layers },
      (_, depth) => new Lstm(parameters, `lstm${depth + 1}`, depth === 0 ? embedding + this.signals : hidden, hidden),
    );
    this.head = Linear.in(parameters, "head", shape.layers * hidden + this.signals, embedding + this.gates);
    if (this.gates > 0) this.head.map.pace = this.head.offsets.pace = HEAD_PACE;
    const tied = new Parameter("output.map", "table", new Matrix(workspace, outputs, embedding));
    this.output = new Linear(tied, parameters.add("output.offsets", "offsets", 1, outputs));
    this.outputRows = new RowPairs(workspace, outputs * (1 + this.factorsEach));
    this.outputRows.add(RARE, RARE);
    table.outputs.forEach((output, unit) => {
      if (output !== RARE) this.addRowsOf(unit, output, this.outputRows);
    });
  }

  /** Has a unit's embedding summed into `row`. */
  addRowsOf(unit: number, row: number, pairs: RowPairs): void {
    const { outputs, factors } = this.table;
    pairs.add(row, outputs[unit]);
    for (let at = unit * this.factorsEach; at < (unit + 1) * this.factorsEach; at++) {
      if (factors[at] >= 0) pairs.add(row, factors[at]);
    }
  }

  /** Random weights, but for the head, which begins by giving exactly what the n-gram model does. */
  initialize(ngrams: NgramModel, random: Random): void {
    const { shape, table } = this;
    this.embeddings.randomize(EMBEDDING_SIZE / Math.sqrt(1 + this.factorsEach), random);
    for (const layer of this.layers) layer.initialize(random);
    const gates = this.head.offsets.weights.values.subarray(shape.embedding);
    for (let level = 0; level < shape.orders[0] - 1; level++) gates[GATES_PER_ORDER * level] = 1;
    this.output.offsets.weights.values.fill(NEVER).set(unigramScores(ngrams, table));
  }

  load(weights: Stored): this {
    this.parameters.load(weights);
    this.outputRows.forward(this.embeddings.weights, this.output.map.weights);
    this.output.map.weights.combine(0, this.output.map.weights, OUTPUT_SCALE);
    for (const linear of [...this.layers.map(({ gates }) => gates), this.head, this.output]) linear.refresh();
    return this;
  }
}
