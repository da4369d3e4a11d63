import { sumByLine } from "../lm/score.ts";
import { bootstrapRatio } from "../metrics/bootstrap.ts";
import type { Corpus } from "../text/corpus.ts";
import { type Mixture, mixtureCosts } from "./choose.ts";
import { lineLengths } from "./excerpts.ts";
import type { Estimate, Findings, UnitStudy } from "./findings.ts";
import { type Attempt, bestOf, type UnitTrial } from "./trial.ts";

/** From the bits and the characters of each line. */
export function estimateOf(bits: Float64Array, lengths: Float64Array, seed?: number): Estimate {
  const { value, low, high } = bootstrapRatio(bits, lengths, seed);
  return { bitsPerCharacter: value, low, high };
}

/** The dev figures of every attempt, and of the mixture. `devTokens` are the tokens that their costs are for. */
export function summarizeAttempts(
  attempts: Attempt[],
  mixture: Mixture,
  dev: Corpus,
  devTokens: Corpus,
  seed: number,
): Pick<Findings, "trials" | "choice"> {
  const lengths = lineLengths(dev);
  const estimate = (costs: Float64Array) => estimateOf(sumByLine(devTokens.ids, costs), lengths, seed);
  const mixed = mixtureCosts(mixture);
  return {
    trials: attempts.map(({ unit, order, ngrams, costs }) => ({ unit, order, ngrams, ...estimate(costs) })),
    choice: {
      ...estimate(mixed),
      components: mixture.map(({ attempt: { unit, order, ngrams }, weight }) => ({ unit, order, ngrams, weight })),
      gain: estimate(bestOf(attempts).costs.map((cost, token) => cost - mixed[token])),
    },
  };
}

/** `words` are the lengths of the texts on the learning curve. */
export function studyOf({ attempts, growth, examples }: UnitTrial, words: number[], devCharacters: number): UnitStudy {
  const { unit, order } = bestOf(attempts);
  const curve = growth.map(({ bits, types }, at) => ({
    words: words[at],
    bitsPerCharacter: bits / devCharacters,
    types,
  }));
  return { unit, order, growth: curve, examples };
}
