import type { Stepper } from "../unit-model.ts";
import type { Advisers } from "./advisers.ts";
import type { Pass } from "./pass.ts";
import { NONE, Repeats } from "./repeats.ts";
import { RARE, type UnitTable } from "./unit-table.ts";

/** The fewest rows that the kernels take. Only the first is used. */
export const STREAMS = 4;
/** Any unit but LINE_END, after which a stream would forget its state. */
const STAND_IN = 1;

interface State {
  parent: number;
  unit: number;
  /** How many units lead here. */
  depth: number;
  serial: number;
  /** Worked out only when a step is taken from here. */
  outlook?: { memory: Float32Array[]; probabilities: Float32Array };
}

/** Steps through a neural model. The network runs once for each state that is stepped from. */
export class NeuralStepper implements Stepper {
  /** Both the network and the cache remember the whole line. */
  readonly reach = Number.POSITIVE_INFINITY;
  readonly start = 0;
  cost = 0.5;
  private readonly outputs: Int32Array;
  private readonly advisers: Advisers;
  private readonly pass: Pass;
  private readonly states: State[] = [{ parent: NONE, unit: NONE, depth: 0, serial: 0 }];
  private made = 0;
  /** The units that lead to the state last visited, and the state after each. */
  private readonly line: Repeats;
  private readonly path: State[] = [];
  private readonly batch = { positions: new Int32Array(STREAMS).fill(NONE), floors: new Int32Array(STREAMS) };
  /** The state that the advisers last advised on. */
  private advised: State | undefined;

  /** The advisers must be its own. The pass, of one step, may be shared. */
  constructor({ outputs, forms }: UnitTable, pass: Pass, advisers: Advisers) {
    this.outputs = outputs;
    this.advisers = advisers;
    this.pass = pass;
    this.line = new Repeats(forms);
  }

  step(state: number, unit: number): number {
    const from = this.states[state];
    this.cost = this.costAfter(from, unit);
    return this.states.push({ parent: state, unit, depth: from.depth + 1, serial: ++this.made }) - 1;
  }

  likely(state: number, mostBits: number, units: Int32Array, costs: Float64Array): number {
    const from = this.states[state];
    const { probabilities } = from.outlook ?? this.run(from);
    const least = 2 ** -mostBits;
    let count = 0;
    for (let unit = 0; unit < this.outputs.length; unit++) {
      if (probabilities[this.outputs[unit]] < least) continue;
      costs[count] = this.costAfter(from, unit);
      if (costs[count] <= mostBits) units[count++] = unit;
    }
    return count;
  }

  identity(state: number): number {
    return this.states[state].serial;
  }

  releaseAfter(state: number): void {
    this.states.length = state + 1;
  }

  private costAfter(state: State, unit: number): number {
    const output = this.outputs[unit];
    const { probabilities } =
      state.outlook && (output !== RARE || this.advised === state) ? state.outlook : this.run(state);
    return this.advisers.ngrams[0].bitsWithinOutput(unit) - Math.log2(probabilities[output]);
  }

  private run(state: State) {
    const { pass, line, batch } = this;
    const before = this.states[state.parent]?.outlook?.memory;
    this.walkTo(state);
    line.push(STAND_IN);
    batch.positions[0] = state.depth;
    pass.state.forEach((matrix, index) => {
      if (before) matrix.values.set(before[index]);
      else matrix.clear();
    });
    pass.forward(line, batch, () => this.advisers);
    line.pop();
    this.advised = state;
    const memory = pass.state.map((matrix) => matrix.someRows(0, 1).values.slice());
    state.outlook = { memory, probabilities: pass.probabilities.someRows(0, 1).values.slice() };
    return state.outlook;
  }

  private walkTo(state: State): void {
    const { path, line } = this;
    const ahead: State[] = [];
    let shared = state;
    for (; shared.depth > 0 && path[shared.depth - 1] !== shared; shared = this.states[shared.parent])
      ahead.push(shared);
    for (; path.length > shared.depth; path.pop()) line.pop();
    for (const next of ahead.reverse()) {
      path.push(next);
      line.push(next.unit);
    }
  }
}
