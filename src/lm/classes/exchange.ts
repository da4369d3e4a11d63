// The exchange algorithm (Kneser and Ney 1993): each item in turn moves to the class where the text is likeliest.
import type { Task } from "../../core/executor.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { type Bigrams, ClassTally, xLogXTable } from "./bigrams.ts";

/** Whether each pass tries every class. The others try only those that did best for the item in the last full pass. */
const PASSES = [true, false, true, false, false];
const SHORTLIST = 12;
const ITEMS_BETWEEN_CHECKS = 1024;

/** A class from 1 to `classCount` for each item. An item that has a class in `pinned` keeps it. */
export async function exchange(bigrams: Bigrams, classCount: number, job: Job, pinned?: Int32Array, passes = PASSES) {
  const { ranking } = bigrams;
  const first = pinned?.slice() ?? new Int32Array(ranking.length + 1);
  if (!pinned) for (const [rank, item] of ranking.subarray(0, classCount).entries()) first[item] = rank + 1;
  const state = new Exchange(bigrams, classCount, first);
  for (const [pass, isFull] of passes.entries()) {
    for (let rank = 0; rank < ranking.length; rank += ITEMS_BETWEEN_CHECKS) {
      await checkpoint(job, "clustering", pass * ranking.length + rank, passes.length * ranking.length);
      for (const item of ranking.subarray(rank, rank + ITEMS_BETWEEN_CHECKS)) {
        // The first pass only places the items that are waiting.
        if (!pinned?.[item] && (pass > 0 || first[item] === 0)) state.move(item, isFull);
      }
    }
  }
  return state.classOf;
}

export const exchangeTask: Task<{ bigrams: Bigrams; classCount: number }, Int32Array> = {
  name: "exchange",
  run: ({ bigrams, classCount }, signal) => exchange(bigrams, classCount, { signal }),
};

class Exchange {
  /** Items that have no class yet wait in one more, after the others. */
  readonly classOf: Int32Array;
  private readonly bigrams: Bigrams;
  private readonly xLogX: Float64Array;
  private readonly width: number;
  /** The counts of class bigrams, by first class and by second, so that either side is read in order. */
  private readonly byFirst: Int32Array;
  private readonly bySecond: Int32Array;
  private readonly firstTotals: Int32Array;
  private readonly secondTotals: Int32Array;
  private readonly before: ClassTally;
  private readonly after: ClassTally;
  private readonly gains: Float64Array;
  private readonly shortlistLength: number;
  private readonly shortlists: Int32Array;

  constructor(bigrams: Bigrams, classCount: number, first: Int32Array) {
    const width = classCount + 2;
    this.bigrams = bigrams;
    this.xLogX = xLogXTable(bigrams);
    this.width = width;
    this.classOf = first.map((given, item) => (given === 0 && item > 0 ? width - 1 : given));
    this.byFirst = new Int32Array(width * width);
    this.bySecond = new Int32Array(width * width);
    this.firstTotals = new Int32Array(width);
    this.secondTotals = new Int32Array(width);
    this.before = new ClassTally(width);
    this.after = new ClassTally(width);
    this.gains = new Float64Array(width);
    this.shortlistLength = Math.min(SHORTLIST, classCount);
    this.shortlists = new Int32Array(first.length * this.shortlistLength).fill(1);
    const { starts, items, counts, totals } = bigrams.after;
    for (let item = 0; item < first.length; item++) {
      const own = this.classOf[item];
      this.firstTotals[own] += totals[item];
      this.secondTotals[own] += bigrams.before.totals[item];
      for (let at = starts[item]; at < starts[item + 1]; at++) this.add(own, this.classOf[items[at]], counts[at]);
    }
  }

  move(item: number, triesAll: boolean): void {
    const { bigrams, classOf, shortlists, shortlistLength, gains } = this;
    this.before.gather(bigrams.before, item, classOf);
    this.after.gather(bigrams.after, item, classOf);
    let best = classOf[item];
    this.shift(item, best, -1);
    const list = item * shortlistLength;
    if (triesAll) this.shortlist(item, list);
    let most = best === this.width - 1 ? -Infinity : triesAll ? gains[best] : this.gain(item, best);
    for (let at = list; at < list + (triesAll ? 1 : shortlistLength); at++) {
      const gain = triesAll ? gains[shortlists[at]] : this.gain(item, shortlists[at]);
      if (gain <= most) continue;
      most = gain;
      best = shortlists[at];
    }
    this.shift(item, best, 1);
    classOf[item] = best;
  }

