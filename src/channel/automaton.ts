/** The symbol that ends a word. */
export const END = 0;
/** In place of a state, where there is no way on. */
export const DEAD = -1;

/**
 * A weighted automaton over letters: a trie of words, or an n-gram model with back-off. The arcs of a state are those
 * from `starts[state]` up to `starts[state + 1]`, in the order of their symbols. Costs are in bits.
 */
export interface AutomatonArrays {
  start: number;
  startCost: number;
  starts: Int32Array;
  symbols: Uint8Array;
  costs: Float32Array;
  targets: Int32Array;
  /** For an n-gram model, by state: where to look for a symbol that has no arc, and what that costs. */
  backoff?: { states: Int32Array; costs: Float32Array };
}

export class Automaton {
  readonly start: number;
  readonly startCost: number;
  readonly starts: Int32Array;
  readonly symbols: Uint8Array;
  readonly costs: Float32Array;
  readonly targets: Int32Array;
  readonly backoff: AutomatonArrays["backoff"];
  /** Holds what the last step cost. A number field would be boxed at every step. */
  readonly stepCost = new Float64Array(1);

  constructor({ start, startCost, starts, symbols, costs, targets, backoff }: AutomatonArrays) {
    this.start = start;
    this.startCost = startCost;
    this.starts = starts;
    this.symbols = symbols;
    this.costs = costs;
    this.targets = targets;
    this.backoff = backoff;
  }

  /** The state after a symbol, or DEAD. */
  step(from: number, symbol: number): number {
    const { starts, symbols, backoff } = this;
    let cost = 0;
    for (let state = from; state !== DEAD; ) {
      for (let arc = starts[state], end = starts[state + 1]; arc < end && symbols[arc] <= symbol; arc++) {
        if (symbols[arc] !== symbol) continue;
        this.stepCost[0] = cost + this.costs[arc];
        return this.targets[arc];
      }
      if (backoff === undefined) break;
      cost += backoff.costs[state];
      state = backoff.states[state];
    }
    return DEAD;
  }

  /** The bits of the first `length` symbols; infinite if they lead nowhere. */
  cost(symbols: Uint8Array, length: number): number {
    let cost = this.startCost;
    for (let at = 0, state = this.start; at < length; at++) {
      state = this.step(state, symbols[at]);
      if (state === DEAD) return Infinity;
      cost += this.stepCost[0];
    }
    return cost;
  }
}
