import { bucketStarts, withRoom } from "../../core/arrays.ts";
import { PairTable } from "../../core/pair-table.ts";
import type { NgramModel } from "../ngram/model.ts";
import type { NgramStepper } from "../ngram/stepper.ts";
import type { Stepper } from "../unit-model.ts";

/** An n-gram model that sees units through maps: P(unit | history) = P(target | contexts) P(unit | target). */
export interface Member {
  ngrams: NgramModel;
  /** For each unit: what stands for it in a history, */
  contexts: Int32Array;
  /** what stands for it when it is predicted, */
  targets: Int32Array;
  /** and P(unit | target). */
  shares: Float32Array;
  /** The classes' names from class 1 on, in UTF-8, a line each. */
  names: Uint8Array;
}

const BANDS = 20;
const DEPTHS = 3;
/** Histories are told apart by how much of them the unit n-gram knows, and how much it leaves to its unigrams. */
export const SITUATIONS = BANDS * DEPTHS;
/** The situation in which the unit n-gram has only its unigrams, or there is none. */
export const NOTHING_SEEN = 0;
/** A smaller remainder than so many bits leave would be mostly rounding. */
export const LEAST_BACKOFF_BITS = 0.01;

export const probabilityOf = (bits: number) => Math.exp(-bits * Math.LN2);

/**
 * Mixes the parts of a class model. The n-gram model of units gives two parts: its unigrams, and what it has seen after
 * this history. So classes can replace its unigrams without diluting what it knows. A row of `weights` is for one
 * situation: a weight for each member, the first for those unigrams, and last the weight of what was seen.
 * A state is an offset into `pool`, where each member's own state stands.
 */
export class ClassStepper implements Stepper {
  readonly reach: number;
  readonly start = 0;
  cost = 0.5;
  /** The situation before the latest `step`, and the probability that each part gave its unit. */
  situation = NOTHING_SEEN;
  readonly parts: Float64Array;
  private readonly members: readonly Member[];
  private readonly weights: Float64Array;
  private readonly alone: boolean;
  private readonly steppers: NgramStepper[];
  /** The part of the unit n-gram's probability that its unigrams share, in `situation`. */
  private passed = 1;
  private pool: Int32Array;
  private used: number;
  private readonly identities = new PairTable(0);
  private identityCount = 0;
  private lists: UnitsByTarget[] | undefined;

  constructor(members: readonly Member[], weights: Float64Array, alone: boolean) {
    this.members = members;
    this.weights = weights;
    this.alone = alone;
    this.steppers = members.map(({ ngrams }) => ngrams.stepper());
    this.reach = Math.max(...this.steppers.map(({ reach }) => reach));
    this.parts = new Float64Array(members.length + 1);
    this.pool = Int32Array.from(this.steppers, ({ start }) => start);
    this.used = members.length;
  }

  step(state: number, unit: number): number {
    const { members, steppers, parts } = this;
    const next = this.used;
    this.used += members.length;
    this.pool = withRoom(this.pool, this.used);
    const { pool } = this;
    for (let index = 0; index < members.length; index++) {
      const { contexts, targets } = members[index];
      const stepper = steppers[index];
      pool[next + index] = stepper.step(pool[state + index], targets[unit]);
      parts[index] = probabilityOf(stepper.cost);
      if (targets !== contexts) pool[next + index] = stepper.step(pool[state + index], contexts[unit]);
    }
    this.situate(state);
    this.cost = -Math.log2(this.mix(unit));
    return next;
  }

  /** The probability of every unit after a state, given each member's for its targets. */
  mixAll(state: number, ofTargets: readonly Float64Array[]): Float64Array {
    const { members, parts } = this;
    this.situate(state);
    return new Float64Array(members[0].targets.length).map((_, unit) => {
      for (let index = 0; index < members.length; index++)
        parts[index] = ofTargets[index][members[index].targets[unit]];
      return this.mix(unit);
    });
  }

