import { requireOneOf } from "../../core/errors.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import type { WordCounts } from "../../text/corpus.ts";
import { trainBpe } from "../bpe/trainer.ts";
import { piecesOf, requireSurface, type Segmenter } from "../segmenter.ts";
import { trainUnigram } from "../unigram/trainer.ts";
import type { VocabularyOptions } from "../vocabulary-size.ts";
import { WithinSegmenter } from "./model.ts";

const TRAINERS = { bpe: trainBpe, unigram: trainUnigram };
const WORDS_PER_CHECKPOINT = 4096;

export interface WithinOptions extends VocabularyOptions {
  method: keyof typeof TRAINERS;
}

/** Learns a vocabulary whose pieces never cross the cuts of `morphs`. */
export async function trainWithin(
  morphs: Segmenter,
  words: WordCounts,
  options: WithinOptions,
): Promise<WithinSegmenter> {
  requireSurface(morphs);
  const train = TRAINERS[requireOneOf("the method within morphs", options.method, ["bpe", "unigram"])];
  return new WithinSegmenter(morphs, await train(await countMorphs(morphs, words, options), options));
}

async function countMorphs(morphs: Segmenter, { words, counts }: WordCounts, job: Job): Promise<WordCounts> {
  const tally = new Map<string, number>();
  for (let index = 0; index < words.length; index++) {
    if (index % WORDS_PER_CHECKPOINT === 0) await checkpoint(job, "finding morphs", index, words.length);
    for (const morph of piecesOf(morphs, words[index])) tally.set(morph, (tally.get(morph) ?? 0) + counts[index]);
  }
  return { words: [...tally.keys()], counts: Float64Array.from(tally.values()) };
}
