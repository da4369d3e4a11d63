import { smoothRows } from "./jumps.ts";

/** Fertilities are told apart from 0 up to one less than this. */
const LEVELS = 5;
/** A word leans on the average of all words as on this many tokens of its own. */
const PRIOR_TOKENS = 5;

/**
 * How many links each word tends to have. A token's links are known only in expectation, so its fertility is a
 * fraction, shared between the two whole numbers beside it.
 */
export class Fertility {
  private readonly counts: Float64Array;
  /** For each word and fertility, the probability of one more link over that of stopping there. */
  private readonly odds: Float32Array;

  constructor(words: number) {
    this.counts = new Float64Array(LEVELS * words);
    this.odds = new Float32Array(LEVELS * words).fill(1);
  }

  observe(word: number, links: number): void {
    const fertility = Math.min(links, LEVELS - 1.001);
    const whole = fertility | 0;
    this.counts[LEVELS * word + whole] += 1 - (fertility - whole);
    this.counts[LEVELS * word + whole + 1] += fertility - whole;
  }

  /** The factor for giving one more link to a token of `word` that has `links` already. */
  oddsOfAnother(word: number, links: number): number {
    const fertility = Math.min(links, LEVELS - 1.001);
    const whole = fertility | 0;
    const below = this.odds[LEVELS * word + whole];
    const above = this.odds[LEVELS * word + whole + 1];
    // The harmonic mean, since the odds fall too steeply for a straight line.
    return (below * above) / (above + (below - above) * (fertility - whole));
  }

  estimate(): void {
    const { counts, odds } = this;
    smoothRows(counts, LEVELS, PRIOR_TOKENS);
    for (let row = 0; row < counts.length; row += LEVELS) {
      const last = row + LEVELS - 1;
      for (let at = row; at < last; at++) odds[at] = counts[at + 1] / counts[at];
      odds[last] = Math.min(1, odds[last - 1]);
    }
    counts.fill(0);
  }
}
