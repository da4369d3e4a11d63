// Mixture weights that depend on the context: a softmax of features of the tokens before. No feature looks at the token
// that is being predicted, so the mixture stays normalised.
import { IzwiError } from "../core/errors.ts";
import { arrayOf, type Stored } from "../core/model.ts";
import { LINE_END } from "../text/scanner.ts";
import { mixCost, relative } from "./mixture.ts";

/** For each member, a coefficient for each feature: one set for lines alone, and one for documents. */
export interface Gate {
  line: Float32Array;
  document: Float32Array;
}

// The features begin with these, and a constant at 0. Then come four for each member.
const LINE_START = 1;
const EARLY_IN_LINE = 2;
const SURPRISE = 3;
const RECENT_SURPRISE = 4;
const LIKELIHOOD = 5;
const SHARED = 6;
const POSTERIOR = 0;
const LAG = 1;
const RECENT_POSTERIOR = 2;
const LASTING_POSTERIOR = 3;
const FOR_EACH_MEMBER = 4;

/** What a running mean keeps at each token. */
const RECENT = 0.7;
const LASTING = 0.97;
/** A member that is further behind the best on a token counts as only so far. */
const MOST_LAG_BITS = 8;

export const featureCount = (members: number): number => SHARED + FOR_EACH_MEMBER * members;

/** What is known before a token, from the bits that each member gave those before it. Each is about 1 in size. */
export class GateFeatures {
  /** These are the whole state, so a copy of them is a place to come back to. */
  readonly values: Float64Array;
  private readonly isDocument: boolean;
  private readonly shares: Float64Array;

  constructor(members: number, isDocument: boolean) {
    this.values = new Float64Array(featureCount(members));
    this.isDocument = isDocument;
    this.shares = new Float64Array(members);
    this.restart();
  }

  restart(): void {
    this.values.fill(0).fill(1, 0, EARLY_IN_LINE + 1);
  }

  observe(costs: Float64Array, endsLine: boolean): void {
    if (endsLine && !this.isDocument) {
      this.restart();
      return;
    }
    const { values, shares } = this;
    const members = shares.length;
    let least = costs[0];
    for (let member = 1; member < members; member++) least = Math.min(least, costs[member]);
    let total = 0;
    for (let member = 0; member < members; member++) {
      shares[member] = relative(costs[member], least);
      total += shares[member];
    }
    const surprise = Math.log(1 + Math.max(0, least)) - 2;
    values[LINE_START] = endsLine ? 1 : 0;
    values[EARLY_IN_LINE] = endsLine ? 1 : RECENT * values[EARLY_IN_LINE];
    values[SURPRISE] = surprise;
    values[RECENT_SURPRISE] = RECENT * values[RECENT_SURPRISE] + 2 * (1 - RECENT) * surprise;
    values[LIKELIHOOD] = 2 * relative(least / 4, 0);
    for (let member = 0, at = SHARED; member < members; member++, at += FOR_EACH_MEMBER) {
      const posterior = (members * shares[member]) / total - 1;
      values[at + POSTERIOR] = posterior;
      values[at + LAG] = (2 * Math.min(costs[member] - least, MOST_LAG_BITS)) / MOST_LAG_BITS;
      values[at + RECENT_POSTERIOR] = RECENT * values[at + RECENT_POSTERIOR] + 2 * (1 - RECENT) * posterior;
      // A line alone has no long past, and `ContextScorer` reads only its end.
      if (this.isDocument)
        values[at + LASTING_POSTERIOR] = LASTING * values[at + LASTING_POSTERIOR] + 4 * (1 - LASTING) * posterior;
    }
  }
}

/** Fills `weights` from the features that begin at `start`. */
export function gateWeights(coefficients: Float32Array, features: Float64Array, start: number, weights: Float64Array) {
  const count = coefficients.length / weights.length;
  let most = -Infinity;
  for (let member = 0; member < weights.length; member++) {
    let logit = 0;
    for (let at = 0; at < count; at++) logit += coefficients[member * count + at] * features[start + at];
    weights[member] = logit;
    most = Math.max(most, logit);
  }
  let total = 0;
  for (let member = 0; member < weights.length; member++) {
    weights[member] = Math.exp(weights[member] - most);
    total += weights[member];
  }
  for (let member = 0; member < weights.length; member++) weights[member] /= total;
}

/** Mixes one token after another under a gate. */
export class GatedMixer {
  readonly features: GateFeatures;
  private readonly coefficients: Float32Array;
  private readonly latest: Float64Array;

  constructor(gate: Gate, members: number, isDocument = false) {
    this.features = new GateFeatures(members, isDocument);
    this.coefficients = isDocument ? gate.document : gate.line;
    this.latest = new Float64Array(members);
  }

  /** The weights for the next token. The next call overwrites them. */
  weights(): Float64Array {
    gateWeights(this.coefficients, this.features.values, 0, this.latest);
    return this.latest;
  }

  /** Moves past a token, given the bits that each member gives it, and gives its bits under the mixture. */
  step(costs: Float64Array, endsLine = false): number {
    const cost = mixCost(costs, this.weights());
    this.features.observe(costs, endsLine);
    return cost;
  }

  /** The same for whole lines of tokens, given each member's bits for them all. */
  mix(costs: readonly Float64Array[], tokens: Int32Array): Float64Array {
    const ofToken = new Float64Array(costs.length);
    const mixed = new Float64Array(tokens.length);
    for (let at = 0; at < tokens.length; at++) {
      for (let member = 0; member < costs.length; member++) ofToken[member] = costs[member][at];
      mixed[at] = this.step(ofToken, tokens[at] === LINE_END);
    }
    return mixed;
  }
}

export const gateArrays = ({ line, document }: Gate) => ({ lineGate: line, documentGate: document });

/** The gate of a stored text model, if it has one. */
export function loadGate(stored: Stored): Gate | undefined {
  if (!stored.arrays?.lineGate) return undefined;
  return { line: arrayOf(stored, "lineGate", Float32Array), document: arrayOf(stored, "documentGate", Float32Array) };
}

export function checkGate({ line, document }: Gate, members: number): void {
  if ([line, document].some(({ length }) => length !== members * featureCount(members)))
    throw new IzwiError(`the gate is not one for a mixture of ${members}; train the model again`);
}
