export { type Build, type BuildOptions, build } from "./build.ts";
export { type Description, describeModel } from "./describe.ts";
export type { Choice, Estimate, Findings, TextSize, Trial, UnitStudy } from "./findings.ts";
export {
  loadAnySegmenterIn,
  loadModel,
  loadPack,
  loadSegmenterIn,
  loadTextModel,
  loadTranslationModel,
} from "./kinds.ts";
export { Pack } from "./pack.ts";
export { renderComparison } from "./report/comparison.ts";
