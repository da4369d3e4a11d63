// Fits Kneser-Ney's discounts to dev text by gradient ascent on its likelihood. A Gaussian prior holds each parameter
// near the closed form, so a small dev text moves them little.
import { checkpoint, type Job } from "../../core/job.ts";
import { LINE_END } from "../../text/scanner.ts";
import {
  type AdjustedLevel,
  BINS,
  bin,
  CLASS_COUNTS,
  CLASSES,
  countClass,
  type Discounts,
  GATES,
  repetition,
  variety,
} from "./discounts.ts";
import { findNgram } from "./levels.ts";

const STEPS = 16;
const FIRST_STEP_SIZE = 0.4;
const AMOUNT_PRECISION = 1;
const GATE_PRECISION = 10;
/** Gradients much smaller than this, which rest on a handful of units, take smaller steps. */
const DAMPING = 2;
const AMOUNTS = BINS * CLASSES;

/** The discounts, near `start`, under which the dev units are likeliest. */
export async function fitDiscounts(
  levels: AdjustedLevel[],
  start: Discounts[],
  base: Float64Array,
  dev: Int32Array,
  job: Job,
): Promise<Discounts[]> {
  let contexts: Int32Array = new Int32Array(dev.length);
  const orders = levels.map((level, depth) => {
    const order = new OrderFit(level, levels[depth - 1], start[depth], contexts, dev);
    contexts = order.longerContexts;
    if (depth === 0) contexts[0] = LINE_END;
    return order;
  });

  const baseProbabilities = Float64Array.from(dev, (unit) => base[unit]);
  for (let step = 0; step < STEPS; step++) {
    await checkpoint(job, "fitting discounts", step, STEPS);
    const probabilities = baseProbabilities.slice();
    for (const order of orders) order.forward(probabilities);
    const slopes = reciprocals(probabilities);
    for (const order of orders.toReversed()) order.backward(slopes);
    for (const order of orders) order.ascend(step);
  }
  return orders.map((order) => order.discounts);
}

function reciprocals(values: Float64Array): Float64Array {
  for (let at = 0; at < values.length; at++) values[at] = 1 / values[at];
  return values;
}

/** One order's parameters, with the dev units whose context it knows ("events") and those contexts' counts. */
class OrderFit {
  readonly discounts: Required<Discounts>;
  /** For each dev position, its context at the next order, or -1. */
  readonly longerContexts: Int32Array;

  private readonly events: Events;
  private readonly contexts: Contexts;
  /** Each amount as the logit of its share of the count, so that it stays between 0 and the count; then the gates. */
  private readonly parameters = new Float64Array(AMOUNTS + GATES);
  private readonly prior: Float64Array;
  private readonly gradient = new Float64Array(AMOUNTS + GATES);
  private readonly momentum = new Float64Array(AMOUNTS + GATES);
  private readonly spread = new Float64Array(AMOUNTS + GATES);

  constructor(
    level: AdjustedLevel,
    below: AdjustedLevel | undefined,
    start: Discounts,
    known: Int32Array,
    dev: Int32Array,
  ) {
    this.longerContexts = new Int32Array(dev.length + 1).fill(-1);
    const distinct: number[] = [];
    this.events = findEvents(level, known, dev, distinct, this.longerContexts);
    this.contexts = describeContexts(level, below, distinct);
    start.amounts.forEach((amount, at) => {
      const share = Math.min(0.99, amount / CLASS_COUNTS[at % CLASSES] || 0.5);
      this.parameters[at] = Math.log(share / (1 - share));
    });
    this.prior = this.parameters.slice();
    this.discounts = { amounts: new Float64Array(AMOUNTS), gates: this.parameters.subarray(AMOUNTS) };
    this.setAmounts();
  }

  /** Takes each dev unit's probability from the order below to this one. */
  forward(probabilities: Float64Array): void {
    const { amounts, gates } = this.discounts;
    weighContexts(this.contexts, amounts, gates.map(Math.exp));
    const { count, positions, contexts, adjusted, cells, lower } = this.events;
    const { passed, scale } = this.contexts;
    for (let event = 0; event < count; event++) {
      const context = contexts[event];
      lower[event] = probabilities[positions[event]];
      const kept = adjusted[event] - amounts[cells[event]];
      probabilities[positions[event]] = (kept + passed[context] * lower[event]) * scale[context];
    }
  }

  /** Takes the log-likelihood's slope in each unit's probability down an order, and gathers this order's gradient. */
  backward(slopes: Float64Array): void {
    const { gradient } = this;
    const { amounts } = this.discounts;
    const { count, positions, contexts, adjusted, cells, lower } = this.events;
    const { passed, scale, passedSlope, takenSlope } = this.contexts;
    for (let event = 0; event < count; event++) {
      const context = contexts[event];
      const slope = slopes[positions[event]] * scale[context];
      const probability = (adjusted[event] - amounts[cells[event]] + passed[context] * lower[event]) * scale[context];
      gradient[cells[event]] -= slope;
      passedSlope[context] += slope * (lower[event] - probability);
      takenSlope[context] += slope * probability;
      slopes[positions[event]] = slope * passed[context];
    }
    addContextGradients(this.contexts, gradient);
  }

