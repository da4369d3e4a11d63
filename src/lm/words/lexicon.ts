import * as v from "valibot";
import { type Automaton, byteIn, costIn, DEAD, END, endOfArcs, TICKS_PER_BIT, WIDTH } from "../../channel/automaton.ts";
import { type Letters, LONGEST_WORD } from "../../channel/letters.ts";
import { Heap } from "../../core/heap.ts";
import { arrayOf, type Stored, settingsOf } from "../../core/model.ts";
import { extendHash } from "../../core/rolling-hash.ts";
import { Vocabulary } from "../../core/vocabulary.ts";
import { restoreCase } from "../../text/casing.ts";
import { decodeTrie, encodeTrie } from "./stored-trie.ts";

/** A look-up form, how often it was seen, and its usual capitals as `splitCase` gives them. */
export interface Entry {
  form: string;
  count: number;
  pattern: string;
}

/**
 * Marks the part of a word before a name, a number or a foreign stem, and that part: eThekwini has the entries
 * `ethekwini`, `e-` and `-thekwini`.
 */
export const BOUND = "-";
export const isBound = (form: string): boolean => form.startsWith(BOUND) || form.endsWith(BOUND);

const MOST_PATTERNS = 256;
const Settings = v.object({ patterns: v.array(v.string()) });

/** The known words, with their bits and their usual capitals. */
export class Lexicon {
  readonly letters: Letters;
  /** A path's bits are those of the likeliest word that it leads to. */
  readonly automaton: Automaton;
  private readonly stored: Stored;
  private readonly patterns: string[];
  private readonly slips: Vocabulary;
  private readonly symbols = new Uint8Array(LONGEST_WORD + 1);

  constructor(stored: Stored, letters: Letters) {
    this.stored = stored;
    this.letters = letters;
    this.patterns = settingsOf(stored, Settings).patterns;
    this.slips = Vocabulary.fromBytes(arrayOf(stored, "slips", Uint8Array));
    this.automaton = decodeTrie(arrayOf(stored, "trie", Uint8Array));
  }

  /** Words too long, or with a letter that has no symbol, are left out. */
  static of(
    entries: readonly Entry[],
    bitsOf: (count: number) => number,
    letters: Letters,
    slips: string[] = [],
  ): Lexicon {
    const symbols = new Uint8Array(LONGEST_WORD + 1);
    const patterns = commonestPatterns(entries);
    const words = entries.flatMap(({ form, count, pattern }) => {
      if (form.length > LONGEST_WORD || !letters.spell(form, symbols)) return [];
      const key = Reflect.apply(String.fromCharCode, undefined, symbols.subarray(0, form.length + 1));
      return { key, bits: bitsOf(count), casing: Math.max(0, patterns.indexOf(pattern)) };
    });
    const arrays = { trie: encodeTrie(words), slips: new Vocabulary(slips).toBytes() };
    return new Lexicon({ kind: "lexicon", settings: { patterns }, arrays }, letters);
  }

  store(): Stored {
    return this.stored;
  }

  /** The bits of a look-up form; infinite if it is unknown. */
  cost(form: string): number {
    return this.spell(form) ? this.automaton.cost(this.symbols, form.length + 1) : Infinity;
  }

  /** A look-up form with the capitals that it usually has inside a sentence. */
  written(form: string): string {
    const casing = this.automaton.step(this.stateAfter(form), END);
    return casing === DEAD ? form : restoreCase({ lower: form, pattern: this.patterns[casing] });
  }

  /** False for nearly all pairs of forms that are no known word when joined. It is quicker than looking. */
  mayJoin(first: string, second: string): boolean {
    let hash = 0;
    for (let at = 0; at < first.length; at++) hash = extendHash(hash, this.letters.symbolAt(first, at));
    for (let at = 0; at < second.length; at++) hash = extendHash(hash, this.letters.symbolAt(second, at));
    return this.automaton.filter?.mayHave(hash) ?? true;
  }

  private stateAfter(text: string): number {
    let state = this.automaton.start;
    for (let at = 0; at < text.length && state !== DEAD; at++)
      state = this.automaton.step(state, this.letters.symbolAt(text, at));
    return state;
  }

  /** Whether a form was in the training text, but looks like a typo there. It is not among the known words. */
  isSlip(form: string): boolean {
    return this.slips.idOf(form) >= 0;
  }

  /** The known words that a form begins with, other than itself: the length and the bits of each. */
  openings(form: string): [length: number, bits: number][] {
    const { automaton } = this;
    const found: [number, number][] = [];
    if (!this.spell(form)) return found;
    for (let length = 0, node = 0, cost = automaton.startCost; length < form.length && node !== DEAD; length++) {
      if (automaton.step(node, END) !== DEAD) found.push([length, (cost + automaton.stepCost) / TICKS_PER_BIT]);
      node = automaton.step(node, this.symbols[length]);
      cost += automaton.stepCost;
    }
    return found;
  }

  /** The commonest known words that begin with `prefix`, the commonest first. */
  completions(prefix: string, count: number): string[] {
    const { records } = this.automaton;
    const found: string[] = [];
    // A path that has taken END is a whole word, and has no state.
    const paths = [{ state: this.stateAfter(prefix), form: prefix }];
    const queue = new Heap();
    if (paths[0].state !== DEAD) queue.push(0, 0);
    while (queue.size > 0 && found.length < count) {
      const priority = queue.topPriority;
      const { state, form } = paths[queue.pop()];
      if (state === DEAD && !isBound(form)) found.push(form);
      if (state === DEAD || form.startsWith(BOUND)) continue;
      for (let arc = state + WIDTH; arc < endOfArcs(records, state); arc += WIDTH) {
        const symbol = byteIn(records[arc]);
        const path = { state: symbol === END ? DEAD : records[arc + 1], form: form + this.letters.letter(symbol) };
        queue.push(paths.push(path) - 1, priority - costIn(records[arc]));
      }
    }
    return found;
  }

  private spell(form: string): boolean {
    return form.length <= LONGEST_WORD && this.letters.spell(form, this.symbols);
  }
}

function commonestPatterns(entries: readonly Entry[]): string[] {
  const counts = new Map([["", Infinity]]);
  for (const { pattern, count } of entries) counts.set(pattern, (counts.get(pattern) ?? 0) + count);
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_PATTERNS)
    .map(([pattern]) => pattern);
}
