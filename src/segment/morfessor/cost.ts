// Morfessor Baseline's description length (Virpioja, Smit, Grönroos and Kurimo 2013), in nats.

/** The totals move slowly, so a small table of the values last asked for holds nearly all that are needed. */
const REMEMBERED = 2 ** 13;
/** A row is n, n log n and log n!. */
const WIDTH = 3;
const table = new Float64Array(WIDTH * REMEMBERED);

function rowOf(n: number): number {
  const row = WIDTH * (n & (REMEMBERED - 1));
  if (table[row] !== n) fillRow(row, n);
  return row;
}

/** The factorial is by Stirling's series. */
function fillRow(row: number, n: number): void {
  const log = Math.log(n);
  table[row] = n;
  table[row + 1] = n < 2 ? 0 : n * log;
  table[row + 2] = n < 2 ? 0 : (n + 0.5) * log - n + 0.5 * Math.log(2 * Math.PI) + 1 / (12 * n) - 1 / (360 * n * n * n);
}

export const nLogN = (n: number): number => table[rowOf(n) + 1];
const logFactorial = (n: number): number => table[rowOf(n) + 2];

/** The cost of saying how `tokens` are shared among `types`, each of which has one at least. */
const sharingCost = (tokens: number, types: number): number =>
  types < 2 || tokens < types ? 0 : logFactorial(tokens - 1) - logFactorial(types - 1) - logFactorial(tokens - types);

/** The counts that the description length depends on. */
export class Tally {
  corpusWeight = 1;
  /** In the corpus: words, morphs, and the sum of n log n over the morphs' counts. */
  words = 0;
  tokens = 0;
  tokenSum = 0;
  /** In the lexicon: morphs, letters, and the sum of n log n over the letters' counts. */
  morphs = 0;
  letters = 0;
  letterSum = 0;
  readonly letterCounts: Int32Array;

  constructor(alphabetSize: number) {
    this.letterCounts = new Int32Array(alphabetSize + 1);
  }

  /** The cost of the words as morphs, of the morphs' counts, and of their spellings in any order. */
  get cost(): number {
    return this.corpusCost(this.tokens, this.tokenSum, this.morphs) + this.lexiconCost(0, 0) - this.letterSum;
  }

  /** The part of the cost that depends on how often the morphs are used. */
  corpusCost(tokens: number, tokenSum: number, morphs: number): number {
    return (
      this.corpusWeight * (nLogN(tokens + this.words) - nLogN(this.words) - tokenSum) + sharingCost(tokens, morphs)
    );
  }

  /** The rest of it but for `letterSum`, were the lexicon to gain some morphs and letters. */
  lexiconCost(newMorphs: number, newLetters: number): number {
    const morphs = this.morphs + newMorphs;
    const symbols = this.letters + newLetters + morphs;
    return nLogN(symbols) - nLogN(morphs) - logFactorial(morphs) + sharingCost(symbols, this.letterCounts.length);
  }

  /** Sets `gains[n]` to what `letterSum` would gain from the first n of `length` letters, read in steps from `first`. */
  letterGains(symbols: Int32Array, first: number, step: number, length: number, gains: Float64Array): void {
    const { letterCounts } = this;
    for (let n = 0; n < length; n++) {
      const count = letterCounts[symbols[first + n * step]]++;
      gains[n + 1] = gains[n] + nLogN(count + 1) - nLogN(count);
    }
    for (let n = 0; n < length; n++) letterCounts[symbols[first + n * step]]--;
  }

  /** Adds a morph to the lexicon, or with a `step` of -1 takes it out. */
  spell(symbols: Int32Array, start: number, end: number, step: number): void {
    const { letterCounts } = this;
    for (let at = start; at < end; at++) {
      const count = letterCounts[symbols[at]];
      letterCounts[symbols[at]] = count + step;
      this.letterSum += nLogN(count + step) - nLogN(count);
    }
    this.letters += step * (end - start);
    this.morphs += step;
  }
}
