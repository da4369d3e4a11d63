import type { Constructions } from "./constructions.ts";
import { nLogN } from "./cost.ts";
import type { Substrings } from "./substrings.ts";

/** Recursive splitting: each construction in turn is left whole or split in two, whichever costs least. */
export class Search {
  private readonly substrings: Substrings;
  private readonly constructions: Constructions;
  /** By length, the gains of `Tally.letterGains` for the beginnings and the ends of the construction in hand. */
  private readonly leftGains: Float64Array;
  private readonly rightGains: Float64Array;

  constructor(substrings: Substrings, constructions: Constructions) {
    this.substrings = substrings;
    this.constructions = constructions;
    this.leftGains = new Float64Array(substrings.longestWord + 1);
    this.rightGains = new Float64Array(substrings.longestWord + 1);
  }

  /** Decides anew how each of some constructions is split. */
  resplitEach(order: Int32Array): void {
    for (let turn = 0; turn < order.length; turn++) this.resplit(order[turn]);
  }

  private resplit(construction: number): void {
    const { constructions } = this;
    const start = constructions.startOf(construction);
    const end = constructions.endOf(construction);
    if (end - start === 1 || constructions.isFixed(construction)) return;
    const count = constructions.remove(construction);
    if (count === 0) return;
    const middle = this.bestSplit(start, end, count);
    if (middle < end) this.splitAt(construction, constructions.at(start, middle), constructions.at(middle, end), count);
    else constructions.add(construction, count);
  }

  private splitAt(construction: number, left: number, right: number, count: number): void {
    const { constructions } = this;
    constructions.split(construction, left, right);
    constructions.add(construction, count);
    // A part that others use too awaits its own turn. To split it anew each time is slower, and finds no lower cost.
    if (constructions.countOf(left) === count) this.resplit(left);
    if (constructions.countOf(right) === count) this.resplit(right);
  }

  /** Where a construction that is out of use is best split, or `end` if it is best whole. */
  private bestSplit(start: number, end: number, count: number): number {
    const { substrings, constructions, leftGains, rightGains } = this;
    const { tally } = constructions;
    const length = end - start;
    tally.letterGains(substrings.symbols, start, 1, length, leftGains);
    tally.letterGains(substrings.symbols, end - 1, -1, length, rightGains);
    const bothNew = this.costWith(0, 0, count, 2, length) - leftGains[length];
    let least = this.costWith(0, 0, count, 1, length) - leftGains[length];
    let best = end;
    for (let middle = start + 1; middle < end; middle++) {
      const left = constructions.usedAt(start, middle);
      const right = constructions.usedAt(middle, end);
      let cost = bothNew;
      if (left !== 0 && right !== 0) cost = this.costWith(left, right, count, 0, 0);
      else if (left !== 0) cost = this.costWith(left, 0, count, 1, end - middle) - rightGains[end - middle];
      else if (right !== 0) cost = this.costWith(right, 0, count, 1, middle - start) - leftGains[middle - start];
      else if (substrings.isDoubled(start, middle, end))
        cost = this.costWith(0, 0, 2 * count, 1, middle - start) - leftGains[middle - start];
      if (cost > least) continue;
      least = cost;
      best = middle;
    }
    return best;
  }

  /** The cost, letter counts aside, with `count` more uses of up to two constructions and of some new morphs. */
  private costWith(first: number, second: number, count: number, newMorphs: number, newLetters: number): number {
    const { constructions } = this;
    const { tally } = constructions;
    if (first !== 0) constructions.add(first, count);
    if (second !== 0) constructions.add(second, count);
    const tokens = tally.tokens + newMorphs * count;
    const cost = tally.corpusCost(tokens, tally.tokenSum + newMorphs * nLogN(count), tally.morphs + newMorphs);
    if (first !== 0) constructions.add(first, -count);
    if (second !== 0) constructions.add(second, -count);
    return cost + tally.lexiconCost(newMorphs, newLetters);
  }
}
