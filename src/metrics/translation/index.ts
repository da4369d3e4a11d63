export { BLEU_STATISTICS, type BleuParts, BleuReferences, bleuOf } from "./bleu.ts";
export { CHRF_STATISTICS, ChrfReferences, chrfOf } from "./chrf.ts";
export type { ByMeasure } from "./measures.ts";
export {
  compareTranslations,
  scoreTranslations,
  type TranslationScoreOptions,
  type TranslationScores,
} from "./score.ts";
export { TER_STATISTICS, TerReferences, terOf } from "./ter.ts";
export { tokenize13a } from "./tokenize.ts";
