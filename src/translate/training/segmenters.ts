import { trainSegmenter } from "../../segment/methods.ts";
import type { Segmenter } from "../../segment/segmenter.ts";
import { type Corpus, type WordCounts, wordCountsOf } from "../../text/corpus.ts";
import type { LanguageProfile } from "../../text/language.ts";
import { Tokenizer } from "../../text/tokens.ts";
import { joinedTokens } from "../units/joins.ts";
import { isCuttable, partsOf } from "../units/parts.ts";
import { rewrite } from "../units/target.ts";
import type { Settled, TranslationUnit } from "./options.ts";

/** What a segmenter will be asked to cut: the parts of words that have letters, in look-up form. */
export function stemsOf(corpus: Corpus, language: LanguageProfile): WordCounts {
  const tokenizer = new Tokenizer(language);
  const stemsIn = (word: string) =>
    joinedTokens(word, tokenizer)
      .flatMap((token) => partsOf(token, tokenizer).filter(isCuttable))
      .map(({ text }) => tokenizer.orthography.lookupForm(text));
  return wordCountsOf(rewrite(corpus, stemsIn));
}

export async function segmenterFor(
  unit: TranslationUnit,
  stems: WordCounts,
  language: LanguageProfile,
  { vocabularySize, seed, signal, onProgress }: Settled,
): Promise<Segmenter> {
  if (typeof unit !== "string") return unit;
  return trainSegmenter(stems, { method: unit, language, vocabularySize, seed, signal, onProgress });
}
