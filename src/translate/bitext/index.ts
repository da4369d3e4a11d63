export { alignedText, alignSentences, type Bead, type DocumentPair } from "./align.ts";
export type { Bitext, LanguagePair } from "./bitext.ts";
export { type CleanedBitext, cleanBitext } from "./clean.ts";
export { type FilteredBitext, type FilterOptions, filterBitext } from "./filter.ts";
export { stripMarkup } from "./markup.ts";
export { type PairScores, scorePairs } from "./misaligned.ts";
export {
  DROP_REASONS,
  type DropReason,
  type PreparedBitext,
  type PrepareOptions,
  prepareBitext,
  prepareDocuments,
  splitDocuments,
} from "./prepare.ts";
export { type BitextInput, readBitext } from "./read.ts";
export type { DroppedPair } from "./sift.ts";
export { formatTmx, formatTsv } from "./write.ts";
