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
      const least = Math.log1p(pruneEntropy) * unitsSeen;
      lossesOf(levels, counted, depth).forEach((loss, ngram) => {
        if (loss < least) keep[ngram] = 0;
      });
    }
    return keep;
  });
  return keepOnly(levels, selection);
}

/**
 * The nats that the training text would lose without each n-gram of a level (Stolcke 1998).
 * He takes a context's probability from the lower orders, but Kneser-Ney's are not meant for that, so
 * we take it from the context's count.
 */
export function lossesOf(levels: WeightedLevel[], counted: CountedLevel[], depth: number): Float32Array {
  const [below, level] = [levels[depth - 1], levels[depth]];
  const { counts } = counted[depth - 1];
  const losses = new Float32Array(level.units.length);
  const { starts, suffixes, probabilities, backoffs } = level;
  for (let context = 0; context < backoffs.length; context++) {
    const [own, lower] = remainders(level, below.probabilities, context);
    for (let ngram = starts[context]; ngram < starts[context + 1]; ngram++) {
      const probability = probabilities[ngram];
      const shorter = below.probabilities[suffixes[ngram]];
      const backoff = (own + probability) / (lower + shorter);
      const divergence =
        probability * Math.log(probability / (backoff * shorter)) + own * Math.log(backoffs[context] / backoff);
      losses[ngram] = counts[context] * divergence;
    }
  }
  return losses;
}

/** The selected n-grams, with all unigrams and every context and suffix that a selected n-gram needs. */
export function keepOnly(levels: WeightedLevel[], selection: Uint8Array[]): WeightedLevel[] {
  selection[0].fill(1);
  for (let depth = levels.length - 1; depth > 1; depth--)
    keepNeeded(levels[depth], selection[depth], selection[depth - 1]);

  const kept = [levels[0]];
  let ranksBelow = ranks(selection[0]);
  for (let depth = 1; depth < levels.length; depth++) {
    const { units, starts, suffixes, probabilities } = levels[depth];
    const ranksHere = ranks(selection[depth]);
    const keptOf = <T extends Int32Array | Float32Array>(values: T) => filtered(values, selection[depth], ranksHere);
    const keptStarts = renumber(filtered(starts, selection[depth - 1], ranksBelow), ranksHere);
    kept.push({
      units: keptOf(units),
      starts: keptStarts,
      suffixes: renumber(keptOf(suffixes), ranksBelow),
      probabilities: keptOf(probabilities),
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

/** The kept values, and any that lie beyond `keep`. */
function filtered<T extends Int32Array | Float32Array>(values: T, keep: Uint8Array, before: Int32Array): T {
  const kept = values.slice(keep.length - before[keep.length]) as T;
  for (let at = 0; at < keep.length; at++) if (keep[at] === 1) kept[before[at]] = values[at];
  return kept;
}

function renumber(ngrams: Int32Array, before: Int32Array): Int32Array {
  for (let at = 0; at < ngrams.length; at++) ngrams[at] = before[ngrams[at]];
  return ngrams;
}

/** How many n-grams are kept before each. */
function ranks(keep: Uint8Array): Int32Array {
  const before = new Int32Array(keep.length + 1);
  for (let ngram = 0; ngram < keep.length; ngram++) before[ngram + 1] = before[ngram] + keep[ngram];
  return before;
}
