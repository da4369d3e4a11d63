// Modified Kneser-Ney takes one of three discounts from each count (Chen and Goodman 1998). With dev text to fit them
// on, we tell more cases apart. The closed form is the special case in which those cases agree.
import type { CountedLevel } from "./levels.ts";

export interface AdjustedLevel extends CountedLevel {
  /** In how many different contexts each n-gram occurs; its plain count where no longer n-gram explains it. */
  adjusted: Int32Array;
}

/** The discounts of one order. */
export interface Discounts {
  /** A row for each bin of a context's number of continuations; in it, an amount for each count class. */
  amounts: Float64Array;
  /** Logarithms of factors on the mass a context passes down. `variety` and `repetition` each pick one. */
  gates?: Float64Array;
}

/** The adjusted count of each class: unseen; 1; 2; 3 or more; 1 but seen twice; 1 but seen more; 2 but seen more. */
export const CLASS_COUNTS = [0, 1, 2, 3, 1, 1, 2];
export const CLASSES = CLASS_COUNTS.length;
export const BINS = 12;
export const GATES = 2 * BINS * BINS;

export function countClass(adjusted: number, count: number): number {
  if (adjusted >= 3) return 3;
  return count === adjusted ? adjusted : adjusted === 2 ? 6 : count === 2 ? 4 : 5;
}

const BIN_OF = Uint8Array.from({ length: 256 }, (_, size) =>
  size < 4 ? Math.max(0, size - 1) : 1.5 * Math.log2(size),
);

/** 1, 2 and 3 apart; then wider and wider. */
export const bin = (size: number): number => (size < BIN_OF.length ? BIN_OF[size] : BINS - 1);

/** The gate for how many continuations a context has, beside how many it has without its first unit. */
export function variety(level: AdjustedLevel, below: AdjustedLevel | undefined, context: number): number {
  if (!below) return 0;
  const shorter = below.suffixes[context];
  const own = level.starts[context + 1] - level.starts[context];
  return bin(own) * BINS + bin(below.starts[shorter + 1] - below.starts[shorter]);
}

/** The gate for a context's total of adjusted counts, beside its total of plain ones. */
export const repetition = (adjusted: number, count: number): number => (BINS + bin(adjusted)) * BINS + bin(count);

/** If only a `selection` of the n-grams will be kept, the others explain nothing (Siivola et al. 2007). */
export function adjustCounts(levels: readonly CountedLevel[], selection?: Uint8Array[]): AdjustedLevel[] {
  return levels.map((level, depth) => {
    const above = levels.at(depth + 1);
    return {
      ...level,
      adjusted: above ? withoutRepeats(level.counts.slice(), above, selection?.[depth + 1]) : level.counts,
    };
  });
}

/** Lets each longer n-gram count once towards its suffix, however often it occurs. */
function withoutRepeats(adjusted: Int32Array, { suffixes, counts }: CountedLevel, keep?: Uint8Array): Int32Array {
  for (let ngram = 0; ngram < counts.length; ngram++) {
    if (counts[ngram] > 1 && (keep === undefined || keep[ngram] === 1)) adjusted[suffixes[ngram]] -= counts[ngram] - 1;
  }
  return adjusted;
}

/** How many of `counts` are 0, 1, and so on up to `most`. */
export function countsOfCounts(counts: Int32Array, most: number): Int32Array {
  const tally = new Int32Array(most + 1);
  for (let ngram = 0; ngram < counts.length; ngram++) if (counts[ngram] <= most) tally[counts[ngram]]++;
  return tally;
}

function uniformDiscounts(byCount: readonly number[]): Discounts {
  return { amounts: Float64Array.from({ length: BINS * CLASSES }, (_, at) => byCount[CLASS_COUNTS[at % CLASSES]]) };
}

/** KenLM's `--discount_fallback`. */
export const FALLBACK_DISCOUNTS = uniformDiscounts([0, 0.5, 1, 1.5]);

/** Chen and Goodman's estimate, or nothing where the text is too small or too repetitive for it. */
export function closedFormDiscounts({ adjusted }: AdjustedLevel): Discounts | undefined {
  const seen = countsOfCounts(adjusted, 4);
  const ratio = seen[1] / (seen[1] + 2 * seen[2]);
  const amounts = [1, 2, 3].map((count) => count - ((count + 1) * ratio * seen[count + 1]) / seen[count]);
  return amounts.every((amount) => amount > 0) ? uniformDiscounts([0, ...amounts]) : undefined;
}
