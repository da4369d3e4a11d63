export { evaluatePrediction, type PredictionEvaluation, type PredictionEvaluationOptions } from "./evaluate.ts";
export { type Prediction, type PredictionModels, type PredictOptions, Predictor } from "./predictor.ts";
export { type SessionOptions, TypingSession } from "./session.ts";
