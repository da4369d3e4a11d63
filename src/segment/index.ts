export { joinText, rankSegmentations, type SeparatorOption, segmentText } from "./apply.ts";
export { type Cutter, cutsInText } from "./as-written.ts";
export { BpeSegmenter } from "./bpe/model.ts";
export { evaluateGuesses, evaluateSegmenter, type SegmentationEvaluation } from "./evaluate.ts";
export type { Agreement } from "./exchange/agreement.ts";
export { type ExportedTokenizer, type ExportOptions, exportTokenizer } from "./exchange/export.ts";
export { importTokenizer } from "./exchange/import.ts";
export { type Gold, type GoldWord, poolGold, readGold } from "./gold.ts";
export { type Listing, listSegmenter } from "./listing.ts";
export {
  type AnySegmenter,
  learnsFromText,
  loadAnySegmenter,
  loadSegmenter,
  SEGMENTER_METHODS,
  type SegmenterMethod,
  type SegmenterOptions,
  trainSegmenter,
  UNLABELLED_METHODS,
  type UnlabelledMethod,
} from "./methods.ts";
export { MorfessorSegmenter } from "./morfessor/model.ts";
export { type MorfessorOptions, trainMorfessor } from "./morfessor/trainer.ts";
export { readWordCounts } from "./morfessor/word-counts.ts";
export { readSeenWords } from "./seen-words.ts";
export { piecesOf, type ScoredCuts, type Segmenter } from "./segmenter.ts";
export { type ListedSignature, SignatureSegmenter } from "./signatures/model.ts";
export { type SignatureOptions, trainSignatures } from "./signatures/trainer.ts";
export { SlotSegmenter, type SlotSummary } from "./slots/model.ts";
export { type SlotOptions, trainSlots } from "./slots/trainer.ts";
export { CanonicalSegmenter, SupervisedSegmenter } from "./supervised/model.ts";
export { type SupervisedOptions, trainSupervised } from "./supervised/trainer.ts";
export { SyllableSegmenter } from "./syllable/model.ts";
export { UnigramSegmenter } from "./unigram/model.ts";
export type { Variation } from "./variation.ts";
export { trainWithin, type WithinOptions } from "./within/trainer.ts";
