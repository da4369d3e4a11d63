import { editScript, type Rewrite } from "../../learn/edit-script.ts";
import { combine } from "../../learn/feature-lattice.ts";
import { Tally } from "../../learn/tally.ts";
import type { Chunked } from "./align.ts";
import { hashOf, type Spelling } from "./spelling.ts";

export const PREFIX = 0;
export const SUFFIX = 1;
export type Side = typeof PREFIX | typeof SUFFIX;

/** Letters that stand for some morphs before or after the stem. All its numbers but `length` are hashes. */
export interface Affix {
  id: number;
  length: number;
  output: string;
  outputHash: number;
  firstMorph: number;
  lastMorph: number;
}

/** How one end of a stem is written back to its underlying form. */
export interface Rule extends Rewrite {
  id: number;
  toHash: number;
}

/** As they are stored. A rule's context is what it takes away, or else the stem's outer letter, and the letter beyond. */
export interface Entries {
  affixes: [side: Side, surface: string, output: string][];
  rules: [side: Side, context: string, from: string, to: string][];
}

export function affixOf(side: Side, surface: string, output: string): Affix {
  const morphs = output.split(" ").map(hashOf);
  const outputHash = hashOf(output);
  const id = combine(combine(hashOf(surface), outputHash), side);
  return {
    id,
    length: surface.length,
    output,
    outputHash,
    firstMorph: morphs[0],
    lastMorph: morphs[morphs.length - 1],
  };
}

export const ruleOf = (side: Side, { from, to }: Rewrite): Rule => ({
  from,
  to,
  id: combine(combine(hashOf(from), hashOf(to)), 2 + side),
  toHash: hashOf(to),
});

export const UNCHANGED: Rule = { from: "", to: "", id: 0, toHash: 0 };

/** Every affix and rule that some labelled word needs. */
export function entriesOf(words: readonly Chunked[]): Entries {
  const affixes = new Map<string, Entries["affixes"][number]>();
  const rules = new Map<string, Entries["rules"][number]>();
  const addRule = (side: Side, context: string, { from, to }: Rewrite) => {
    if (from !== to) rules.set(`${side}\t${context}\t${from}\t${to}`, [side, context, from, to]);
  };
  for (const { word, chunks, stem } of words) {
    const padded = ` ${word} `;
    let start = 1;
    for (const [at, { surface, output }] of chunks.entries()) {
      const end = start + surface.length;
      if (at === stem) {
        const { head, tail } = editScript(surface, output);
        addRule(PREFIX, padded.slice(start - 1, start + (head.from.length || 1)), head);
        addRule(SUFFIX, padded.slice(end - (tail.from.length || 1), end + 1), tail);
      } else {
        const side = at < stem ? PREFIX : SUFFIX;
        affixes.set(`${side}\t${surface}\t${output}`, [side, surface, output]);
      }
      start = end;
    }
  }
  return { affixes: [...affixes.values()], rules: [...rules.values()] };
}

/** Lists by the hash of their letters. Each shorter stretch has a list too, so a search ends at the first with none. */
class Index<T> {
  private readonly lists: T[][] = [];
  /** The number of each list, from 1. */
  private readonly numbers = new Tally();

  get(hash: number): T[] | undefined {
    const number = this.numbers.count(hash);
    return number === 0 ? undefined : this.lists[number - 1];
  }

  add(side: Side, letters: string, item: T): void {
    for (let length = 1; length <= letters.length; length++) {
      const hash = hashOf(side === PREFIX ? letters.slice(0, length) : letters.slice(-length));
      if (!this.get(hash)) this.numbers.add(hash, this.lists.push([]));
    }
    this.get(hashOf(letters))?.push(item);
  }
}

/** The affixes and rules that an analysis may use. */
export class Inventory {
  readonly entries: Entries;
  readonly hasRules: boolean;
  private readonly affixes = [new Index<Affix>(), new Index<Affix>()];
  private readonly rules = [new Index<Rule>(), new Index<Rule>()];

  constructor(entries: Entries) {
    this.entries = entries;
    this.hasRules = entries.rules.length > 0;
    for (const [side, surface, output] of entries.affixes)
      this.affixes[side].add(side, surface, affixOf(side, surface, output));
    for (const [side, context, from, to] of entries.rules)
      this.rules[side].add(side, context, ruleOf(side, { from, to }));
  }

  /** The affixes spelt by the letters with this hash; undefined if no longer one can be found from the same place. */
  affixesSpelt(side: Side, hash: number): Affix[] | undefined {
    return this.affixes[side].get(hash);
  }

  /** The rules for a stem that begins, or ends, at `edge`. The first leaves it unchanged. */
  rulesAt(side: Side, word: Spelling, edge: number): Rule[] {
    const found = [UNCHANGED];
    const room = side === PREFIX ? word.length - edge : edge;
    for (let length = 1; length <= room; length++) {
      const context = side === PREFIX ? word.hash(edge - 1, edge + length) : word.hash(edge - length, edge + 1);
      const rules = this.rules[side].get(context);
      if (!rules) break;
      found.push(...rules);
    }
    return found;
  }
}
