// Harris's letter variety, from unlabelled text: a stretch that many different letters precede and follow is a morph.
import { checkpoint, type Job } from "../../core/job.ts";
import { combine } from "../../learn/feature-lattice.ts";
import { Tally } from "../../learn/tally.ts";
import { band, LONG_STEM } from "./counts.ts";
import { Spelling } from "./spelling.ts";

/** A stretch has one count for both sides: the letters before it, plus this times the letters after it. */
const AFTER = 2 ** 15;
const WORDS_BETWEEN_CHECKPOINTS = 4096;

export const varietyBefore = (count: number): number => band(count % AFTER);
export const varietyAfter = (count: number): number => band((count / AFTER) | 0);

/** By the hash of each stretch of letters. Most have one neighbour on each side, and those are left out. */
export async function countVariety(words: readonly string[], job: Job): Promise<Tally> {
  const word = new Spelling();
  const met = new Tally();
  const variety = new Tally();
  const meet = (stretch: number, extended: number, step: number) => {
    if (met.add(combine(extended, step), 1) === 1 && met.add(combine(stretch, step + 1), 1) > 1)
      variety.add(stretch, step);
  };
  for (const [index, text] of words.entries()) {
    if (index % WORDS_BETWEEN_CHECKPOINTS === 0) await checkpoint(job, "counting letter variety", index, words.length);
    word.set(text);
    for (let start = 0; start < word.length; start++) {
      for (let end = start + 2; end <= Math.min(word.length, start + LONG_STEM); end++) {
        meet(word.hash(start, end), word.hash(start - 1, end), 1);
        meet(word.hash(start, end), word.hash(start, end + 1), AFTER);
      }
    }
  }
  return variety;
}
