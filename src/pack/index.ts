export { type Build, type BuildOptions, build } from "./build.ts";
export { type CompareOptions, compareModels } from "./compare/compare.ts";
export { lossCurves } from "./compare/curves.ts";
export { type Description, describeModel } from "./describe.ts";
export type {
  Architectures,
  Choice,
  Estimate,
  Figures,
  Findings,
  LossCurve,
  ModelComparison,
  ModelResult,
  Standings,
  TextSize,
  Trial,
  UnitStudy,
} from "./findings.ts";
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
