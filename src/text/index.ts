export { type Cased, restoreCase, sentenceCase, splitCase } from "./casing.ts";
export { Cleaner, type CleanOptions, type Split, splitLines } from "./clean.ts";
export { type Corpus, countWords, readCorpus, type WordCounts, wordCountsOf } from "./corpus.ts";
export { foreignLineTest, languageWarning } from "./fit.ts";
export {
  builtInProfiles,
  type LanguageProfile,
  languageProfile,
  parseProfile,
  type SyllableRules,
} from "./language.ts";
export { joinLines, lineBatches, readLines, type Text, type TextStream } from "./lines.ts";
export { Orthography, type Span, type WordPart } from "./orthography.ts";
export { LINE_END } from "./scanner.ts";
export { sentencesOf } from "./sentences.ts";
export { type GrowthPoint, type StatsOptions, type StrayLetter, type TextStats, textStats } from "./stats.ts";
export { type Token, Tokenizer } from "./tokens.ts";
