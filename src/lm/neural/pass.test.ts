// The gradient check. The oracle is the same network in plain 64-bit arithmetic, whose slopes are found by differences.
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { Matrix } from "../../neural/matrix.ts";
import { storedWeights } from "../../neural/parameters.ts";
import { NgramModel } from "../ngram/model.ts";
import { Advisers } from "./advisers.ts";
import { countTask } from "./counts.ts";
import { Feed } from "./feed.ts";
import { Hints } from "./hints.ts";
import { Network, OUTPUT_SCALE } from "./network.ts";
import { Pass } from "./pass.ts";
import { Repeats } from "./repeats.ts";

const UNITS = 9;
const [STREAMS, STEPS] = [4, 6];
const random = seededRandom(4);
const randomText = (length) =>
  Int32Array.from({ length }, (_, at) => (at === length - 1 || at % 7 === 4 ? 0 : 1 + Math.floor(8 * random() ** 2)));
const table = {
  outputs: Int32Array.of(0, 1, 2, 3, 4, 5, 6, 1, 1),
  factors: Int32Array.of(-1, 7, 8, 7, -1, 8, 7, 9, 8),
  forms: Int32Array.of(-1, 2, -3, 4, -5, 6, 6, -7, 8),
};
const shape = { embedding: 8, hidden: 8, layers: 2, outputs: 7, rows: 10, orders: [3, 2], cache: true };

const counted = randomText(300);
const ngrams = await Promise.all(
  shape.orders.map(async (order, index) => {
    const counting = { units: counted, forms: table.forms, recipe: { order }, isWithinWord: index > 0 };
    return NgramModel.load((await countTask.run(counting)).model);
  }),
);
const advisers = new Advisers(ngrams, table, true);
const text = new Repeats(table.forms);
text.append(randomText(40));
const lines = [0, 5, 12, 19, 26].map((start) => [start, 0] as const);
const batch = new Feed(text.units, lines.values(), STREAMS).next(STEPS);

const network = new Network(shape, table);
for (const parameter of network.parameters.all) parameter.randomize(0.25, random);
network.load(storedWeights(network.parameters.copy()));

/** A position's signals, and for each gate what it adds to each score. */
function adviceAt(at) {
  const [hints, signals] = [new Hints(1), new Float32Array(network.signals)];
  advisers.advise(text, at, 0, hints, signals, 0);
  hints.endRow(0);
  const byGate = Array.from({ length: network.gates }, (_, gate) => {
    const floats = new Float32Array(8 + network.gates);
    floats[8 + gate] = 1;
    hints.forward(0, floats, 8, 0);
    return floats.subarray(0, 8);
  });
  return { signals: [...signals], byGate };
}
const advice = Array.from({ length: text.length }, (_, at) => adviceAt(at));

const sigmoid = (value) => 1 / (1 + Math.exp(-value));
const dot = (a, b) => a.reduce((total, value, at) => total + value * b[at], 0);

/** The nats of the batch's outputs. `masks` has, for the embedding and each layer, a factor for each row and cell. */
function plainLoss(weights, masks) {
  const linear = (name, input) =>
    weights[`${name}.offsets`].map(
      (offset, row) => offset + dot(input, weights[`${name}.map`].slice(row * input.length)),
    );
  const embed = (rows) =>
    Array.from({ length: 8 }, (_, at) => rows.reduce((sum, row) => sum + (weights.embeddings[8 * row + at] ?? 0), 0));
  const rowsOf = (unit) => [table.outputs[unit], table.factors[unit]];
  const tied = [0, 1, 2, 3, 4, 5, 6, 7].map((output) => embed(output === 7 ? [] : output === 1 ? [1] : rowsOf(output)));
  const blank = () => [1, 2].map(() => ({ outputs: new Array(8).fill(0), cells: new Array(8).fill(0) }));
  const states = Array.from({ length: STREAMS }, blank);
  let loss = 0;
  batch.positions.forEach((at, row) => {
    if (at < 0) return;
    const { signals, byGate } = advice[at];
    const masked = (values, index) => values.map((value, cell) => value * masks[index][8 * row + cell]);
    let input = [...masked(embed(rowsOf(text.units[at - 1] ?? 0)), 0), ...signals];
    const top = states[row % STREAMS].flatMap((state, depth) => {
      const gates = linear(`lstm${depth + 1}`, [...input, ...state.outputs]);
      state.cells = state.cells.map(
        (cell, i) => sigmoid(gates[i]) * cell + sigmoid(-gates[i]) * Math.tanh(gates[16 + i]),
      );
      state.outputs = state.cells.map((cell, i) => cell * sigmoid(gates[8 + i]));
      input = masked(state.outputs, depth + 1);
      return input;
    });
    const said = linear("head", [...top, ...signals]);
    const scores = weights["output.offsets"].map(
      (offset, output) =>
        offset +
        OUTPUT_SCALE * dot(tied[output], said) +
        byGate.reduce((sum, adds, gate) => sum + said[8 + gate] * adds[output], 0),
    );
    loss += Math.log(scores.reduce((sum, score) => sum + Math.exp(score), 0)) - scores[table.outputs[text.units[at]]];
    if (text.units[at] === 0) states[row % STREAMS] = blank();
  });
  return loss;
}

describe.each([0, 0.3])("with dropout %f", (rate) => {
  const dropout = { rate, seed: 9 };
  const pass = new Pass(network, STREAMS, STEPS);
  const masks = [0, 1, 2].map((depth) => {
    const mask = new Matrix(network.parameters.workspace, STREAMS * STEPS, 8);
    mask.values.fill(1);
    Pass.drop(mask, mask, depth, dropout);
    return [...mask.values];
  });
  pass.forward(text, batch, () => advisers, dropout);
  const targets = [...batch.positions.entries()].filter(([, at]) => at >= 0);
  const probabilities = targets.map(([row, at]) => pass.probabilities.values[8 * row + table.outputs[text.units[at]]]);
  pass.backward(dropout);
  const gradients = network.parameters.copy(({ gradient }) => gradient);
  const weights = Object.fromEntries(Object.entries(network.parameters.copy()).map(([name, all]) => [name, [...all]]));

  it("gives the plain network's loss", () => {
    const loss = probabilities.reduce((sum, probability) => sum - Math.log(probability), 0);
    expect(loss / plainLoss(weights, masks)).toBeCloseTo(1, 3);
  });

  it.each(Object.keys(weights))("gives the plain network's slopes in %s", (name) => {
    const values = weights[name];
    const largest = Math.max(...gradients[name].map(Math.abs));
    expect(largest).toBeGreaterThan(0.01);
    for (let tried = 0; tried < 20; tried++) {
      const at = Math.floor(random() * values.length);
      const moved = (by) => plainLoss({ ...weights, [name]: values.with(at, values[at] + by) }, masks);
      expect(Math.abs((moved(1e-5) - moved(-1e-5)) / 2e-5 - gradients[name][at]) / largest).toBeLessThan(2e-3);
    }
  });
});

it("begins as its n-gram model, also for the units that share an output", () => {
  const fresh = new Network(shape, table);
  fresh.initialize(ngrams[0], random);
  const pass = new Pass(fresh.load(storedWeights(fresh.parameters.copy())), STREAMS, STEPS);
  pass.forward(text, batch, () => advisers);
  const expected = ngrams[0].costs(text.units.slice(0, text.length));
  expect(ngrams[0].unitCount).toBe(UNITS);
  for (const [row, at] of batch.positions.entries()) if (at >= 0) expect(pass.costs[row]).toBeCloseTo(expected[at], 3);
});
