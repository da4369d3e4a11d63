export { type ErrorRates, errorRates } from "../metrics/error-rate.ts";
export { evaluateRescoring, type RescoringEvaluation } from "./evaluate.ts";
export type { KaldiCosts } from "./kaldi.ts";
export type { Hypothesis, NbestList, NbestLists } from "./nbest.ts";
export { readNbest, withReferences } from "./read.ts";
export { type RescoredList, type RescoreOptions, rescore, type Weights } from "./rescore.ts";
