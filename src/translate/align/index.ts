export { type AlignOptions, alignCorpora } from "./align.ts";
export { MAX_TOKENS } from "./bitext.ts";
export { type AlignmentModel, MODELS } from "./direction.ts";
export type { Alignment, Links } from "./links.ts";
export { SYMMETRIZATIONS, type Symmetrization, symmetrize } from "./symmetrize.ts";
