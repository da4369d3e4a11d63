// All that is learnt of a language pair from its own text, for aligning sentences and for judging pairs.
import { sum } from "../../core/arrays.ts";
import type { BeadModel } from "./bead-model.ts";
import { Evidence } from "./evidence.ts";
import { type Example, learnLexicon } from "./lexicon.ts";
import type { Sides } from "./sides.ts";

/** What source words say of target sentences, and the reverse. */
export interface WordModels {
  forward: Evidence;
  backward: Evidence;
}

export interface Models extends WordModels {
  beads: BeadModel;
}

/** Each direction tells much the same, and words are not independent. */
export const WORD_WEIGHT = 0.4;
/** The whole texts mislead if a stretch is missing, so their lengths count only for so many beads. */
const WHOLE_TEXT_BEADS = 20;

export const oneToOne = (source: number, target: number): Example => [source, source + 1, target, target + 1];

/** Learns from `most` of the examples at most, evenly spread. */
export function learnWords({ source, target, featureCount }: Sides, all: readonly Example[], most: number): WordModels {
  const stride = Math.ceil(all.length / most);
  const examples = all.filter((_, at) => at % stride === 0);
  const reversed = examples.map(([from, fromEnd, to, toEnd]): Example => [to, toEnd, from, fromEnd]);
  return {
    forward: new Evidence(source, target, learnLexicon(source, target, featureCount, examples)),
    backward: new Evidence(target, source, learnLexicon(target, source, featureCount, reversed)),
  };
}

/** The target's length over the source's. */
export function lengthRatio({ source, target }: Sides, examples: readonly Example[]): number {
  const beadCount = Math.sqrt(source.lengths.length * target.lengths.length);
  const [sourceLength, targetLength] = [source, target].map(({ lengths }, side) => {
    // Halfway between supposing that the sides have as much to say, and that their sentences do.
    const beadLength = sum(lengths, 1) / Math.sqrt(lengths.length * beadCount + 1);
    const measured = examples.map((span) => sum(lengths.subarray(span[2 * side], span[2 * side + 1])));
    return sum(measured, WHOLE_TEXT_BEADS * beadLength);
  });
  return targetLength / sourceLength;
}
