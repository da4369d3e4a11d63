import { Automaton, byteIn, DEAD, END, endOfArcs, pack, TICKS_PER_BIT, WIDTH } from "../../channel/automaton.ts";
import { sum } from "../../core/arrays.ts";
import type { NgramModel } from "../ngram/model.ts";
import type { PackedLevel } from "../ngram/packed-level.ts";

const ROOT = 0;
const rounded = (bits: number) => (TICKS_PER_BIT * bits + 0.5) | 0;

/**
 * Unpacks an n-gram model of letters, whose lines are words, so that a step takes one look-up and not one for each
 * order. Every n-gram is an arc. One that others continue is a state too, and the rest lead where their suffixes do.
 */
export function letterAutomaton({ levels, ngrams }: NgramModel): Automaton {
  const records = new Int32Array(WIDTH * (1 + sum(ngrams) + sum(ngrams.slice(0, -1))));
  records.set([pack(ngrams[0], 0), DEAD]);
  let [first, end] = [ROOT, endOfArcs(records, ROOT)];
  for (const [depth, level] of levels.entries())
    [first, end] = [end, fillArcs(records, first, end, level, levels[depth + 1])];
  return new Automaton(records, records[ROOT + WIDTH * (1 + END) + 1], 0);
}

/** Fills the states from `first` to `end` with a level's n-grams, and opens the next level's after them. Gives their end. */
function fillArcs(
  records: Int32Array,
  first: number,
  end: number,
  level: PackedLevel,
  longer: PackedLevel | undefined,
): number {
  let free = end;
  for (let state = first, ngram = 0, continued = 0; state < end; state = endOfArcs(records, state)) {
    // The shorter context has every letter that this one has, in the same order.
    let shorter = records[state + 1] + WIDTH;
    for (let arc = state + WIDTH, last = endOfArcs(records, state); arc < last; arc += WIDTH, ngram++) {
      const symbol = level.units.get(ngram);
      while (state !== ROOT && byteIn(records[shorter]) < symbol && shorter < first) shorter += WIDTH;
      const suffix = state === ROOT ? ROOT : records[shorter + 1];
      const continuations = longer ? longer.starts.get(ngram + 1) - continued : 0;
      records[arc] = pack(symbol, rounded(level.costs.get(ngram)));
      records[arc + 1] = continuations === 0 ? suffix : free;
      if (!longer || continuations === 0) continue;
      records[free] = pack(continuations, rounded(longer.backoffs.get(ngram)));
      records[free + 1] = suffix;
      free = endOfArcs(records, free);
      continued += continuations;
    }
  }
  return free;
}
