import type { Entries } from "./cells.ts";
import type { Pairs } from "./pairs.ts";
import { FAMILY, type Relatives } from "./relatives.ts";
import type { Likeness } from "./spelling.ts";

// An entry's record has a count for each direction, and then a prior count for each.
export const RECORD = 4;
export const PRIOR = 2;
/** A direction's place in a record. */
export const FORWARD = 0;
export const BACKWARD = 1;

/** The weight of the relatives' translations in the prior, where a word's frequency has 1 and the same spelling has 1. */
const KINSHIP = 3;
/** A word's links to another are shared with its relatives only if they are this share of its tokens. */
const LEAST_SHARED = 0.004;
/** An entry with less count than this has no cells left. */
const NEGLIGIBLE = 1e-5;

/** What is known of each pair of words: how often they were linked, and what to expect if they never were. */
export class Lexicon {
  readonly records: Float32Array;
  private readonly pairs: Pairs;
  private readonly entries: Entries;
  private readonly likeness: Float32Array;
  private readonly sourceRelatives: Relatives;
  private readonly targetRelatives: Relatives;
  /** The counts of the present source word's family with each target word. */
  private readonly row: Float32Array;
  /** The entries that are worth sharing: see `Entries`. */
  private readonly strong: Entries & { counts: Float32Array };

  constructor(pairs: Pairs, entries: Entries, likeness: Likeness, [source, target]: Relatives[]) {
    const size = entries.targets.length;
    this.pairs = pairs;
    this.entries = entries;
    this.records = new Float32Array(RECORD * size);
    this.likeness = new Float32Array(size);
    for (let word = 0; word < pairs.source.words.length; word++) this.compareSpellings(word, likeness);
    this.sourceRelatives = source;
    this.targetRelatives = target;
    this.row = new Float32Array(pairs.target.words.length);
    this.strong = { starts: entries.starts.slice(), targets: new Int32Array(size), counts: new Float32Array(size) };
  }

  private compareSpellings(word: number, likeness: Likeness): void {
    const { starts, targets } = this.entries;
    likeness.choose(word);
    for (let entry = starts[word]; entry < starts[word + 1]; entry++)
      this.likeness[entry] = likeness.to(targets[entry]);
  }

  /** Sets each entry's prior from its words' frequencies and spelling, and from the links between their relatives. */
  updatePriors(): void {
    const words = this.pairs.source.words.length;
    for (let word = 0; word < words; word++) this.findStrong(word);
    for (let word = 0; word < words; word++) {
      this.poolFamily(word, 1);
      this.setPriors(word);
      this.poolFamily(word, 0);
    }
  }

  private countOf(entry: number): number {
    return (this.records[RECORD * entry + FORWARD] + this.records[RECORD * entry + BACKWARD]) / 2;
  }

  private isStrong(word: number, count: number): boolean {
    return count >= LEAST_SHARED * this.pairs.source.counts[word];
  }

  private findStrong(word: number): void {
    const { entries, strong } = this;
    let kept = strong.starts[word];
    for (let entry = entries.starts[word]; entry < entries.starts[word + 1]; entry++) {
      strong.targets[kept] = entries.targets[entry];
      strong.counts[kept] = this.countOf(entry);
      kept += Number(this.isStrong(word, this.countOf(entry)));
    }
    strong.starts[word + 1] = kept;
  }

  /** Adds the family's counts to the row or, with a `share` of 0, clears them. */
  private poolFamily(word: number, share: number): void {
    const { row } = this;
    const { members, weights } = this.sourceRelatives;
    const { starts, targets, counts } = this.strong;
    for (let at = FAMILY * word; at < FAMILY * (word + 1) && weights[at] > 0; at++) {
      for (let entry = starts[members[at]]; entry < starts[members[at] + 1]; entry++) {
        row[targets[entry]] = share * (row[targets[entry]] + weights[at] * counts[entry]);
      }
    }
  }

  private setPriors(word: number): void {
    const { row, records, entries, likeness, sourceRelatives } = this;
    const { source, target } = this.pairs;
    const { members, weights, sizes } = this.targetRelatives;
    const scale = KINSHIP / sourceRelatives.sizes[word];
    for (let entry = entries.starts[word]; entry < entries.starts[word + 1]; entry++) {
      const count = this.countOf(entry);
      if (count < NEGLIGIBLE && records[RECORD * entry + PRIOR] > 0) continue;
      const other = entries.targets[entry];
      // The entry's own count must not vouch for it.
      let pooled = this.isStrong(word, count)
        ? -count * sourceRelatives.weights[FAMILY * word] * weights[FAMILY * other]
        : 0;
      for (let at = FAMILY * other; at < FAMILY * (other + 1); at++) pooled += weights[at] * row[members[at]];
      const kinship = (Math.max(0, pooled) * scale) / sizes[other];
      const at = RECORD * entry + PRIOR;
      records[at + FORWARD] = likeness[entry] + target.counts[other] * (kinship + 1 / target.ids.length);
      records[at + BACKWARD] = likeness[entry] + source.counts[word] * (kinship + 1 / source.ids.length);
    }
  }
}
