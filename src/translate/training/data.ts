import { type Corpus, readCorpus } from "../../text/corpus.ts";
import { languageWarning } from "../../text/fit.ts";
import type { LanguageProfile } from "../../text/language.ts";
import type { Bitext } from "../bitext/bitext.ts";
import type { Settled } from "./options.ts";
import { type PairCounts, trainingPairs, tuningPairs } from "./pairs.ts";
import { stemsOf } from "./segmenters.ts";

const WORDS_CHECKED = 20_000;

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
  const check = (name: string, { words: all, ids }: Corpus, language: LanguageProfile) => {
    const sample = ids.filter((_, at) => at % Math.ceil(ids.length / WORDS_CHECKED) === 0);
    const seen = new Set(sample);
    const words = stemsOf({ words: all.map((word, id) => (seen.has(id) ? word : "")), ids: sample }, language);
    const warning = languageWarning(words, language, "check the files, --source-lang and --target-lang");
    if (warning) options.onWarning?.(`${name}: ${warning}`);
  };
  for (const [name, pairs] of Object.entries({ training: bitext, dev })) {
    if (!pairs) continue;
    check(`the ${name} source`, await readCorpus(pairs.source), sourceLanguage);
    check(`the ${name} target`, await readCorpus(pairs.target), targetLanguage);
  }
  if (mono) check("--mono", mono, targetLanguage);
  return { bitext, counts, dev, mono };
}
