// The sequence learner: a conditional random field over any lattice, be it a chain, semi-Markov or a transducer.
import { withRoom } from "../core/arrays.ts";
import { checkpoint, type Job } from "../core/job.ts";
import { type Random, seededRandom, shuffle } from "../core/random.ts";
import { combine, FeatureLattice } from "./feature-lattice.ts";

/** The share of features hidden from each example, so that none is relied on alone. */
const DROPOUT = 0.5;
/** What a wrong part loses in training for each letter it covers. That keeps the model from straining to fit slips in its labels. */
const LENIENCY = 0.175;
const RATE = 0.1;
const DECAY = 0.01;
/** Keeps a feature's first steps small. */
const STARTING_SQUARED_GRADIENT = 0.1;

export interface CrfOptions extends Job {
  /** The model has two to this power of weights. */
  bits: number;
  /** For each pass, the examples to learn from, in any order. */
  epochs: readonly (readonly number[])[];
  /** Builds an example's lattice afresh and marks its wrong parts. It may have several right paths. Gives its weight. */
  build(example: number, into: FeatureLattice): number;
  /** Whether an example is from another domain, such as a related language. Its quirks then get weights of their own. */
  isForeign?(example: number): boolean;
}

/** Weights that make the right paths likely, by AdaGrad with feature dropout, averaged over the later passes. */
export async function trainCrf({ bits, epochs, build, isForeign, ...job }: CrfOptions): Promise<Float32Array> {
  const random = seededRandom(job.seed);
  const weights = new Float32Array(2 ** bits);
  const average = new Float32Array(2 ** bits);
  const learner = new Learner(weights, random);
  const firstAveraged = Math.floor(epochs.length / 2);
  for (const [epoch, examples] of epochs.entries()) {
    const order = Int32Array.from(examples);
    shuffle(order, random);
    for (let at = 0; at < order.length; at++) {
      if (at % 256 === 0) await checkpoint(job, "learning", epoch + at / order.length, epochs.length);
      learner.isForeign = isForeign?.(order[at]) ?? false;
      learner.learn(build(order[at], learner));
    }
    if (epoch < firstAveraged) continue;
    const share = (1 - DROPOUT) / (epochs.length - firstAveraged);
    for (let slot = 0; slot < weights.length; slot++) average[slot] += share * weights[slot];
  }
  return average;
}

/** A feature lattice that remembers how each score came about, and so can move the weights. */
class Learner extends FeatureLattice {
  isForeign = false;
  private readonly gradients: Float32Array;
  private readonly squaredGradients: Float32Array;
  private readonly random: Random;
  private dropoutKey = 0;
  /** By part. */
  private bases = new Int32Array(1024);
  private wrong = new Uint8Array(1024);
  /** Each feature met, as its slot and its part. */
  private met = new Int32Array(4096);
  private metEnd = 0;

  constructor(weights: Float32Array, random: Random) {
    super(weights);
    this.gradients = new Float32Array(weights.length);
    this.squaredGradients = new Float32Array(weights.length);
    this.random = random;
  }

  override clear(): void {
    super.clear();
    this.metEnd = 0;
    this.dropoutKey = (this.random() * 2 ** 32) | 0;
  }

  override part(base: number, template: number): number {
    const part = super.part(base, template);
    this.bases = withRoom(this.bases, part + 1);
    this.wrong = withRoom(this.wrong, part + 1);
    this.bases[part] = base;
    this.wrong[part] = this.wrong[base];
    return part;
  }

  override markWrong(letters: number): void {
    this.wrong[this.partCount - 1] = 1;
    this.scores[this.partCount - 1] -= LENIENCY * letters;
  }

  override feature(value: number): void {
    const slot = this.slotOf(value);
    this.meet(slot);
    if (this.isForeign) this.meet(combine(slot, 1) >>> this.shift);
  }

  private meet(slot: number): void {
    if (Math.imul(slot ^ this.dropoutKey, 0x85ebca6b) >>> 24 < 256 * DROPOUT) return;
    this.scores[this.partCount - 1] += this.weights[slot];
    this.met = withRoom(this.met, this.metEnd + 2);
    this.met[this.metEnd++] = slot;
    this.met[this.metEnd++] = this.partCount - 1;
  }

  /** One step towards the right paths of the lattice just built. */
  learn(weight: number): void {
    const { lattice, partCount, bases, wrong } = this;
    const odds = this.odds();
    const surplus = new Float64Array(partCount);
    const all = lattice.addMarginals(odds, -weight, surplus);
    for (let part = 0; part < partCount; part++) if (wrong[part]) odds[part] = 0;
    const right = lattice.addMarginals(odds, weight, surplus);
    if (!(right > 0 && all < Infinity)) return;
    for (let part = partCount - 1; part > 0; part--) surplus[bases[part]] += surplus[part];
    this.step(surplus);
  }

  private step(surplus: Float64Array): void {
    const { met, metEnd, weights, gradients, squaredGradients } = this;
    for (let at = 0; at < metEnd; at += 2) gradients[met[at]] += surplus[met[at + 1]];
    for (let at = 0; at < metEnd; at += 2) {
      const slot = met[at];
      if (gradients[slot] === 0) continue;
      const gradient = gradients[slot] - DECAY * weights[slot];
      gradients[slot] = 0;
      squaredGradients[slot] += gradient * gradient;
      weights[slot] += (RATE * gradient) / Math.sqrt(STARTING_SQUARED_GRADIENT + squaredGradients[slot]);
    }
  }
}
