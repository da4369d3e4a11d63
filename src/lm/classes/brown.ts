// Brown's merging (Brown et al. 1992). Items enter from the commonest on, each as a class of its own, and whenever
// there is one class too many, the two whose merging loses least are merged. Merging the last ones gives a binary tree.
import { checkpoint, type Job } from "../../core/job.ts";
import { type Bigrams, ClassTally, xLogXTable } from "./bigrams.ts";

/** A class from 1 for each item, and from class 1 on each one's path from the tree's root, as a string of bits. */
export async function brown(bigrams: Bigrams, mostClasses: number, job: Job) {
  const { ranking } = bigrams;
  const classCount = Math.min(mostClasses, ranking.length);
  const merger = new Merger(bigrams, classCount + 1);
  let free = 1;
  for (const [rank, item] of ranking.entries()) {
    await checkpoint(job, "clustering", rank, ranking.length);
    merger.enter(item, free);
    free = rank < classCount ? rank + 2 : merger.mergeBest()[1];
  }
  const classOf = merger.classOf.map((slot) => (slot > free ? slot - 1 : slot));
  const paths = merger.members.map(() => "");
  const leaves = merger.members.map((_, slot) => [slot]);
  for (let left = classCount; left > 1; left--) {
    await checkpoint(job, "building the tree", classCount - left, classCount);
    const pair = merger.mergeBest();
    for (const [bit, slot] of pair.entries()) for (const leaf of leaves[slot]) paths[leaf] = bit + paths[leaf];
    leaves[pair[0]].push(...leaves[pair[1]]);
  }
  return { classOf, names: paths.filter((_, slot) => slot > 0 && slot !== free).map((path) => path || "0") };
}

/** Classes lie in slots from 1. Slot 0 is the line's end, and the last holds the items still to enter: neither merges. */
class Merger {
  readonly classOf: Int32Array;
  readonly members: number[][];
  private readonly bigrams: Bigrams;
  private readonly xLogX: Float64Array;
  private readonly width: number;
  private readonly byFirst: Int32Array;
  private readonly bySecond: Int32Array;
  private readonly firstTotals: Int32Array;
  private readonly secondTotals: Int32Array;
  /** For two slots: the loss of adding up their rows, and their columns. It is split between [i, j] and [j, i]. */
  private readonly losses: Float64Array;
  /** For slots i < j: the rest of the loss, which only their own counts decide. Infinite if either is empty. */
  private readonly ownLosses: Float64Array;
  private readonly tally: ClassTally;

  constructor(bigrams: Bigrams, slots: number) {
    const width = slots + 2;
    this.bigrams = bigrams;
    this.xLogX = xLogXTable(bigrams);
    this.width = width;
    this.classOf = new Int32Array(bigrams.ranking.length + 1).fill(width - 1, 1);
    this.members = Array.from({ length: slots + 1 }, () => []);
    this.byFirst = new Int32Array(width * width);
    this.bySecond = new Int32Array(width * width);
    this.firstTotals = new Int32Array(width);
    this.secondTotals = new Int32Array(width);
    this.losses = new Float64Array(width * width);
    this.ownLosses = new Float64Array(width * width).fill(Infinity);
    this.tally = new ClassTally(width);
    const { starts, items, counts } = bigrams.after;
    const cells = new Int32Array(width * width);
    for (const [item, slot] of this.classOf.entries()) {
      for (let at = starts[item]; at < starts[item + 1]; at++)
        cells[slot * width + this.classOf[items[at]]] += counts[at];
    }
    for (const [cell, count] of cells.entries()) this.add(Math.floor(cell / width), cell % width, count);
  }

