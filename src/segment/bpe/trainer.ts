import { checkpoint, type Job } from "../../core/job.ts";
import type { WordCounts } from "../../text/corpus.ts";
import { Runs } from "../runs.ts";
import { reportSize, type VocabularyOptions, vocabularySizeOf } from "../vocabulary-size.ts";
import { BpeSegmenter } from "./model.ts";
import { type Merge, Pairs } from "./pairs.ts";

const MERGES_PER_CHECKPOINT = 256;

/** Byte-pair encoding (Sennrich, Haddow and Birch 2016) over characters: join the commonest pair, again and again. */
export async function trainBpe(words: WordCounts, options: VocabularyOptions = {}): Promise<BpeSegmenter> {
  const size = vocabularySizeOf(options);
  const runs = new Runs(words);
  const { alphabet } = runs;
  const merges = await learnMerges(runs, size - alphabet.size, options);
  reportSize(alphabet.size + merges.length, alphabet, options);
  return new BpeSegmenter(alphabet, Int32Array.from(merges.flatMap(({ left, right }) => [left, right])));
}

/** Up to `most` merges. Each makes the next piece, numbered on from the alphabet's symbols. */
export async function learnMerges(runs: Runs, most: number, job: Job): Promise<Merge[]> {
  if (most <= 0) return [];
  const pairs = new Pairs(runs, most);
  const merges: Merge[] = [];
  while (merges.length < most) {
    if (merges.length % MERGES_PER_CHECKPOINT === 0) await checkpoint(job, "merging", merges.length, most);
    const merge = pairs.mergeCommonest();
    if (!merge) break;
    merges.push(merge);
  }
  return merges;
}
