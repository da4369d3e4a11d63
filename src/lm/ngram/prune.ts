import { sum } from "../../core/arrays.ts";
import { remainders, renormalize } from "./interpolate.ts";
import type { CountedLevel, WeightedLevel } from "./levels.ts";

export interface Pruning {
  /** From unigrams up: drop the n-grams seen no more often than this. The last holds for all higher orders. */
  pruneCounts?: readonly number[];
  /** Drop each n-gram whose loss would raise the perplexity by less than this share, such as 1e-7. */
  pruneEntropy?: number;
}

/** The model without the n-grams that either rule drops, and with back-offs to match. */
export function prune(levels: WeightedLevel[], counted: CountedLevel[], { pruneCounts = [0], pruneEntropy }: Pruning) {
  const unitsSeen = sum(counted[0].counts);
  const selection = counted.map(({ counts }, depth) => {
    const threshold = pruneCounts[Math.min(depth, pruneCounts.length - 1)];
    const keep = new Uint8Array(counts.length).map((_, ngram) => (counts[ngram] > threshold ? 1 : 0));
    if (pruneEntropy && depth > 0) {
      dropByEntropy(
        levels[depth],
        levels[depth - 1],
        counted[depth - 1].counts,
        Math.log1p(pruneEntropy) * unitsSeen,
        keep,
      );
    }
    return keep;
  });
  return keepOnly(levels, selection);
}

/**
 * Stolcke (1998). He takes a context's probability from the lower orders, but Kneser-Ney's are not meant for that, so
 * we take it from the context's count.
 */
function dropByEntropy(
  level: WeightedLevel,
  below: WeightedLevel,
  counts: Int32Array,
  least: number,
  keep: Uint8Array,
) {
  const { starts, suffixes, probabilities, backoffs } = level;
  for (let context = 0; context < backoffs.length; context++) {
    const [own, lower] = remainders(level, below.probabilities, context);
    for (let ngram = starts[context]; ngram < starts[context + 1]; ngram++) {
      const probability = probabilities[ngram];
      const shorter = below.probabilities[suffixes[ngram]];
      const backoff = (own + probability) / (lower + shorter);
      const divergence =
        probability * Math.log(probability / (backoff * shorter)) + own * Math.log(backoffs[context] / backoff);
      if (counts[context] * divergence < least) keep[ngram] = 0;
    }
  }
}

/** The selected n-grams, with all unigrams and every context and suffix that a selected n-gram needs. */
function keepOnly(levels: WeightedLevel[], selection: Uint8Array[]): WeightedLevel[] {
  selection[0].fill(1);
  for (let depth = levels.length - 1; depth > 1; depth--)
    keepNeeded(levels[depth], selection[depth], selection[depth - 1]);

  const kept = [levels[0]];
  let ranksBelow = ranks(selection[0]);
  for (let depth = 1; depth < levels.length; depth++) {
    const { units, starts, suffixes, probabilities } = levels[depth];
    const isKept = (_: number, ngram: number) => selection[depth][ngram] === 1;
    const ranksHere = ranks(selection[depth]);
    const keptStarts = starts.filter((_, context) => selection[depth - 1][context] !== 0);
    kept.push({
      units: units.filter(isKept),
      starts: keptStarts.map((start) => ranksHere[start]),
      suffixes: suffixes.filter(isKept).map((suffix) => ranksBelow[suffix]),
      probabilities: probabilities.filter(isKept),
      backoffs: new Float32Array(keptStarts.length - 1),
    });
    ranksBelow = ranksHere;
  }
  return renormalize(kept);
}

function keepNeeded({ starts, suffixes }: WeightedLevel, keep: Uint8Array, keepBelow: Uint8Array): void {
  for (let context = 0; context < keepBelow.length; context++) {
    for (let ngram = starts[context]; ngram < starts[context + 1]; ngram++) {
      if (keep[ngram]) keepBelow[context] = keepBelow[suffixes[ngram]] = 1;
    }
  }
}

/** How many n-grams are kept before each. */
function ranks(keep: Uint8Array): Int32Array {
  const before = new Int32Array(keep.length + 1);
  for (let ngram = 0; ngram < keep.length; ngram++) before[ngram + 1] = before[ngram] + keep[ngram];
  return before;
}
