import { withRoom } from "../../core/arrays.ts";
import { PairTable } from "../../core/pair-table.ts";
import { LINE_END } from "../../text/scanner.ts";
import { LEAST_BACKOFF_BITS, probabilityOf } from "../classes/stepper.ts";
import type { NgramModel } from "../ngram/model.ts";
import type { NgramStepper } from "../ngram/stepper.ts";
import { type Stepper, UNKNOWN } from "../unit-model.ts";
import { bucketOf, Flow, UNSEEN } from "./flow.ts";
import type { Table } from "./table.ts";

/** One thing that every unit has, such as a stem. */
export interface Factor {
  name: string;
  /** For each unit, its value, from 0 up to `size`. Value 0 is the line's end alone. */
  ids: Int32Array;
  size: number;
}

/** P(unit | its target factor) P(target | parents). A parent is a factor of the unit `lag` places back. */
export interface Node {
  target: number;
  parents: { factor: number; lag: number }[];
}

export interface Graph {
  nodes: Node[];
  /** For the top and for each node, as `Flow` numbers them. */
  children: number[][];
}

export interface Parts extends Graph {
  factors: Factor[];
  /** For each node. */
  tables: Table[];
  gates: Float32Array;
  unigrams: Float32Array;
  /** It knows no openings, which come after its own units. */
  ngrams?: NgramModel;
}

/** P(unit | its value of the factor). */
export function sharesOf({ ids, size }: Factor, unigrams: Float32Array): Float32Array {
  const totals = new Float64Array(size);
  for (let unit = 0; unit < ids.length; unit++) totals[ids[unit]] += unigrams[unit];
  return unigrams.map((probability, unit) => probability / totals[ids[unit]]);
}

/**
 * A state is an offset into `pool`. There stands the n-gram model's state, and then the latest `reach` units, the
 * nearest first, with LINE_END for those before the line's start.
 */
export class FactoredStepper implements Stepper {
  readonly reach: number;
  readonly start = 0;
  cost = 0.5;
  /** Its buckets are those before the latest `step`. */
  readonly flow: Flow;
  /** The probability that each vertex on its own gave the unit in the latest `step`. */
  readonly own: Float64Array;
  private readonly parts: Parts;
  private readonly shares: Float32Array[];
  private readonly ngrams: NgramStepper | undefined;
  /** The state that `flow`, `contexts` and `passed` are for. */
  private situated = -1;
  private readonly contexts: Int32Array;
  /** The part of the n-gram model's probability that its unigrams share. */
  private passed = 1;
  private pool: Int32Array;
  private used: number;
  private readonly identities = new PairTable(0);
  private identityCount = 0;
  /** Searches ask for one state's likely units a band at a time. */
  private listed: { identity: number; probabilities: Float64Array } | undefined;

  constructor(parts: Parts, shares: Float32Array[]) {
    this.parts = parts;
    this.shares = shares;
    this.ngrams = parts.ngrams?.stepper();
    const lags = parts.nodes.flatMap(({ parents }) => parents.map(({ lag }) => lag));
    this.reach = Math.max(this.ngrams?.reach ?? 0, ...lags);
    this.flow = new Flow(parts.children);
    this.own = new Float64Array(parts.nodes.length + 2);
    this.contexts = new Int32Array(parts.nodes.length);
    this.used = this.reach + 1;
    this.pool = new Int32Array(this.used).fill(LINE_END);
    this.pool[0] = this.ngrams?.start ?? 0;
  }

  step(state: number, unit: number): number {
    const { own, contexts, shares, reach, flow } = this;
    const { nodes, tables, factors, unigrams, ngrams } = this.parts;
    this.situate(state);
    const next = this.used;
    this.used += reach + 1;
    this.pool = withRoom(this.pool, this.used);
    const { pool } = this;
    for (let lag = 1; lag <= reach; lag++) pool[next + lag] = lag === 1 ? unit : pool[state + lag - 1];
    if (ngrams && this.ngrams) {
      pool[next] = this.ngrams.step(pool[state], unit < ngrams.unitCount ? unit : UNKNOWN);
      own[0] = this.seenPart(ngrams, unit, probabilityOf(this.ngrams.cost));
    }
    for (let node = 0; node < nodes.length; node++) {
      const { target } = nodes[node];
      own[node + 1] =
        contexts[node] < 0
          ? 0
          : tables[node].probability(contexts[node], factors[target].ids[unit]) * shares[target][unit];
    }
    own[nodes.length + 1] = unigrams[unit];
    let total = 0;
    for (let vertex = 0; vertex < own.length; vertex++) total += flow.kept[vertex] * own[vertex];
    this.cost = -Math.log2(total);
    return next;
  }

