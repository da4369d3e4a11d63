import { Automaton, DEAD, END } from "../../channel/automaton.ts";
import { sum } from "../../core/arrays.ts";
import type { NgramModel } from "../ngram/model.ts";
import type { PackedLevel } from "../ngram/packed-level.ts";

/**
 * Unpacks an n-gram model of letters, whose lines are words, so that a step takes one look-up and not one for each
 * order. State 0 is the empty context, and the n-grams follow it order by order. Each is an arc as well as a state.
 */
export function letterAutomaton({ levels, ngrams }: NgramModel): Automaton {
  const size = 1 + sum(ngrams);
  const backoff = { states: new Int32Array(size).fill(DEAD, 0, 1), costs: new Float32Array(size) };
  const automaton = new Automaton({
    start: 1 + END,
    startCost: 0,
    starts: new Int32Array(size + 1).fill(size),
    symbols: new Uint8Array(size),
    costs: new Float32Array(size),
    targets: new Int32Array(size),
    backoff,
  });
  // Each n-gram without its first letter. Those with no arcs of their own are passed over as targets.
  const suffixes = backoff.states;
  for (let depth = 0, contexts = 0, first = 1; depth < levels.length; contexts = first, first += ngrams[depth++]) {
    unpackLevel(levels[depth], contexts, first, automaton, backoff.costs, suffixes);
  }
  skipEmptyStates(automaton, suffixes);
  return automaton;
}

function unpackLevel(
  level: PackedLevel,
  firstContext: number,
  first: number,
  { starts, symbols, costs }: Automaton,
  backoffs: Float32Array,
  suffixes: Int32Array,
): void {
  for (let context = firstContext, ngram = 0; context < first; context++) {
    const end = level.starts.get(context - firstContext + 1);
    starts[context] = first + ngram;
    if (ngram < end) backoffs[context] = level.backoffs.get(context - firstContext);
    // The shorter context has every letter that this one has, in the same order.
    for (let shorter = context === 0 ? 0 : starts[suffixes[context]]; ngram < end; ngram++) {
      const symbol = level.units.get(ngram);
      while (context > 0 && shorter < first && symbols[shorter] !== symbol) shorter++;
      symbols[first + ngram] = symbol;
      costs[first + ngram] = level.costs.get(ngram);
      suffixes[first + ngram] = shorter;
    }
  }
}

function skipEmptyStates({ starts, targets }: Automaton, suffixes: Int32Array): void {
  for (let state = 1; state < targets.length; state++) {
    targets[state] = starts[state] < starts[state + 1] ? state : targets[suffixes[state]];
  }
}