  enter(item: number, slot: number): void {
    const { tally, bigrams } = this;
    const waiting = this.width - 1;
    tally.gather(bigrams.after, item, this.classOf);
    for (const other of tally.classes.subarray(0, tally.size))
      this.move(waiting, other, slot, other, tally.counts[other]);
    tally.gather(bigrams.before, item, this.classOf);
    for (const other of tally.classes.subarray(0, tally.size))
      this.move(other, waiting, other, slot, tally.counts[other]);
    this.move(waiting, waiting, slot, slot, tally.own);
    this.classOf[item] = slot;
    this.members[slot].push(item);
    this.refresh(slot);
  }

  /** Gives the slot of the merged class, and the slot that is now empty. */
  mergeBest(): [kept: number, emptied: number] {
    const { width, byFirst, members } = this;
    const best = leastCell(this.losses, this.ownLosses, width);
    const pair = [Math.floor(best / width), best % width];
    // The smaller class has fewer counts to move.
    const [kept, emptied] = this.firstTotals[pair[0]] >= this.firstTotals[pair[1]] ? pair : pair.reverse();
    for (let other = 0; other < width; other++)
      this.move(emptied, other, kept, other, byFirst[emptied * width + other]);
    for (let other = 0; other < width; other++)
      this.move(other, emptied, other, kept, byFirst[other * width + emptied]);
    for (const item of members[emptied].splice(0)) {
      this.classOf[item] = kept;
      members[kept].push(item);
    }
    this.refresh(kept);
    this.refresh(emptied);
    return [kept, emptied];
  }

  private move(first: number, second: number, newFirst: number, newSecond: number, count: number): void {
    this.add(first, second, -count);
    this.add(newFirst, newSecond, count);
  }

  private add(first: number, second: number, count: number): void {
    if (count === 0) return;
    const { width, losses } = this;
    changeCell(this.bySecond, second * width, first, count, losses, width, this.xLogX);
    changeCell(this.byFirst, first * width, second, count, losses, width, this.xLogX);
    this.firstTotals[first] += count;
    this.secondTotals[second] += count;
  }

  private refresh(slot: number): void {
    const { width, byFirst, firstTotals, secondTotals, members } = this;
    const f = this.xLogX;
    const joined = (a: number, b: number) => f[a] + f[b] - f[a + b];
    for (let other = 1; other < width - 1; other++) {
      if (other === slot) continue;
      const within = byFirst[slot * width + slot];
      const out = byFirst[slot * width + other];
      const back = byFirst[other * width + slot];
      const beyond = byFirst[other * width + other];
      // The four counts among the two become one; `losses` has them as two pairs of a row and two of a column.
      const block = joined(within + out, back + beyond) - joined(within, back) - joined(out, beyond);
      const totals = joined(firstTotals[slot], firstTotals[other]) + joined(secondTotals[slot], secondTotals[other]);
      const isEmpty = members[slot].length === 0 || members[other].length === 0;
      this.ownLosses[Math.min(slot, other) * width + Math.max(slot, other)] = isEmpty ? Infinity : block - totals;
    }
  }
}

/** Adds to one count of a row, and to the loss of merging its slot with each other slot that has a count there. */
function changeCell(
  cells: Int32Array,
  row: number,
  slot: number,
  count: number,
  losses: Float64Array,
  width: number,
  f: Float64Array,
): void {
  const old = cells[row + slot];
  const now = old + count;
  cells[row + slot] = now;
  if (slot === 0 || slot === width - 1) return;
  const change = f[now] - f[old];
  for (let other = 1; other < width - 1; other++) {
    const cell = cells[row + other];
    if (cell !== 0 && other !== slot) losses[slot * width + other] += change - f[now + cell] + f[old + cell];
  }
}

function leastCell(losses: Float64Array, ownLosses: Float64Array, width: number): number {
  let best = 0;
  let least = Infinity;
  for (let first = 1; first < width - 1; first++) {
    for (let second = first + 1; second < width - 1; second++) {
      const cell = first * width + second;
      const loss = ownLosses[cell] + losses[cell] + losses[second * width + first];
      if (loss >= least) continue;
      least = loss;
      best = cell;
    }
  }
  return best;
}
