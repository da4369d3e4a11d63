import * as v from "valibot";
import { Automaton, DEAD, END } from "../../channel/automaton.ts";
import { type Letters, LONGEST_WORD } from "../../channel/letters.ts";
import { Heap } from "../../core/heap.ts";
import { arrayOf, type Stored, settingsOf } from "../../core/model.ts";
import { Vocabulary } from "../../core/vocabulary.ts";
import { restoreCase } from "../../text/casing.ts";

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

/** Bits are stored in such steps, in a byte. */
const STEPS_PER_BIT = 8;
const MOST_PATTERNS = 256;
const Settings = v.object({ patterns: v.array(v.string()) });

/**
 * The known words, as a trie whose nodes are in breadth-first order: each one's symbol and number of children. A word
 * is a node with the symbol END, and has a byte for its cost and one for its capitals.
 */
export class Lexicon {
  readonly letters: Letters;
  /** A path's bits are those of the likeliest word that it leads to. */
  readonly automaton: Automaton;
  private readonly stored: Stored;
  private readonly patterns: string[];
  private readonly patternOfNode: Uint8Array;
  private readonly slips: Vocabulary;
  private readonly symbols = new Uint8Array(LONGEST_WORD + 1);

  constructor(stored: Stored, letters: Letters) {
    const [symbols, children, bits, casings, slips] = ["symbols", "children", "bits", "casings", "slips"].map((name) =>
      arrayOf(stored, name, Uint8Array),
    );
    this.stored = stored;
    this.letters = letters;
    this.patterns = settingsOf(stored, Settings).patterns;
    this.slips = Vocabulary.fromBytes(slips);
    this.patternOfNode = new Uint8Array(symbols.length);
    const starts = new Int32Array(symbols.length + 1);
    const costs = new Float32Array(symbols.length);
    const targets = new Int32Array(symbols.length);
    unpack(symbols, children, bits, casings, starts, costs, targets, this.patternOfNode);
    this.automaton = new Automaton({ start: 0, startCost: costs[0], starts, symbols, costs, targets });
  }

  /** Words too long, or with a letter that has no symbol, are left out. */
  static of(
    entries: readonly Entry[],
    bitsOf: (count: number) => number,
    letters: Letters,
    slips: string[] = [],
  ): Lexicon {
    const symbols = new Uint8Array(LONGEST_WORD + 1);
    const spelt = entries.flatMap((entry) =>
      entry.form.length <= LONGEST_WORD && letters.spell(entry.form, symbols)
        ? { entry, key: String.fromCharCode.apply(null, symbols.subarray(0, entry.form.length + 1) as never) }
        : [],
    );
    spelt.sort((a, b) => (a.key < b.key ? -1 : 1));
    const { ends, ...trie } = breadthFirst(spelt.map(({ key }) => key));
    const patterns = commonestPatterns(entries);
    const arrays = {
      ...trie,
      bits: Uint8Array.from(ends, (word) => Math.min(255, Math.round(STEPS_PER_BIT * bitsOf(spelt[word].entry.count)))),
      casings: Uint8Array.from(ends, (word) => Math.max(0, patterns.indexOf(spelt[word].entry.pattern))),
      slips: new Vocabulary(slips).toBytes(),
    };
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
    const node = this.spell(form) ? this.walk(form.length + 1) : DEAD;
    return node === DEAD ? form : restoreCase({ lower: form, pattern: this.patterns[this.patternOfNode[node]] });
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
    for (let length = 0, node = 0, bits = automaton.startCost; length < form.length && node !== DEAD; length++) {
      if (automaton.step(node, END) !== DEAD) found.push([length, bits + automaton.stepCost[0]]);
      node = automaton.step(node, this.symbols[length]);
      bits += automaton.stepCost[0];
    }
    return found;
  }

  /** The commonest known words that begin with `prefix`, the commonest first. */
  completions(prefix: string, count: number): string[] {
    const { starts, symbols, costs } = this.automaton;
    const found: string[] = [];
    const paths = [{ node: this.spell(prefix) ? this.walk(prefix.length) : DEAD, form: prefix }];
    const queue = new Heap();
    if (paths[0].node !== DEAD) queue.push(0, 0);
    while (queue.size > 0 && found.length < count) {
      const priority = queue.topPriority;
      const { node, form } = paths[queue.pop()];
      if (form.startsWith(BOUND)) continue;
      if (node > 0 && symbols[node] === END && !isBound(form)) found.push(form);
      for (let child = starts[node]; child < starts[node + 1]; child++) {
        queue.push(
          paths.push({ node: child, form: form + this.letters.letter(symbols[child]) }) - 1,
          priority - costs[child],
        );
      }
    }
    return found;
  }

  private spell(form: string): boolean {
    return form.length <= LONGEST_WORD && this.letters.spell(form, this.symbols);
  }

  private walk(length: number): number {
    let node = 0;
    for (let at = 0; at < length && node !== DEAD; at++) node = this.automaton.step(node, this.symbols[at]);
    return node;
  }
}

/** The trie of sorted keys that each end in END, and the key that each END belongs to. */
function breadthFirst(keys: readonly string[]) {
  const symbols = [END];
  const children: number[] = [];
  const ends: number[] = [];
  // The nodes of one depth, each as the range of keys that pass through it.
  for (let depth = 0, ranges = [0, keys.length]; ranges.length > 0; depth++) {
    const next: number[] = [];
    for (let range = 0; range < ranges.length; range += 2) {
      const before = symbols.length;
      for (let key = ranges[range], last = ranges[range + 1]; key < last; ) {
        const first = key;
        const symbol = keys[first].charCodeAt(depth);
        while (key < last && keys[key].charCodeAt(depth) === symbol) key++;
        symbols.push(symbol);
        if (symbol === END) ends.push(first);
        else next.push(first, key);
      }
      children.push(symbols.length - before);
    }
    ranges = next;
  }
  return { symbols: Uint8Array.from(symbols), children: Uint8Array.from(children), ends };
}

/** Only the root and the nodes that are not END have a number of children. */
function unpack(
  symbols: Uint8Array,
  children: Uint8Array,
  bits: Uint8Array,
  casings: Uint8Array,
  starts: Int32Array,
  costs: Float32Array,
  targets: Int32Array,
  patternOfNode: Uint8Array,
): void {
  let start = symbols.length;
  starts[start] = start;
  for (let node = symbols.length - 1, inner = children.length, word = bits.length; node >= 0; node--) {
    targets[node] = node;
    if (node > 0 && symbols[node] === END) {
      costs[node] = bits[--word] / STEPS_PER_BIT;
      patternOfNode[node] = casings[word];
    } else {
      const end = start;
      start -= children[--inner];
      let least = Infinity;
      for (let child = start; child < end; child++) if (costs[child] < least) least = costs[child];
      for (let child = start; child < end; child++) costs[child] -= least;
      costs[node] = least;
    }
    starts[node] = start;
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