  /** The probability of every unit after a state. */
  distribution(state: number): Float64Array {
    const { nodes, tables, factors, unigrams, ngrams } = this.parts;
    const { kept, buckets } = this.flow;
    this.situate(state);
    const probabilities = new Float64Array(unigrams.length);
    for (let unit = 0; unit < unigrams.length; unit++) probabilities[unit] = kept[nodes.length + 1] * unigrams[unit];
    for (const [factor, { ids, size }] of factors.entries()) {
      const active = [...nodes.keys()].filter((node) => nodes[node].target === factor && this.contexts[node] >= 0);
      if (active.length === 0) continue;
      const masses = new Float64Array(size);
      const shares = this.shares[factor];
      for (const node of active) tables[node].addTo(masses, this.contexts[node], kept[node + 1]);
      for (let unit = 0; unit < ids.length; unit++) probabilities[unit] += masses[ids[unit]] * shares[unit];
    }
    if (!ngrams || !this.ngrams || buckets[0] === UNSEEN) return probabilities;
    // Whatever the n-gram model has seen after a history, it has seen after the last unit.
    const { starts, units } = ngrams.levels[1];
    const last = this.pool[state + 1];
    for (let bigram = starts.get(last), end = starts.get(last + 1); bigram < end; bigram++) {
      const unit = units.get(bigram);
      this.ngrams.step(this.pool[state], unit);
      this.releaseAfter(this.used - this.reach - 1);
      probabilities[unit] += kept[0] * this.seenPart(ngrams, unit, probabilityOf(this.ngrams.cost));
    }
    return probabilities;
  }

  likely(state: number, mostBits: number, units: Int32Array, costs: Float64Array): number {
    const identity = this.identity(state);
    if (this.listed?.identity !== identity) this.listed = { identity, probabilities: this.distribution(state) };
    const { probabilities } = this.listed;
    const least = probabilityOf(mostBits + 1e-6);
    let count = 0;
    for (let unit = 0; unit < probabilities.length; unit++) {
      if (probabilities[unit] < least) continue;
      const cost = -Math.log2(probabilities[unit]);
      if (cost > mostBits) continue;
      units[count] = unit;
      costs[count++] = cost;
    }
    return count;
  }

  identity(state: number): number {
    this.situate(state);
    let identity = this.number(0, this.ngrams?.identity(this.pool[state]) ?? 0);
    for (const context of this.contexts) identity = this.number(identity, context);
    return identity;
  }

  releaseAfter(state: number): void {
    this.used = state + this.reach + 1;
    this.ngrams?.releaseAfter(this.pool[state]);
    if (this.situated > state) this.situated = -1;
  }

  private number(before: number, value: number): number {
    const number = this.identities.add(before, value, this.identityCount + 1);
    this.identityCount = Math.max(this.identityCount, number);
    return number;
  }

  private situate(state: number): void {
    if (state === this.situated) return;
    this.situated = state;
    const { pool, ngrams, flow } = this;
    const { nodes, tables, factors, gates } = this.parts;
    const bits = ngrams?.bitsToUnigrams(pool[state]) ?? 0;
    this.passed = probabilityOf(bits);
    flow.buckets[0] = !ngrams || bits < LEAST_BACKOFF_BITS ? UNSEEN : bucketOf(ngrams.knownLength(pool[state]), bits);
    for (let node = 0; node < nodes.length; node++) {
      const { parents } = nodes[node];
      let context = 0;
      for (let depth = 0; depth < parents.length && context >= 0; depth++) {
        const { factor, lag } = parents[depth];
        context = tables[node].find(depth, context, factors[factor].ids[pool[state + lag]]);
      }
      this.contexts[node] = context;
      flow.buckets[node + 1] = context < 0 ? UNSEEN : tables[node].estimates.buckets[context];
    }
    flow.spread(gates);
  }

  /** The n-gram model's probability without what its unigrams add, scaled to sum to 1. */
  private seenPart({ levels, unitCount }: NgramModel, unit: number, probability: number): number {
    if (unit >= unitCount || this.flow.buckets[0] === UNSEEN) return 0;
    return Math.max(0, probability - this.passed * probabilityOf(levels[0].costs.get(unit))) / (1 - this.passed);
  }
}
