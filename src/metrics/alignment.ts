// Och and Ney's measures of word alignment, from counts summed over the pairs.

/** One pair's links, each under any name that the guess also uses. Every sure link is possible too. */
export interface GoldLinks {
  sure: ReadonlySet<string>;
  possible: ReadonlySet<string>;
}

export interface AlignmentScores {
  /** From 0 to 1, as are precision and recall. */
  errorRate: number;
  /** The share of guessed links that are possible. */
  precision: number;
  /** The share of sure links that were guessed. */
  recall: number;
  pairs: number;
  guessedLinks: number;
  sureLinks: number;
}

/** Scores as many pairs as the gold has. A share of nothing is 1. */
export function scoreAlignment(guesses: readonly ReadonlySet<string>[], gold: readonly GoldLinks[]): AlignmentScores {
  let [guessedLinks, sureLinks, sureHits, possibleHits] = [0, 0, 0, 0];
  for (const [pair, { sure, possible }] of gold.entries()) {
    guessedLinks += guesses[pair].size;
    sureLinks += sure.size;
    for (const link of guesses[pair]) {
      if (sure.has(link)) sureHits++;
      if (possible.has(link)) possibleHits++;
    }
  }
  const share = (part: number, whole: number) => (whole === 0 ? 1 : part / whole);
  return {
    errorRate: 1 - share(sureHits + possibleHits, guessedLinks + sureLinks),
    precision: share(possibleHits, guessedLinks),
    recall: share(sureHits, sureLinks),
    pairs: gold.length,
    guessedLinks,
    sureLinks,
  };
}
