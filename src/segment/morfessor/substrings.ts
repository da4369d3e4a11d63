import { PairTable } from "../../core/pair-table.ts";
import { scramble } from "../../core/random.ts";
import { Alphabet } from "../alphabet.ts";

const FIRST_BASE = 0x9e3779b3 | 0;
const SECOND_BASE = 0x2c1b3c6d;
const FILTER_BITS_PER_WORD = 64;

/**
 * Words spelled end to end, and a table that gives numbers to stretches of them. Stretches that are spelled alike
 * share an entry, which is found in constant time by two polynomial hashes of 32 bits.
 */
export class Substrings {
  readonly alphabet = new Alphabet();
  readonly symbols: Int32Array;
  /** Where each word begins, and where the next would. */
  readonly starts: Int32Array;
  readonly longestWord: number = 0;
  /** In pairs: the hashes of all that precedes each position, and the bases to the power of each length. */
  private readonly hashes: Int32Array;
  private readonly powers: Int32Array;
  private readonly numbers: PairTable;
  /** A bit for each entry, by its first hash. Most look-ups fail, and this is small enough to stay in the cache. */
  private readonly filter: Int32Array;
  private readonly filterShift: number;

  constructor(words: readonly string[]) {
    const { alphabet } = this;
    const symbols = new Int32Array(words.reduce((length, word) => length + word.length, 0));
    const starts = new Int32Array(words.length + 1);
    for (let word = 0; word < words.length; word++) {
      const length = alphabet.spell(words[word], true);
      for (let at = 0; at < length; at++) symbols[starts[word] + at] = alphabet.symbols[at];
      starts[word + 1] = starts[word] + length;
      this.longestWord = Math.max(this.longestWord, length);
    }
    this.symbols = symbols;
    this.starts = starts;
    this.hashes = runningHashes(symbols, 0);
    this.powers = runningHashes(new Int32Array(this.longestWord), 1);
    this.numbers = new PairTable(3 * words.length);
    this.filterShift = Math.clz32(FILTER_BITS_PER_WORD * (words.length + 1));
    this.filter = new Int32Array(2 ** (27 - this.filterShift));
  }

  /** The number of the stretch, or 0. */
  get(start: number, end: number): number {
    const first = this.hash(start, end, 0);
    const bit = first >>> this.filterShift;
    return this.filter[bit >> 5] & (1 << bit) ? this.numbers.get(first, this.hash(start, end, 1)) : 0;
  }

  /** The number of the stretch, which becomes `number` if it had none. */
  add(start: number, end: number, number: number): number {
    const first = this.hash(start, end, 0);
    const bit = first >>> this.filterShift;
    this.filter[bit >> 5] |= 1 << bit;
    return this.numbers.add(first, this.hash(start, end, 1), number);
  }

  /** Whether the stretch is something written twice. */
  isDoubled(start: number, middle: number, end: number): boolean {
    if (middle - start !== end - middle) return false;
    for (let at = start; at < middle; at++) if (this.symbols[at] !== this.symbols[at + middle - start]) return false;
    return true;
  }

  private hash(start: number, end: number, which: number): number {
    const { hashes, powers } = this;
    return (hashes[2 * end + which] - Math.imul(hashes[2 * start + which], powers[2 * (end - start) + which])) | 0;
  }
}

function runningHashes(symbols: Int32Array, initial: number): Int32Array {
  const hashes = new Int32Array(2 * symbols.length + 2).fill(initial, 0, 2);
  for (let at = 0; at < symbols.length; at++) {
    const value = scramble(symbols[at]);
    hashes[2 * at + 2] = Math.imul(hashes[2 * at], FIRST_BASE) + value;
    hashes[2 * at + 3] = Math.imul(hashes[2 * at + 1], SECOND_BASE) + value;
  }
  return hashes;
}
