import { HASH_BASE } from "../core/rolling-hash.ts";

const BITS_PER_WORD = 16;

/** Says at a glance that nearly any string is not among some words: a Bloom filter with one hash. */
export class WordFilter {
  private readonly bits: Int32Array;
  private readonly shift: number;

  constructor(expectedWords: number) {
    this.shift = Math.max(2, Math.clz32(BITS_PER_WORD * (expectedWords + 2)));
    this.bits = new Int32Array(2 ** (32 - this.shift - 5));
  }

  add(hash: number): void {
    const bit = Math.imul(hash, 0x9e3779b1) >>> this.shift;
    this.bits[bit >> 5] |= 1 << bit;
  }

  mayHave(hash: number): boolean {
    const bit = Math.imul(hash, 0x9e3779b1) >>> this.shift;
    return (this.bits[bit >> 5] & (1 << bit)) !== 0;
  }
}

/** Gives the hash of any start followed by the rest of a word from some place, in one step. */
export class Endings {
  private readonly hashes: Int32Array;
  private readonly factors: Int32Array;

  constructor(longest: number) {
    this.hashes = new Int32Array(longest + 2);
    this.factors = new Int32Array(longest + 2);
  }

  set(symbols: Uint8Array, length: number): void {
    const { hashes, factors } = this;
    hashes[length] = hashes[length + 1] = 0;
    factors[length] = factors[length + 1] = 1;
    for (let at = length - 1; at >= 0; at--) {
      hashes[at] = hashes[at + 1] + Math.imul(symbols[at], factors[at + 1]);
      factors[at] = Math.imul(factors[at + 1], HASH_BASE);
    }
  }

  hashAfter(start: number, from: number): number {
    return (Math.imul(start, this.factors[from]) + this.hashes[from]) | 0;
  }
}
