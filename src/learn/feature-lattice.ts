import { withRoom } from "../core/arrays.ts";
import { Lattice } from "../core/lattice.ts";

/** The part with no features, on which others are built. */
export const BARE = 0;
/** In one template. */
const MOST_FEATURES = 64;

/** One hash for two numbers, in order. */
export function combine(first: number, second: number): number {
  const mixed = Math.imul(first ^ (first >>> 15), 0x2c1b3c6d);
  return Math.imul((mixed ^ (mixed >>> 13)) + second, 0x9e3779b1);
}

/**
 * A lattice under a linear model. Its edges are labelled with parts, and a part's score is the sum of its features'
 * weights and of the score of the part it is built on, so what many edges share is looked up once. A feature is a
 * hash, which picks its weight directly: there is no list of features.
 */
export class FeatureLattice {
  readonly lattice = new Lattice();
  partCount = 1;
  /** By part. */
  scores = new Float64Array(1024);
  protected readonly weights: Float32Array;
  protected readonly shift: number;
  private kind = 0;

  /** The number of weights is a power of two. */
  constructor(weights: Float32Array) {
    this.weights = weights;
    this.shift = Math.clz32(weights.length) + 1;
  }

  clear(): void {
    this.lattice.clear();
    this.partCount = 1;
  }

  /** Begins a part, which takes all features until the next begins. Parts of one template share their weights. */
  part(base: number, template: number): number {
    this.kind = template * MOST_FEATURES;
    const part = this.partCount++;
    if (part === this.scores.length) this.scores = withRoom(this.scores, part + 1);
    this.scores[part] = this.scores[base];
    return part;
  }

  /** Gives the latest part the next feature of its template, with this value. */
  feature(value: number): void {
    this.scores[this.partCount - 1] += this.weights[this.slotOf(value)];
  }

  /** Says that no right path uses the latest part, or any built on it. Only training takes notice. */
  markWrong(_letters: number): void {}

  /** The weight of each part, as `Lattice.addMarginals` takes them. */
  odds(): Float64Array {
    const odds = new Float64Array(this.partCount);
    for (let part = 0; part < odds.length; part++) odds[part] = Math.exp(this.scores[part]);
    return odds;
  }

  protected slotOf(value: number): number {
    return Math.imul(value + Math.imul(this.kind++, 0x2c1b3c6d), 0x9e3779b1) >>> this.shift;
  }
}
