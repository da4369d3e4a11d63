// Segmentations other than the best, which make a model trained on the pieces less brittle.
import { IzwiError, requireInteger } from "../core/errors.ts";
import type { Model } from "../core/model.ts";
import { draw, seededRandom } from "../core/random.ts";
import type { Cutter } from "./as-written.ts";
import { BpeSegmenter } from "./bpe/model.ts";
import type { Segmenter } from "./segmenter.ts";
import type { CanonicalSegmenter } from "./supervised/model.ts";
import { UnigramSegmenter } from "./unigram/model.ts";

const MAX_ALPHA = 100;
const MAX_N_BEST = 1000;
/** The most that a word's length times the number of its segmentations may be. */
const MAX_N_BEST_WORK = 2 ** 22;

export interface Variation {
  /** For BPE: the chance that a merge is passed over. */
  dropout?: number;
  /** For the unigram model: draw each segmentation in proportion to its probability to this power. */
  sample?: number;
  /** With `sample`: draw from only so many of the best. */
  nBest?: number;
  seed?: number;
}

/** Cuts a word anew each time it is asked. Undefined if no variation is asked for. */
export function randomCutter(
  segmenter: Segmenter | CanonicalSegmenter,
  { dropout, sample, nBest, seed }: Variation,
): Cutter | undefined {
  const random = seededRandom(seed);
  if (dropout !== undefined) {
    if (sample !== undefined || nBest !== undefined)
      throw new IzwiError("dropout goes with neither sampling nor n-best");
    requireBetween("dropout", dropout, 0, 1);
    if (!(segmenter instanceof BpeSegmenter)) throw wrongKind("dropout", "bpe", segmenter);
    return { cuts: (word) => segmenter.cutsWithDropout(word, dropout, random) };
  }
  if (sample === undefined) return undefined;
  requireBetween("the sampling power", sample, 0, MAX_ALPHA);
  if (!(segmenter instanceof UnigramSegmenter)) throw wrongKind("sampling", "unigram", segmenter);
  if (nBest === undefined) return { cuts: (word) => segmenter.sample(word, sample, random) };
  const rank = ranker(segmenter, nBest);
  return {
    cuts(word) {
      const ranked = rank(word);
      const odds = ranked.map(({ logProbability }) => Math.exp(sample * (logProbability - ranked[0].logProbability)));
      return ranked[draw(odds, random)].cuts;
    },
  };
}

interface Ranking<Scored> {
  nBest(word: string, count: number): Scored[];
}

/** Gives the `count` best segmentations of a word. */
export function ranker<Scored>(model: Model & Partial<Ranking<Scored>>, count: number): (word: string) => Scored[] {
  requireInteger("the number of segmentations", count, 1, MAX_N_BEST);
  const nBest = model.nBest?.bind(model);
  if (!nBest) throw wrongKind("n-best", "unigram or supervised", model);
  return (word) => {
    if (word.length * count <= MAX_N_BEST_WORK) return nBest(word, count);
    throw new IzwiError(`a word of ${word.length} characters is too long for its ${count} best; ask for fewer`);
  };
}

function requireBetween(name: string, value: number, least: number, most: number): void {
  if (!(value >= least && value <= most)) throw new IzwiError(`${name} must be from ${least} to ${most}, not ${value}`);
}

function wrongKind(feature: string, kind: string, model: Model): IzwiError {
  return new IzwiError(`${feature} needs a ${kind} model, and this is a ${model.kind} model`);
}
