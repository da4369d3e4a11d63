export { pairLines, readCorrections } from "../channel/corrections.ts";
export { type EditBits, EditModel, type EditRule } from "../channel/edit-model.ts";
export { type Correction, type LearnOptions, type LearntEdits, learnEdits } from "../channel/learn.ts";
export { type Mistake, SpellChecker, type SpellingModels, type SpellOptions } from "./checker.ts";
export { checkText, type Finding, type FixOptions, fixText } from "./document.ts";
export {
  evaluateSpelling,
  type SpellingEvaluation,
  scoreTypos,
  seedTypos,
  type TypoCase,
  type TypoScores,
} from "./evaluate.ts";
export { readWordList } from "./personal.ts";
