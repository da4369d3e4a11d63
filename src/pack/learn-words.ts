// The task that `build` hands to a thread for spelling and prediction: the word model, and the checker's threshold.
import type { Task } from "../core/executor.ts";
import type { Stored } from "../core/model.ts";
import type { WordModelOptions } from "../lm/words/trainer.ts";
import { type Corpus, wordCountsOf } from "../text/corpus.ts";

/** The corpora are of tokens. */
interface WordsInput extends Omit<WordModelOptions, "signal"> {
  whole: Corpus;
  /** Given if `dev` is part of the whole: the rest, for a model that has not seen it. */
  train: Corpus | undefined;
  dev: Corpus;
}

export const learnWords: Task<WordsInput, { words: Stored; threshold: number }> = {
  name: "learn words",
  async run({ whole, train, dev, ...options }, signal) {
    // Threads that only score text need not load these.
    const [{ trainWordModel }, { fitThreshold }] = await Promise.all([
      import("../lm/words/trainer.ts"),
      import("../spell/threshold.ts"),
    ]);
    const job = { ...options, signal };
    const words = await trainWordModel(wordCountsOf(whole), job);
    const blind = train ? await trainWordModel(wordCountsOf(train), job) : words;
    return { words: words.store(), threshold: await fitThreshold(blind, dev, job) };
  },
};
