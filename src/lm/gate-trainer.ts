import { seededRandom } from "../core/random.ts";
import { LINE_END } from "../text/scanner.ts";
import { featureCount, type Gate, GateFeatures, gateWeights } from "./gate.ts";
import { fitWeights, likelihoodsOf } from "./mixture.ts";

/** For each member, the bits that it gives each token of the dev text. */
export interface GateCosts {
  line: readonly Float64Array[];
  /** With the text as one document. The default is `line`, which is right if no member reads documents. */
  document?: readonly Float64Array[];
}

const STEPS = 1500;
const BATCH = 256;
const LEARNING_RATE = 0.02;
/** The precision of a Gaussian prior about the fixed weights. It holds a gate near them if the dev text is short. */
const PRIOR = 30;
const START_ROUNDS = 10;
const MOMENTUM = 0.9;
const VARIANCE_DECAY = 0.99;

/** The gate under which the dev `tokens`, whole lines of them, are likeliest. */
export function fitGate(tokens: Int32Array, { line, document = line }: GateCosts, seed?: number): Gate {
  return { line: fitCoefficients(tokens, line, false, seed), document: fitCoefficients(tokens, document, true, seed) };
}

/** Adam on random batches, with a rate that falls to nothing. It starts from the best fixed weights. */
function fitCoefficients(tokens: Int32Array, costs: readonly Float64Array[], isDocument: boolean, seed?: number) {
  const count = featureCount(costs.length);
  const start = new Float32Array(costs.length * count);
  for (const [member, weight] of fitWeights(costs, START_ROUNDS).entries()) start[member * count] = Math.log(weight);
  if (tokens.length === 0) return start;

  const features = featuresOf(tokens, costs, isDocument);
  const likelihoods = likelihoodsOf(costs);
  const random = seededRandom(seed);
  const coefficients = start.slice();
  const weights = new Float64Array(costs.length);
  const [gradient, mean, variance] = [0, 1, 2].map(() => new Float64Array(start.length));
  for (let step = 1; step <= STEPS; step++) {
    gradient.fill(0);
    for (let drawn = 0; drawn < BATCH; drawn++) {
      const token = Math.floor(random() * tokens.length);
      gateWeights(coefficients, features, token * count, weights);
      addGradient(gradient, weights, likelihoods, features, token);
    }
    const rate = LEARNING_RATE * (1 - step / STEPS) * Math.sqrt(1 - VARIANCE_DECAY ** step);
    for (let at = 0; at < start.length; at++) {
      const slope = gradient[at] / BATCH + (PRIOR * (coefficients[at] - start[at])) / tokens.length;
      mean[at] = MOMENTUM * mean[at] + (1 - MOMENTUM) * slope;
      variance[at] = VARIANCE_DECAY * variance[at] + (1 - VARIANCE_DECAY) * slope * slope;
      coefficients[at] -= (rate * mean[at]) / (Math.sqrt(variance[at]) + 1e-8);
    }
  }
  return coefficients;
}

/** The slope of a token's cost in a member's logit is its weight less its posterior. */
function addGradient(
  gradient: Float64Array,
  weights: Float64Array,
  likelihoods: Float64Array,
  features: Float64Array,
  token: number,
): void {
  const members = weights.length;
  const count = gradient.length / members;
  let total = 0;
  for (let member = 0; member < members; member++) total += weights[member] * likelihoods[token * members + member];
  for (let member = 0; member < members; member++) {
    const slope = weights[member] * (1 - likelihoods[token * members + member] / total);
    for (let at = 0; at < count; at++) gradient[member * count + at] += slope * features[token * count + at];
  }
}

/** A row for each token. Features do not depend on the coefficients, so they are worked out once. */
function featuresOf(tokens: Int32Array, costs: readonly Float64Array[], isDocument: boolean): Float64Array {
  const features = new GateFeatures(costs.length, isDocument);
  const rows = new Float64Array(tokens.length * features.values.length);
  const ofToken = new Float64Array(costs.length);
  for (let at = 0; at < tokens.length; at++) {
    rows.set(features.values, at * features.values.length);
    for (let member = 0; member < costs.length; member++) ofToken[member] = costs[member][at];
    features.observe(ofToken, tokens[at] === LINE_END);
  }
  return rows;
}