  /** Sets `gains` for every class, and lists the best in order. */
  private shortlist(item: number, list: number): void {
    const { gains, width, shortlists, shortlistLength } = this;
    gains.fill(0);
    addGains(gains, this.byFirst, this.before, this.xLogX);
    addGains(gains, this.bySecond, this.after, this.xLogX);
    for (let candidate = 1, size = 0; candidate < width - 1; candidate++) {
      const gain = gains[candidate] + this.ownGain(item, candidate);
      gains[candidate] = gain;
      if (size === shortlistLength && gain <= gains[shortlists[list + size - 1]]) continue;
      if (size < shortlistLength) size++;
      let at = list + size - 1;
      for (; at > list && gains[shortlists[at - 1]] < gain; at--) shortlists[at] = shortlists[at - 1];
      shortlists[at] = candidate;
    }
  }

  private gain(item: number, candidate: number): number {
    const { xLogX } = this;
    const row = candidate * this.width;
    return (
      rowGain(this.bySecond, row, this.before, xLogX) +
      rowGain(this.byFirst, row, this.after, xLogX) +
      this.ownGain(item, candidate)
    );
  }

  /** The change in the class's totals, and the correction for its bigram with itself, which both sides add to. */
  private ownGain(item: number, candidate: number): number {
    const { xLogX } = this;
    const { before, after } = this.bigrams;
    const first = this.firstTotals[candidate];
    const second = this.secondTotals[candidate];
    const gain = xLogX[first] - xLogX[first + after.totals[item]] + xLogX[second] - xLogX[second + before.totals[item]];
    const left = this.before.counts[candidate];
    const right = this.after.counts[candidate];
    const { own } = this.after;
    if (own === 0 && (left === 0 || right === 0)) return gain;
    const cell = this.byFirst[candidate * this.width + candidate];
    return gain + xLogX[cell + left + right + own] - xLogX[cell + left] - xLogX[cell + right] + xLogX[cell];
  }

  /** Puts the gathered item into a class, or with a `sign` of -1 takes it out. */
  private shift(item: number, own: number, sign: number): void {
    const { before, after } = this;
    for (let at = 0; at < before.size; at++)
      this.add(before.classes[at], own, sign * before.counts[before.classes[at]]);
    for (let at = 0; at < after.size; at++) this.add(own, after.classes[at], sign * after.counts[after.classes[at]]);
    this.add(own, own, sign * after.own);
    this.firstTotals[own] += sign * this.bigrams.after.totals[item];
    this.secondTotals[own] += sign * this.bigrams.before.totals[item];
  }

  private add(first: number, second: number, count: number): void {
    this.byFirst[first * this.width + second] += count;
    this.bySecond[second * this.width + first] += count;
  }
}

/** Nearly all the time goes here. Four rows are taken at once, to read and write `gains` less often. */
function addGains(
  gains: Float64Array,
  cells: Int32Array,
  { size, classes, counts }: ClassTally,
  f: Float64Array,
): void {
  const width = gains.length;
  for (let at = 0; at < size; at += 4) {
    // Past the last class, a count of 0 adds nothing.
    const addA = counts[classes[at]];
    const addB = at + 1 < size ? counts[classes[at + 1]] : 0;
    const addC = at + 2 < size ? counts[classes[at + 2]] : 0;
    const addD = at + 3 < size ? counts[classes[at + 3]] : 0;
    const rowA = classes[at] * width;
    const rowB = addB && classes[at + 1] * width;
    const rowC = addC && classes[at + 2] * width;
    const rowD = addD && classes[at + 3] * width;
    for (let candidate = 1; candidate < gains.length - 1; candidate++) {
      const a = cells[(rowA + candidate) | 0];
      const b = cells[(rowB + candidate) | 0];
      const c = cells[(rowC + candidate) | 0];
      const d = cells[(rowD + candidate) | 0];
      gains[candidate] +=
        f[(a + addA) | 0] - f[a] + (f[(b + addB) | 0] - f[b]) + (f[(c + addC) | 0] - f[c] + (f[(d + addD) | 0] - f[d]));
    }
  }
}

function rowGain(cells: Int32Array, row: number, { size, classes, counts }: ClassTally, f: Float64Array): number {
  let gain = 0;
  for (let at = 0; at < size; at++) {
    const cell = cells[row + classes[at]];
    gain += f[cell + counts[classes[at]]] - f[cell];
  }
  return gain;
}
