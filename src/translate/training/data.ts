import { type Corpus, countWords, readCorpus, type WordCounts, wordCountsOf } from "../../text/corpus.ts";
import { languageWarning } from "../../text/fit.ts";
import type { LanguageProfile } from "../../text/language.ts";
import type { Bitext } from "../bitext/bitext.ts";
import type { Settled } from "./options.ts";
import { type PairCounts, trainingPairs, tuningPairs } from "./pairs.ts";

export interface TrainingData {
  bitext: Bitext;
  counts: PairCounts;
  /** None if there is to be no tuning on the pairs given for it. */
  dev?: Bitext;
  mono?: Corpus;
}

/** What a system is made from, with a warning for any text that is not in its language, as when files are swapped. */
export async function gatherData(raw: Bitext, options: Settled): Promise<TrainingData> {
  const { sourceLanguage, targetLanguage } = options;
  const { bitext, counts } = trainingPairs(raw, options);
  const dev = options.dev && options.tuningRounds > 0 ? tuningPairs(options.dev, bitext, options) : undefined;
  const mono = options.mono === undefined ? undefined : await readCorpus(options.mono, options);
  const check = (name: string, words: WordCounts, language: LanguageProfile) => {
    const warning = languageWarning(words, language, "check the files, --source-lang and --target-lang");
    if (warning) options.onWarning?.(`${name}: ${warning}`);
  };
  for (const [name, pairs] of Object.entries({ training: bitext, dev })) {
    if (!pairs) continue;
    check(`the ${name} source`, await countWords(pairs.source), sourceLanguage);
    check(`the ${name} target`, await countWords(pairs.target), targetLanguage);
  }
  if (mono) check("--mono", wordCountsOf(mono), targetLanguage);
  return { bitext, counts, dev, mono };
}