  /** One step of Adam. */
  ascend(step: number): void {
    const { parameters, prior, gradient, momentum, spread } = this;
    const size = FIRST_STEP_SIZE * (1 - step / STEPS);
    for (let at = 0; at < parameters.length; at++) {
      const moved = parameters[at] - prior[at];
      const amount = at < AMOUNTS ? this.discounts.amounts[at] : 0;
      const slope =
        at < AMOUNTS
          ? gradient[at] * amount * (1 - logistic(parameters[at])) - AMOUNT_PRECISION * moved
          : gradient[at] - GATE_PRECISION * moved;
      // Running means that start from their first value need no correction for bias.
      momentum[at] += (slope - momentum[at]) * Math.max(0.3, 1 / (step + 1));
      spread[at] += (slope * slope - spread[at]) * Math.max(0.1, 1 / (step + 1));
      parameters[at] += (size * momentum[at]) / (Math.sqrt(spread[at]) + DAMPING);
    }
    gradient.fill(0);
    this.setAmounts();
  }

  private setAmounts(): void {
    const { amounts } = this.discounts;
    for (let at = 0; at < AMOUNTS; at++) amounts[at] = CLASS_COUNTS[at % CLASSES] * logistic(this.parameters[at]);
  }
}

const logistic = (logit: number) => 1 / (1 + Math.exp(-logit));

type Events = ReturnType<typeof findEvents>;
type Contexts = ReturnType<typeof describeContexts>;

/** Looks up each dev unit after its `known` context. Fills `distinct` with those contexts, and `longer` with the n-grams. */
function findEvents(level: AdjustedLevel, known: Int32Array, dev: Int32Array, distinct: number[], longer: Int32Array) {
  const column = () => new Int32Array(dev.length);
  const [positions, contexts, adjusted, cells] = [column(), column(), column(), column()];
  const { starts } = level;
  const numbers = new Int32Array(starts.length);
  let count = 0;
  for (let at = 0; at < dev.length; at++) {
    const context = known[at];
    if (context < 0 || starts[context] === starts[context + 1]) continue;
    numbers[context] ||= distinct.push(context);
    const ngram = findNgram(level, context, dev[at]);
    longer[at + 1] = ngram;
    positions[count] = at;
    contexts[count] = numbers[context] - 1;
    if (ngram >= 0) {
      adjusted[count] = level.adjusted[ngram];
      cells[count] =
        bin(starts[context + 1] - starts[context]) * CLASSES + countClass(adjusted[count], level.counts[ngram]);
    }
    count++;
  }
  return { count, positions, contexts, adjusted, cells, lower: new Float64Array(count) };
}

function describeContexts(level: AdjustedLevel, below: AdjustedLevel | undefined, distinct: number[]) {
  const count = distinct.length;
  const column = () => new Float64Array(count);
  const rows = new Int32Array(count);
  const classSizes = new Int32Array(count * CLASSES);
  const varieties = new Int32Array(count);
  const repetitions = new Int32Array(count);
  const totals = column();
  for (let index = 0; index < count; index++) {
    const context = distinct[index];
    let occurrences = 0;
    for (let ngram = level.starts[context]; ngram < level.starts[context + 1]; ngram++) {
      classSizes[index * CLASSES + countClass(level.adjusted[ngram], level.counts[ngram])]++;
      totals[index] += level.adjusted[ngram];
      occurrences += level.counts[ngram];
    }
    rows[index] = bin(level.starts[context + 1] - level.starts[context]) * CLASSES;
    varieties[index] = variety(level, below, context);
    repetitions[index] = repetition(totals[index], occurrences);
  }
  const working = { gate: column(), passed: column(), scale: column(), passedSlope: column(), takenSlope: column() };
  return { count, rows, classSizes, varieties, repetitions, totals, ...working };
}

function weighContexts(contexts: Contexts, amounts: Float64Array, factors: Float64Array): void {
  const { count, rows, classSizes, varieties, repetitions, totals, gate, passed, scale } = contexts;
  for (let index = 0; index < count; index++) {
    let taken = 0;
    for (let kind = 1; kind < CLASSES; kind++)
      taken += classSizes[index * CLASSES + kind] * amounts[rows[index] + kind];
    gate[index] = factors[varieties[index]] * factors[repetitions[index]];
    passed[index] = taken * gate[index];
    scale[index] = 1 / (totals[index] - taken + passed[index]);
  }
}

function addContextGradients(contexts: Contexts, gradient: Float64Array): void {
  const { count, rows, classSizes, varieties, repetitions, gate, passed, passedSlope, takenSlope } = contexts;
  for (let index = 0; index < count; index++) {
    const slope = passedSlope[index] * gate[index] + takenSlope[index];
    for (let kind = 1; kind < CLASSES; kind++)
      gradient[rows[index] + kind] += classSizes[index * CLASSES + kind] * slope;
    gradient[AMOUNTS + varieties[index]] += passedSlope[index] * passed[index];
    gradient[AMOUNTS + repetitions[index]] += passedSlope[index] * passed[index];
  }
  passedSlope.fill(0);
  takenSlope.fill(0);
}
