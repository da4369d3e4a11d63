// How much a sentence's words speak for some sentences of the other side being its translation.
import { type Lexicon, TOPICAL } from "./lexicon.ts";
import { type Lists, listAt, SetsBuilder } from "./lists.ts";
import type { Side } from "./sides.ts";

/** The most sentences that one side of a bead holds. */
export const WIDEST = 4;
const TOO_LARGE = 1e200;
/** Characters added to every length, or a match in a sentence of one letter would count for too much. */
export const PAD = 10;

/**
 * A word that expects a feature with probability p, which turns up by chance with q, gives a likelihood ratio of
 * 1 - p if it is absent and (1 - p)(1 + p / (1 - p) / q) if it is there. In L characters, 1 / q is near 1/2 + 1 / (rate L).
 */
export class Evidence {
  /** The features that each sentence expects, and those of each sentence on the other side that any word expects. */
  readonly expected: Lists;
  readonly offered: Lists;
  /** For each expected feature, the two terms of its second factor: one as it is, and one to be divided by L. */
  private readonly terms: Float32Array;
  /** For each sentence, the log of the ratio if nothing that it expects is there. */
  private readonly unmet: Float32Array;
  /** The length of the other side's sentences before each. */
  private readonly offsets: Float64Array;
  /** For each feature, when it was last seen. */
  private readonly seenAt: Int32Array;
  private clock = WIDEST;
  private lastSeen = -1;

  constructor(from: Side, to: Side, { expects, probabilities, rates }: Lexicon) {
    this.offsets = new Float64Array(to.lengths.length + 1);
    for (const [index, length] of to.lengths.entries()) this.offsets[index + 1] = this.offsets[index] + length;
    const topicalRate = (TOPICAL * to.lengths.length) / this.offsets[to.lengths.length];
    this.seenAt = new Int32Array(rates.length);

    const { words } = from;
    const expected = new SetsBuilder();
    const strongest = new Float32Array(rates.length);
    const isExpected = new Uint8Array(rates.length);
    const terms: number[] = [];
    this.unmet = new Float32Array(from.lengths.length);
    for (let sentence = 0; sentence < from.lengths.length; sentence++) {
      const own = listAt(words, sentence);
      for (const word of own) {
        if (expects[word] >= 0) strongest[expects[word]] = Math.max(strongest[expects[word]], probabilities[word]);
      }
      for (const word of own) {
        const feature = expects[word];
        if (feature < 0 || strongest[feature] === 0) continue;
        const odds = strongest[feature] / (1 - strongest[feature]);
        expected.add(feature);
        terms.push(1 + odds / 2, odds / (rates[feature] + topicalRate));
        this.unmet[sentence] += Math.log(1 - strongest[feature]);
        isExpected[feature] = 1;
        strongest[feature] = 0;
      }
      expected.endList();
    }
    this.expected = expected.build();
    this.terms = Float32Array.from(terms);
    this.offered = only(to.features, isExpected);
  }

  /** Makes the other side's sentences before `end` the candidates. It is quickest for one `end` after another. */
  moveTo(end: number): void {
    const { starts, items } = this.offered;
    if (end < this.lastSeen || end > this.lastSeen + WIDEST || this.lastSeen < 0) {
      this.lastSeen = Math.max(0, end - WIDEST);
      this.clock += WIDEST;
    }
    for (; this.lastSeen < end; this.lastSeen++) {
      this.clock++;
      for (let at = starts[this.lastSeen]; at < starts[this.lastSeen + 1]; at++) this.seenAt[items[at]] = this.clock;
    }
  }

  /** Writes from `out[first]` on the log likelihood ratio that the last 1, 2 ... WIDEST candidates translate a sentence. */
  weigh(sentence: number, out: Float32Array, first: number): void {
    const { terms, seenAt, clock, offsets, lastSeen } = this;
    const { starts, items } = this.expected;
    const widest = Math.min(WIDEST, lastSeen);
    products.fill(1);
    for (let width = 0; width < widest; width++) out[first + width] = this.unmet[sentence];
    for (let at = starts[sentence]; at < starts[sentence + 1]; at++) {
      for (let width = clock - seenAt[items[at]]; width < widest; width++) {
        const length = offsets[lastSeen] - offsets[lastSeen - width - 1] + PAD;
        products[width] *= terms[2 * at] + terms[2 * at + 1] / length;
        if (products[width] < TOO_LARGE) continue;
        out[first + width] += Math.log(products[width]);
        products[width] = 1;
      }
    }
    for (let width = 0; width < widest; width++)
      if (products[width] > 1) out[first + width] += Math.log(products[width]);
  }
}

const products = new Float64Array(WIDEST);

function only({ starts, items }: Lists, isWanted: Uint8Array): Lists {
  const kept = new SetsBuilder();
  for (let list = 0; list + 1 < starts.length; list++) {
    for (let at = starts[list]; at < starts[list + 1]; at++) if (isWanted[items[at]]) kept.add(items[at]);
    kept.endList();
  }
  return kept.build();
}
