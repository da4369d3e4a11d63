import type { Hints } from "./hints.ts";
import type { NgramAdviser } from "./ngram-adviser.ts";
import { CONTEXTS, type LinkedText } from "./repeats.ts";

/** Each kind of context gives so many lists of votes, with a slope each and a step for all. */
const LISTS = 4;
const SIGNALS_PER_CONTEXT = 3;
export const CACHE_GATES = CONTEXTS * (LISTS + 1);
export const CACHE_SIGNALS = CONTEXTS * SIGNALS_PER_CONTEXT;
/** In units. Nothing further back is looked at. */
export const CACHE_REACH = 2 ** 20;

/** How many earlier occurrences of a context are read. Every word begins in the same one, so that needs more. */
const MOST_READ = 24;
const MOST_READ_AT_WORD_START = 160;
/** In units: the distances at which an occurrence counts half as recent, and half as near. */
const RECENT = 600;
const NEAR = 60;

/** Turns what followed the same contexts earlier in the text into hints. */
export class CacheAdviser {
  private readonly outputs: Int32Array;
  private readonly forms: Int32Array;
  /** For each kind of context: its earlier occurrences, the latest first, and how many they are. */
  private readonly occurrences = new Int32Array(CONTEXTS * MOST_READ_AT_WORD_START);
  private readonly totals = new Int32Array(CONTEXTS);
  private readonly seen = new Int32Array(MOST_READ_AT_WORD_START);
  // For each output, while one kind of context is tallied.
  private readonly counts: Float32Array;
  private readonly recent: Float32Array;
  private readonly near: Float32Array;

  constructor({ outputs, forms }: { outputs: Int32Array; forms: Int32Array }) {
    this.outputs = outputs;
    this.forms = forms;
    [this.counts, this.recent, this.near] = Array.from({ length: 3 }, () => new Float32Array(outputs.length));
  }

  /** As for an `NgramAdviser`, which must have advised on this position. Nothing before `floor` is looked at. */
  advise(
    text: LinkedText,
    at: number,
    floor: number,
    ngrams: NgramAdviser,
    hints: Hints,
    firstGate: number,
    signals: Float32Array,
    first: number,
  ): void {
    const { seen, counts, recent, near, occurrences, outputs } = this;
    this.findOccurrences(text, at, Math.max(floor, at - CACHE_REACH));
    for (let kind = 0; kind < CONTEXTS; kind++) {
      const total = this.totals[kind];
      if (total === 0) continue;
      let distinct = 0;
      let totalRecent = 0;
      for (let index = 0; index < total; index++) {
        const earlier = occurrences[CONTEXTS * index + kind];
        const output = outputs[text.units[earlier]];
        const distance = at - earlier;
        const recency = 1 / (1 + (distance / RECENT) * (distance / RECENT));
        if (counts[output]++ === 0) seen[distinct++] = output;
        recent[output] += recency;
        near[output] += NEAR / (NEAR + distance);
        totalRecent += recency;
      }
      const signal = first + SIGNALS_PER_CONTEXT * kind;
      signals[signal] = 0.3 + Math.log(total) / 4;
      signals[signal + 1] = distinct / total;
      signals[signal + 2] = 1.5 - Math.log(at - occurrences[kind]) / 9;
      this.hint(distinct, total, totalRecent, ngrams, hints, firstGate + (LISTS + 1) * kind);
    }
  }

  /** The kinds take their steps in turn, so that their waits for memory overlap. */
  private findOccurrences({ units, links }: LinkedText, at: number, earliest: number): void {
    const { occurrences, totals } = this;
    const most = at === 0 || this.forms[units[at - 1]] < 0 ? MOST_READ_AT_WORD_START : MOST_READ;
    totals.fill(0);
    for (let index = 0, isGoing = true; index < most && isGoing; index++) {
      isGoing = false;
      for (let kind = 0, kinds = index < MOST_READ ? CONTEXTS : 1; kind < kinds; kind++) {
        if (totals[kind] < index) continue;
        const earlier = links[CONTEXTS * (index === 0 ? at : occurrences[CONTEXTS * (index - 1) + kind]) + kind];
        occurrences[CONTEXTS * index + kind] = earlier;
        if (earlier < earliest) continue;
        totals[kind]++;
        isGoing = true;
      }
    }
  }

  private hint(distinct: number, total: number, totalRecent: number, ngrams: NgramAdviser, hints: Hints, gate: number) {
    const { seen, counts, recent, near } = this;
    const { votes } = hints;
    const first = votes.count;
    votes.expect(LISTS * distinct);
    votes.count += LISTS * distinct;
    const { outputs, values } = votes;
    for (let index = 0, at = first; index < distinct; index++, at++) {
      const output = seen[index];
      // A repeat says more, the less the n-grams expect it.
      const expected = ngrams.probability(output) + 1e-6;
      for (let list = 0; list < LISTS; list++) outputs[at + list * distinct] = output;
      values[at] = Math.log(1 + counts[output] / ((total + 2) * expected)) / 2;
      values[at + distinct] = Math.log(1 + recent[output] / ((totalRecent + 2) * expected)) / 2;
      values[at + 2 * distinct] = Math.sqrt(Math.sqrt(counts[output])) - 1;
      values[at + 3 * distinct] = Math.sqrt(near[output]);
      counts[output] = recent[output] = near[output] = 0;
    }
    for (let list = 0; list < LISTS; list++)
      hints.add(votes, first + list * distinct, first + (list + 1) * distinct, gate + list, gate + LISTS);
  }
}
