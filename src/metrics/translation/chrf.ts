// chrF (Popović, 2015). A row of statistics holds, each for orders 1 to 6, the hypothesis's character n-grams, the
// reference's, and the matches. A text's row is the sum of its sentences'.
import { NgramMatcher, ngramCount } from "./ngram-matcher.ts";
import { lettersOf } from "./tokenize.ts";

const ORDER = 6;
/** Beta squared: recall counts twice as much as precision. */
const RECALL_WEIGHT = 4;
const TOTALS = 0;
const REFERENCE_TOTALS = ORDER;
const MATCHES = 2 * ORDER;

/** The length of a row of chrF statistics. */
export const CHRF_STATISTICS = 3 * ORDER;

/** One sentence's references, made ready to score many hypotheses. */
export class ChrfReferences {
  private readonly references: { length: number; matcher: NgramMatcher }[];

  constructor(references: readonly string[]) {
    this.references = references
      .map(lettersOf)
      .map((letters) => ({ length: letters.length, matcher: new NgramMatcher([letters], ORDER) }));
  }

  /** The row against the reference that gives the best score. White space is ignored, so tokens may just be joined. */
  statistics(hypothesis: string): Int32Array {
    const letters = lettersOf(hypothesis);
    const rows = this.references.map(({ length, matcher }) => {
      const row = new Int32Array(CHRF_STATISTICS);
      for (let order = 1; order <= Math.min(ORDER, length); order++) {
        row[TOTALS + order - 1] = ngramCount(letters.length, order);
        row[REFERENCE_TOTALS + order - 1] = ngramCount(length, order);
      }
      matcher.countMatches(letters, row, MATCHES);
      return row;
    });
    return rows.reduce((best, row) => (chrfOf(row) > chrfOf(best) ? row : best));
  }
}

/** chrF, from 0 to 100, of a row or a sum of rows, which may be fractional. Orders that a side lacks are left out. */
export function chrfOf(statistics: ArrayLike<number>): number {
  let precision = 0;
  let recall = 0;
  let orders = 0;
  for (let order = 0; order < ORDER; order++) {
    if (statistics[TOTALS + order] <= 0 || statistics[REFERENCE_TOTALS + order] <= 0) continue;
    precision += statistics[MATCHES + order] / statistics[TOTALS + order];
    recall += statistics[MATCHES + order] / statistics[REFERENCE_TOTALS + order];
    orders++;
  }
  if (precision + recall <= 0) return 0;
  precision /= orders;
  recall /= orders;
  return 100 * (((1 + RECALL_WEIGHT) * precision * recall) / (RECALL_WEIGHT * precision + recall));
}
