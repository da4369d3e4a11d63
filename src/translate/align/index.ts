export type { AlignmentScores } from "../../metrics/alignment.ts";
export { type AlignOptions, alignCorpora, alignWords } from "./align.ts";
export { type AlignmentModel, MODELS as ALIGNMENT_MODELS } from "./direction.ts";
export type { Alignment, Links } from "./links.ts";
export { type EvaluateLinksOptions, evaluateLinks, pharaohLines } from "./pharaoh.ts";
export { DEFAULT_THRESHOLD, SYMMETRIZATIONS, type Symmetrization, symmetrize } from "./symmetrize.ts";