  likely(state: number, mostBits: number, units: Int32Array, costs: Float64Array): number {
    const { members } = this;
    this.lists ??= members.map(unitsByTarget);
    this.situate(state);
    // A unit this likely in the mixture is nearly as likely under some member: what was seen is all that is scaled up.
    const bound = mostBits + 1e-3 + (this.situation === NOTHING_SEEN ? 0 : Math.log2(1 + this.scaleOfFirst()));
    const least = probabilityOf(bound);
    const tried = new Uint8Array(members[0].targets.length);
    const latest = this.used - members.length;
    let count = 0;
    for (const [index, { starts, sorted, targets, bits }] of this.lists.entries()) {
      const { shares } = members[index];
      for (let at = this.steppers[index].likely(this.pool[state + index], bound, targets, bits) - 1; at >= 0; at--) {
        const leastShare = least / probabilityOf(bits[at]);
        for (let place = starts[targets[at]]; place < starts[targets[at] + 1]; place++) {
          const unit = sorted[place];
          if (shares[unit] < leastShare || tried[unit]++ > 0) continue;
          this.step(state, unit);
          this.releaseAfter(latest);
          if (this.cost > mostBits) continue;
          units[count] = unit;
          costs[count++] = this.cost;
        }
      }
    }
    return count;
  }

  identity(state: number): number {
    let identity = 0;
    for (let index = 0; index < this.steppers.length; index++) {
      const own = this.steppers[index].identity(this.pool[state + index]);
      identity = this.identities.add(identity, own, this.identityCount + 1);
      this.identityCount = Math.max(this.identityCount, identity);
    }
    return identity;
  }

  releaseAfter(state: number): void {
    const { steppers, pool } = this;
    this.used = state + steppers.length;
    for (let index = 0; index < steppers.length; index++) steppers[index].releaseAfter(pool[state + index]);
  }

  private situate(state: number): void {
    if (this.alone) return;
    const [stepper] = this.steppers;
    const bits = stepper.bitsToUnigrams(this.pool[state]);
    const depth = Math.min(DEPTHS, stepper.knownLength(this.pool[state])) - 1;
    const band = Math.min(BANDS - 1, Math.ceil(6 * Math.sqrt(bits)));
    this.situation = bits < LEAST_BACKOFF_BITS ? NOTHING_SEEN : depth * BANDS + band;
    this.passed = probabilityOf(bits);
  }

  /** At most how many times the first member's probability its two parts add to the mixture. */
  private scaleOfFirst(): number {
    const row = this.situation * this.parts.length;
    return Math.max(this.weights[row] / this.passed, this.weights[row + this.members.length] / (1 - this.passed));
  }

  /** Turns `parts` from each member's probability for the unit's target into each part's for the unit, and mixes them. */
  private mix(unit: number): number {
    const { members, parts, weights, passed } = this;
    const seen = members.length;
    parts[seen] = 0;
    if (this.situation !== NOTHING_SEEN) {
      const { ngrams, targets, shares } = members[0];
      const unigram = probabilityOf(ngrams.levels[0].costs.get(targets[unit]));
      parts[seen] = (shares[unit] * Math.max(0, parts[0] - passed * unigram)) / (1 - passed);
      parts[0] = unigram;
    }
    const row = this.situation * parts.length;
    let total = weights[row + seen] * parts[seen];
    for (let index = 0; index < seen; index++) {
      parts[index] *= members[index].shares[unit];
      total += weights[row + index] * parts[index];
    }
    return total;
  }
}

type UnitsByTarget = ReturnType<typeof unitsByTarget>;

/** A member's units in the order of their targets, and room to list the likely targets in. */
function unitsByTarget({ ngrams: { unitCount }, targets }: Member) {
  const starts = bucketStarts(targets, unitCount);
  const next = starts.slice();
  const sorted = new Int32Array(targets.length);
  for (let unit = 0; unit < targets.length; unit++) sorted[next[targets[unit]]++] = unit;
  return { starts, sorted, targets: new Int32Array(unitCount), bits: new Float64Array(unitCount) };
}
