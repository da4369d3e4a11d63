// Each word gives counts, and the figures come from their sums: a micro-average.

/** How many things were guessed, how many were wanted, and how many were both. */
export interface Overlap {
  guessed: number;
  wanted: number;
  right: number;
}

/** Each from 0 to 1. */
export interface PrecisionRecall {
  precision: number;
  recall: number;
  f1: number;
}

/** Compares two multisets. */
export function overlapOf<T>(guessed: readonly T[], wanted: readonly T[]): Overlap {
  const unmatched = [...wanted];
  for (const item of guessed) {
    const at = unmatched.indexOf(item);
    if (at >= 0) unmatched.splice(at, 1);
  }
  return { guessed: guessed.length, wanted: wanted.length, right: wanted.length - unmatched.length };
}

export const mistakesIn = ({ guessed, wanted, right }: Overlap): number => guessed + wanted - 2 * right;

/** To guess nothing where nothing is wanted scores 1; any other share of nothing is 0. */
export function precisionRecall(overlaps: readonly Overlap[]): PrecisionRecall {
  const sum = (part: keyof Overlap) => overlaps.reduce((total, overlap) => total + overlap[part], 0);
  const [guessed, wanted, right] = [sum("guessed"), sum("wanted"), sum("right")];
  if (guessed + wanted === 0) return { precision: 1, recall: 1, f1: 1 };
  return { precision: right / (guessed || 1), recall: right / (wanted || 1), f1: (2 * right) / (guessed + wanted) };
}

type Stretch = [guess: string[], gold: string[]];

/** Where two analyses of a word differ. If they spell the same, each boundary that they share ends a stretch. */
export function differingStretches(guess: string[], gold: string[]): Stretch[] {
  const stretches: Stretch[] = guess.join("") === gold.join("") ? betweenSharedCuts(guess, gold) : [[guess, gold]];
  return stretches.map(withoutSharedEnds).filter((sides) => sides.some((morphs) => morphs.length > 0));
}

function betweenSharedCuts(guess: string[], gold: string[]): Stretch[] {
  const stretches: Stretch[] = [];
  // How many characters the guess has spelt beyond the gold.
  let lead = 0;
  for (let inGuess = 0, inGold = 0; inGuess < guess.length || inGold < gold.length; ) {
    if (lead === 0) stretches.push([[], []]);
    const [guessed, wanted] = stretches[stretches.length - 1];
    if (lead <= 0 && inGuess < guess.length) {
      guessed.push(guess[inGuess]);
      lead += guess[inGuess++].length;
    } else {
      wanted.push(gold[inGold]);
      lead -= gold[inGold++].length;
    }
  }
  return stretches;
}

function withoutSharedEnds([guess, gold]: Stretch): Stretch {
  const shorter = Math.min(guess.length, gold.length);
  let head = 0;
  while (head < shorter && guess[head] === gold[head]) head++;
  let tail = 0;
  while (head + tail < shorter && guess.at(-1 - tail) === gold.at(-1 - tail)) tail++;
  return [guess.slice(head, guess.length - tail), gold.slice(head, gold.length - tail)];
}
