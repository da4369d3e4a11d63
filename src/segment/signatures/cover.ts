import { sum } from "../../core/arrays.ts";
import type { Candidates } from "./candidates.ts";

/** A signature in pieces. */
export interface Paradigm {
  affixes: number[];
  stems: number[];
}

/** An affix needs a stem for every so many words, and two at least. Rarer ones are mostly ends of stems. */
const WORDS_PER_USE = 500;

/** Signatures chosen greedily by the bits that they save over a plain list of the words. None share a word. */
export class Cover {
  /** By their affixes. */
  readonly paradigms = new Map<string, Paradigm>();
  savedBits = 0;
  private readonly candidates: Candidates;
  private readonly isTaken: Uint8Array;
  /** By affix, what a signature pays to name it, with a share of its spelling. A rare affix is not to be had. */
  private readonly pointerBits: Float64Array;

  /** `uses` are by affix: how many stems are expected to take it. */
  constructor(candidates: Candidates, uses: Float64Array) {
    this.candidates = candidates;
    this.isTaken = new Uint8Array(candidates.wordCount);
    const total = sum(uses);
    const least = Math.max(2, candidates.wordCount / WORDS_PER_USE);
    this.pointerBits = uses.map((count, affix) =>
      count < least ? Infinity : Math.log2(total / count) + candidates.bitsOf(affix) / count,
    );
  }

  /** Groups the stems by the affixes of their free words, and accepts the groups that save bits. Says if any did. */
  extend(): boolean {
    const before = this.savedBits;
    // By the saving of each stem, not of all: else small signatures with many stems would break up the full ones.
    const ranked = this.groups()
      .map((group) => ({ group, saving: this.savingOf(group) / group.stems.length }))
      .filter(({ saving }) => saving > 0)
      .sort((a, b) => b.saving - a.saving);
    for (const { group } of ranked) this.offer(group);
    return this.savedBits > before;
  }

  private groups(): Paradigm[] {
    const groups = new Map<string, Paradigm>();
    for (const stem of this.candidates.stems) {
      const affixes = this.affixesAt(this.freeSplits(stem));
      if (affixes.length > 1) addStems(groups, affixes, [stem]);
    }
    return [...groups.values()];
  }

  /** Accepts a signature with those of its stems that still have all their words, if it still saves bits. */
  private offer({ affixes, stems }: Paradigm): void {
    const { isTaken, candidates } = this;
    const kept: number[] = [];
    const taken: number[] = [];
    for (const stem of stems) {
      const splits = this.freeSplits(stem);
      if (splits.length < affixes.length) continue;
      kept.push(stem);
      for (const split of splits) {
        taken.push(candidates.words[split]);
        isTaken[candidates.words[split]] = 1;
      }
    }
    const saving = kept.length > 0 ? this.savingOf({ affixes, stems: kept }) : 0;
    if (saving > 0) {
      addStems(this.paradigms, affixes, kept);
      this.savedBits += saving;
    } else for (const word of taken) isTaken[word] = 0;
  }

  private freeSplits(stem: number): number[] {
    const { firstSplits, words, affixes } = this.candidates;
    const free: number[] = [];
    for (let split = firstSplits[stem]; split < firstSplits[stem + 1]; split++) {
      if (!this.isTaken[words[split]] && this.pointerBits[affixes[split]] < Infinity) free.push(split);
    }
    return free;
  }

  private affixesAt(splits: number[]): number[] {
    return splits.map((split) => this.candidates.affixes[split]).sort((a, b) => a - b);
  }

  /**
   * Before, each word is an entry in a list. After, each stem is, with a pointer to the signature, which points to its
   * affixes. An entry costs its letters less what the list gains from having no order.
   */
  private savingOf({ affixes, stems }: Paradigm): number {
    const { candidates } = this;
    const orderBits = Math.log2(candidates.wordCount / Math.E);
    const stemBits = sum(stems.map((stem) => candidates.bitsOf(stem) - orderBits));
    const affixBits = sum(affixes.map((affix) => candidates.bitsOf(affix)));
    const known = this.paradigms.get(affixes.join())?.stems.length ?? 0;
    const toSignature = Math.log2(candidates.wordCount / (known + stems.length));
    const toAffixes = known > 0 ? 0 : sum(affixes.map((affix) => this.pointerBits[affix]));
    return (affixes.length - 1) * stemBits + stems.length * (affixBits - toSignature) - toAffixes;
  }
}

function addStems(paradigms: Map<string, Paradigm>, affixes: number[], stems: number[]): void {
  const key = affixes.join();
  const paradigm = paradigms.get(key);
  if (paradigm) for (const stem of stems) paradigm.stems.push(stem);
  else paradigms.set(key, { affixes, stems });
}
