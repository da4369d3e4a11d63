import { withRoom } from "../core/arrays.ts";
import { PairTable } from "../core/pair-table.ts";
import { HASH_START, hashStep } from "../core/vocabulary.ts";
import type { WordCounts } from "../text/corpus.ts";
import { Alphabet, APART } from "./alphabet.ts";

/** A longer run is learned from in parts. That bounds the length of a piece, and keeps a run's probability above 0. */
const MAX_RUN = 32;

/**
 * What trainers learn from: the distinct runs of letters, of digits and of other characters in a text's words.
 * They lie in one array of symbols, with APART before and after each.
 */
export class Runs {
  readonly alphabet = new Alphabet();
  size = 0;
  symbols: Int32Array;
  /** Where each run begins, and where the next would. */
  starts: Int32Array;
  counts: Float64Array;
  private numbers: PairTable;

  constructor({ words, counts }: WordCounts) {
    this.symbols = new Int32Array(12 * words.length);
    this.starts = new Int32Array(words.length + 1);
    this.counts = new Float64Array(words.length + 1);
    this.numbers = new PairTable(words.length);
    this.starts[0] = 1;
    for (let word = 0; word < words.length; word++) this.addWord(words[word], counts[word]);
    this.symbols = this.symbols.subarray(0, this.starts[this.size]);
  }

  private addWord(word: string, count: number): void {
    const length = this.alphabet.spell(word, true);
    const { symbols, kinds } = this.alphabet;
    for (let start = 0, end = 1; start < length; start = end++) {
      if (symbols[start] === APART) continue;
      const kind = kinds[symbols[start]];
      while (end - start < MAX_RUN && kinds[symbols[end]] === kind) end++;
      this.addRun(symbols, start, end, count);
    }
  }

  private addRun(spelling: Int32Array, start: number, end: number, count: number): void {
    let written = this.starts[this.size];
    if (written + MAX_RUN >= this.symbols.length) this.symbols = withRoom(this.symbols, written + MAX_RUN + 1);
    const { symbols } = this;
    // A run is known by 64 bits of hash. Were two ever to share them, one would only take the other's count.
    let hash = HASH_START;
    let check = 0;
    for (let at = start; at < end; at++) {
      const symbol = spelling[at];
      symbols[written++] = symbol;
      hash = hashStep(hash, symbol);
      check = Math.imul(check + symbol, 0x2c1b3c6d) ^ (check >>> 15);
    }
    symbols[written] = APART;
    const run = this.numbers.add(hash, check, this.size + 1) - 1;
    this.counts[run] += count;
    if (run < this.size) return;
    if (++this.size === this.starts.length) {
      this.starts = withRoom(this.starts, this.size + 1);
      this.counts = withRoom(this.counts, this.size + 1);
    }
    this.starts[this.size] = written + 1;
  }
}
