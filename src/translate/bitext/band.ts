// Which pairs of places in two documents are worth a look: those near a chain of sentences that share rare words.
import type { Evidence } from "./evidence.ts";
import type { Example } from "./lexicon.ts";
import { invert, type Lists } from "./lists.ts";

export type Anchor = readonly [source: number, target: number];

/** For each source place of a document pair, from its start to its end, the first and last target place to try. */
export interface Band {
  first: Int32Array;
  last: Int32Array;
}

/** A feature in more sentences of a document than this says too little of where a translation is. */
const RARE = 500;
/** An anchor needs others within so many sentences, and so near its diagonal. */
const SUPPORT = { count: 2, reach: 8, drift: 2 };
/** The band reaches this far past its anchors: the most in a short text, the least in a book. */
const MARGIN = { least: 2, most: 10, cells: 20_000 };
/** Far from any anchor, the band's half-width is this at least, and more if all of it then has no more cells. */
const OPEN = { halfWidth: 24, cells: 500_000 };

export class AnchorFinder {
  private readonly expected: Lists;
  private readonly places: Lists;
  /** For each source sentence, where an earlier pass was sure that its translation begins, or -1. */
  private readonly settled: Int32Array;
  private readonly votes: Float32Array;
  /** For each feature, the first of its places that no earlier document has. */
  private readonly next: Int32Array;

  constructor({ expected, offered }: Evidence, featureCount: number, sure: readonly Example[]) {
    this.settled = new Int32Array(expected.starts.length).fill(-1);
    for (const [from, fromEnd, to] of sure) this.settled.fill(to, from, fromEnd);
    this.expected = expected;
    this.places = invert(offered, featureCount);
    this.next = this.places.starts.slice();
    this.votes = new Float32Array(offered.starts.length);
  }

  /** Sentences that seem to translate each other, in order on both sides. Documents must be asked for in order. */
  anchors([start, end, targetStart, targetEnd]: Example): Anchor[] {
    const best = Array.from({ length: end - start }, (_, at) => this.bestTarget(start + at, targetStart, targetEnd));
    const isSupported = (at: number) => {
      let support = 0;
      for (let other = Math.max(0, at - SUPPORT.reach); other <= at + SUPPORT.reach && other < best.length; other++) {
        const step = best[other] - best[at];
        if (best[other] >= 0 && step * (other - at) > 0 && Math.abs(step - (other - at)) <= SUPPORT.drift) support++;
      }
      return support >= SUPPORT.count;
    };
    return longestChain(
      best.flatMap((target, at): Anchor[] => (target >= 0 && isSupported(at) ? [[start + at, target]] : [])),
    );
  }

  /** The target sentence that has most of what a sentence expects, the rarest counting most; or -1 if there is a tie. */
  private bestTarget(sentence: number, targetStart: number, targetEnd: number): number {
    const { expected, places, next, votes } = this;
    if (this.settled[sentence] >= 0) return this.settled[sentence];
    const voted: number[] = [];
    for (let at = expected.starts[sentence]; at < expected.starts[sentence + 1]; at++) {
      const feature = expected.items[at];
      const limit = places.starts[feature + 1];
      while (next[feature] < limit && places.items[next[feature]] < targetStart) next[feature]++;
      let end = next[feature];
      while (end < limit && end - next[feature] <= RARE && places.items[end] < targetEnd) end++;
      if (end - next[feature] > RARE) continue;
      const weight = Math.log((targetEnd - targetStart + 1) / (end - next[feature]));
      for (let place = next[feature]; place < end; place++) {
        if (votes[places.items[place]] === 0) voted.push(places.items[place]);
        votes[places.items[place]] += weight;
      }
    }
    let best = -1;
    let most = 0;
    for (const target of voted) {
      if (votes[target] >= most) best = votes[target] > most ? target : -1;
      most = Math.max(most, votes[target]);
      votes[target] = 0;
    }
    return best;
  }
}

/** The most anchors whose targets rise too, by patience sorting. */
export function longestChain(anchors: readonly Anchor[]): Anchor[] {
  const tops: number[] = [];
  const previous = anchors.map(([, target], index) => {
    let low = 0;
    for (let high = tops.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (anchors[tops[middle]][1] < target) low = middle + 1;
      else high = middle;
    }
    tops[low] = index;
    return low > 0 ? tops[low - 1] : -1;
  });
  const chain: Anchor[] = [];
  for (let at = tops.at(-1) ?? -1; at >= 0; at = previous[at]) chain.push(anchors[at]);
  return chain.reverse();
}

/** Covers the rectangle from each anchor to the next but one, so one false anchor does no harm; of a large one, its diagonal. */
export function bandAround(anchors: readonly Anchor[], document: Example, sentences: number): Band {
  const [start, end, targetStart, targetEnd] = document;
  const corners: Anchor[] = [[start, targetStart], ...anchors, [end, targetEnd]];
  const first = new Int32Array(end - start + 1).fill(targetEnd);
  const last = new Int32Array(end - start + 1).fill(targetStart);
  const halfWidth = Math.max(OPEN.halfWidth, OPEN.cells / sentences);
  const margin = Math.min(MARGIN.most, MARGIN.least + Math.floor(MARGIN.cells / sentences));
  const cover = ([top, left]: Anchor, [bottom, right]: Anchor) => {
    const slope = (right - left) / Math.max(1, bottom - top);
    const reach = halfWidth * Math.max(1, slope);
    for (let row = Math.max(start, top - margin); row <= Math.min(end, bottom + margin); row++) {
      const middle = left + slope * (row - top);
      const low = Math.max(targetStart, Math.max(left, Math.floor(middle - reach)) - margin);
      const high = Math.min(targetEnd, Math.min(right, Math.ceil(middle + reach)) + margin);
      first[row - start] = Math.min(first[row - start], low);
      last[row - start] = Math.max(last[row - start], high);
    }
  };
  for (let at = 1; at < corners.length; at++) {
    cover(corners[at - 1], corners[at]);
    if (at > 1) cover(corners[at - 2], corners[at]);
  }
  // Neither edge may step back.
  for (let row = 1; row < last.length; row++) last[row] = Math.max(last[row], last[row - 1]);
  for (let row = first.length - 2; row >= 0; row--) first[row] = Math.min(first[row], first[row + 1]);
  return { first, last };
}
