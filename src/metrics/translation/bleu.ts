// BLEU (Papineni et al., 2002). A row of statistics holds the hypothesis's length, the closest reference's length, the
// matches of orders 1 to 4, and the hypothesis's n-grams of orders 1 to 4. A text's row is the sum of its sentences'.
import { NgramMatcher, ngramCount } from "./ngram-matcher.ts";
import { ReferenceWords, tokenize13a } from "./tokenize.ts";

const ORDER = 4;
const LENGTH = 0;
const REFERENCE_LENGTH = 1;
const MATCHES = 2;
const TOTALS = MATCHES + ORDER;

/** The length of a row of BLEU statistics. */
export const BLEU_STATISTICS = TOTALS + ORDER;

/** One sentence's references, made ready to score many hypotheses. */
export class BleuReferences {
  private readonly words: ReferenceWords;
  private readonly matcher: NgramMatcher;

  /** Each reference is raw text, or ready-made tokens. */
  constructor(references: readonly (string | readonly string[])[]) {
    this.words = new ReferenceWords(references.map(tokensOf));
    this.matcher = new NgramMatcher(this.words.references, ORDER);
  }

  /** The row for raw text, or for ready-made tokens. */
  statistics(hypothesis: string | readonly string[]): Int32Array {
    const ids = this.words.encode(tokensOf(hypothesis));
    const row = new Int32Array(BLEU_STATISTICS);
    row[LENGTH] = ids.length;
    row[REFERENCE_LENGTH] = this.closestLength(ids.length);
    this.matcher.countMatches(ids, row, MATCHES);
    for (let order = 1; order <= ORDER; order++) row[TOTALS + order - 1] = ngramCount(ids.length, order);
    return row;
  }

  /** Of two equally close, the shorter. */
  private closestLength(wanted: number): number {
    let closest = Number.POSITIVE_INFINITY;
    for (const { length } of this.words.references) {
      const nearer = Math.abs(closest - wanted) - Math.abs(length - wanted);
      if (nearer > 0 || (nearer === 0 && length < closest)) closest = length;
    }
    return closest;
  }
}

const tokensOf = (text: string | readonly string[]) => (typeof text === "string" ? tokenize13a(text) : text);

function brevityPenalty(statistics: ArrayLike<number>): number {
  const length = statistics[LENGTH];
  return length >= statistics[REFERENCE_LENGTH] ? 1 : Math.exp(1 - statistics[REFERENCE_LENGTH] / length);
}

/** Whether some tokens match, and BLEU is 0 only because no line has four. */
export const isTooShortForBleu = (statistics: ArrayLike<number>): boolean =>
  statistics[MATCHES] > 0 && statistics[TOTALS + ORDER - 1] === 0;

/** BLEU, from 0 to 100, of a row or a sum of rows, which may be fractional. */
export function bleuOf(statistics: ArrayLike<number>): number {
  if (statistics[MATCHES] <= 0) return 0;
  let product = 1;
  let smoothed = 1;
  for (let order = 0; order < ORDER; order++) {
    const total = statistics[TOTALS + order];
    if (total <= 0) return 0;
    // As in mteval, the first order with no match is given half of one, the next a quarter.
    if (statistics[MATCHES + order] <= 0) {
      smoothed /= 2;
      product *= smoothed / total;
    } else product *= statistics[MATCHES + order] / total;
  }
  return 100 * brevityPenalty(statistics) * Math.sqrt(Math.sqrt(product));
}

export interface BleuParts {
  /** The percentage of n-grams that match, for orders 1 to 4, unsmoothed. */
  precisions: number[];
  brevityPenalty: number;
  hypothesisTokens: number;
  referenceTokens: number;
}

export const bleuPartsOf = (statistics: ArrayLike<number>): BleuParts => ({
  precisions: Array.from(
    { length: ORDER },
    (_, order) => (100 * statistics[MATCHES + order]) / (statistics[TOTALS + order] || 1),
  ),
  brevityPenalty: brevityPenalty(statistics),
  hypothesisTokens: statistics[LENGTH],
  referenceTokens: statistics[REFERENCE_LENGTH],
});
