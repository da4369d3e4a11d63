import { bucketStarts, withRoom } from "../../core/arrays.ts";
import { LINE_END } from "../../text/scanner.ts";
import type { PackedLevel } from "./packed-level.ts";

/** Searches are made so many at a time that their working arrays stay in the processor's nearest cache. */
const BATCH = 1024;

/**
 * Costs a text under a back-off model. Scoring unit by unit spends its time waiting for memory, so this takes an order
 * at a time, over the text's positions sorted by the bigram that ends at each. Their contexts are then in the model's
 * own order, at every level, and each level is read from front to back. The longer the text, the more this gains.
 */
export class Matcher {
  // The positions whose context is known at the next order: each one's place in the text, its context and its unit.
  private positions = new Int32Array(0);
  private contexts = new Int32Array(0);
  private targets = new Int32Array(0);

  /** The bits of each unit. `hits[n - 1]`, if given, grows by the number of units that end a known n-gram. */
  costs(levels: readonly PackedLevel[], unitCount: number, units: Int32Array, hits?: number[]): Float32Array {
    const costs = new Float32Array(units.length);
    if (hits) hits[0] += units.length;
    if (levels.length === 1) return costs.map((_, at) => levels[0].costs.get(units[at]));

    this.positions = withRoom(this.positions, units.length);
    this.contexts = withRoom(this.contexts, units.length);
    this.targets = withRoom(this.targets, units.length);
    const { positions, contexts, targets } = this;
    const runs = sortByBigram(units, unitCount, positions, contexts, targets);
    let count = units.length;
    for (let depth = 1; depth < levels.length; depth++) {
      if (depth === 1) count = mergeBigrams(levels, runs, positions, contexts, targets, costs);
      else count = searchLevel(levels[depth], units, count, positions, contexts, costs);
      if (hits) hits[depth] += count;
    }
    return costs;
  }
}

/**
 * Two counting sorts. The units are whole lines, so each is as often a context as it is a target.
 * Gives where each context's positions begin; `contexts` is only room to work in.
 */
function sortByBigram(
  units: Int32Array,
  unitCount: number,
  positions: Int32Array,
  contexts: Int32Array,
  targets: Int32Array,
) {
  const starts = bucketStarts(units, unitCount);
  dealByUnit(units, starts.slice(), contexts);
  dealByContext(units, contexts, starts.slice(), positions, targets);
  return starts;
}

function dealByUnit(units: Int32Array, next: Int32Array, positions: Int32Array): void {
  for (let at = 0; at < units.length; at++) positions[next[units[at]]++] = at;
}

function dealByContext(
  units: Int32Array,
  byUnit: Int32Array,
  next: Int32Array,
  positions: Int32Array,
  targets: Int32Array,
) {
  for (let index = 0; index < units.length; index++) {
    const at = byUnit[index];
    const rank = next[at === 0 ? LINE_END : units[at - 1]]++;
    positions[rank] = at;
    targets[rank] = units[at];
  }
}

function gatherTargets(units: Int32Array, positions: Int32Array, first: number, count: number, targets: Int32Array) {
  // The position past the text follows a line's end, which no n-gram continues, so any unit will do there.
  const last = units.length - 1;
  for (let index = 0; index < count; index++) targets[index] = units[Math.min(last, positions[first + index])];
}

// Each of the next two charges a position for its n-gram or, if that is unknown, for backing off. A known n-gram is
// kept as the context of the following position. They give how many are kept.

/** Both the text's bigrams and the model's are in order, so one pass over each finds them all. */
function mergeBigrams(
  [unigrams, bigrams]: readonly PackedLevel[],
  runs: Int32Array,
  positions: Int32Array,
  contexts: Int32Array,
  targets: Int32Array,
  costs: Float32Array,
) {
  const { units, starts } = bigrams;
  const beyond = 2 ** 30;
  let kept = 0;
  for (let context = 0; context + 1 < runs.length; context++) {
    const last = runs[context + 1];
    if (runs[context] === last) continue;
    const end = starts.get(context + 1);
    const backoff = bigrams.backoffs.get(context);
    for (let index = runs[context], ngram = starts.get(context) - 1, unit = -1; index < last; index++) {
      const at = positions[index];
      const target = targets[index];
      while (unit < target) unit = ++ngram < end ? units.get(ngram) : beyond;
      if (unit === target) {
        costs[at] = bigrams.costs.get(ngram);
        positions[kept] = at + 1;
        contexts[kept++] = ngram;
      } else costs[at] = backoff + unigrams.costs.get(target);
    }
  }
  return kept;
}

const [FOUND, SIZES, TARGETS] = [new Int32Array(BATCH), new Int32Array(BATCH), new Int32Array(BATCH)];

function searchLevel(
  level: PackedLevel,
  units: Int32Array,
  count: number,
  positions: Int32Array,
  contexts: Int32Array,
  costs: Float32Array,
) {
  let kept = 0;
  for (let first = 0; first < count; first += BATCH) {
    const size = Math.min(BATCH, count - first);
    gatherTargets(units, positions, first, size, TARGETS);
    level.starts.ranges(contexts.subarray(first), size, FOUND, SIZES);
    level.units.search(FOUND, SIZES, TARGETS, size);
    kept = charge(level, FOUND.subarray(0, size), first, kept, positions, contexts, costs);
  }
  return kept;
}

function charge(
  level: PackedLevel,
  found: Int32Array,
  first: number,
  keptBefore: number,
  positions: Int32Array,
  contexts: Int32Array,
  costs: Float32Array,
) {
  let kept = keptBefore;
  for (let index = 0; index < found.length; index++) {
    const at = positions[first + index];
    if (found[index] >= 0) {
      costs[at] = level.costs.get(found[index]);
      positions[kept] = at + 1;
      contexts[kept++] = found[index];
    } else if (at < costs.length) costs[at] += level.backoffs.get(contexts[first + index]);
  }
  return kept;
}
