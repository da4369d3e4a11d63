export const SIDES = ["prefix", "suffix"] as const;
export type Side = (typeof SIDES)[number];

/** Each of the stems occurs with each of the affixes. The empty affix is the stem alone. */
export interface Signature {
  affixes: string[];
  stems: string[];
}

/** Signatures on one side of some words. No word is in two of them. */
export interface Layer {
  side: Side;
  signatures: Signature[];
}

/** In letters. */
export const SHORTEST_STEM = 3;
export const LONGEST_AFFIX = 7;

/** About what a letter costs to spell, in bits. */
const LETTER_BITS = 3;

/** A layer, indexed to part a stem from its affix. */
export class Affixes {
  readonly side: Side;
  private readonly byStem = new Map<string, string[]>();
  /** By affix, and by the letter beside it: how many stems take it. */
  private readonly uses = new Map<string, Map<string, number>>();
  private longestAffix = 0;

  constructor({ side, signatures }: Layer) {
    this.side = side;
    for (const { affixes, stems } of signatures) {
      for (const stem of stems) this.byStem.set(stem, (this.byStem.get(stem) ?? []).concat(affixes));
      for (const affix of affixes) this.count(affix, stems);
    }
  }

  /** The stem that a signature gives the word, or else the one that describes it in fewest bits. */
  stemOf(word: string): string {
    const isSuffix = this.side === "suffix";
    let best = word;
    let fewestBits = Infinity;
    for (let length = Math.min(word.length - SHORTEST_STEM, this.longestAffix); length >= 0; length--) {
      const affix = isSuffix ? word.slice(word.length - length) : word.slice(0, length);
      const neighbours = this.uses.get(affix);
      if (!neighbours) continue;
      const stem = isSuffix ? word.slice(0, word.length - length) : word.slice(length);
      const signature = this.byStem.get(stem);
      if (signature?.includes(affix)) return stem;
      const stemBits = Math.min(LETTER_BITS * stem.length, signature ? Math.log2(this.byStem.size) : Infinity);
      const bits = stemBits - Math.log2(neighbours.get(this.edgeOf(stem)) ?? 0);
      if (bits < fewestBits) [best, fewestBits] = [stem, bits];
    }
    return best;
  }

  private edgeOf(stem: string): string {
    return stem[this.side === "suffix" ? stem.length - 1 : 0];
  }

  private count(affix: string, stems: readonly string[]): void {
    const neighbours = this.uses.get(affix) ?? new Map<string, number>();
    for (const stem of stems) neighbours.set(this.edgeOf(stem), (neighbours.get(this.edgeOf(stem)) ?? 0) + 1);
    this.uses.set(affix, neighbours);
    this.longestAffix = Math.max(this.longestAffix, affix.length);
  }
}
