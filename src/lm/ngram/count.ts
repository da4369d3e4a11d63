// Counts n-grams with no hash table and no comparison. Given the text's positions sorted by the n-gram that starts at
// each, one stable pass that deals each position's predecessor into the bucket of its unit sorts them by (n+1)-gram.
// Equal n-grams then lie side by side, and each knows its suffix and its context without a search.
import { bucketStarts } from "../../core/arrays.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { LINE_END } from "../../text/scanner.ts";
import { type CountedLevel, unigramLevel } from "./levels.ts";

/** In place of an n-gram's index, where the units from a position on would run past a line's end or are left out. */
const NONE = -1;
const BATCH = 4096;

type Units = Uint8Array | Uint16Array | Int32Array;

/** The text's positions in sorted order, and the n-gram that starts at each. */
interface Ranking {
  positions: Int32Array;
  ngrams: Int32Array;
}

export interface CountOptions extends Job {
  order: number;
  /** Leave out what follows a context of two or more units that occurs fewer times than this. */
  minContextCount?: number;
}

/** Every n-gram up to `order` in a text of unit ids that has LINE_END after each line. */
export async function countNgrams(text: Int32Array, unitCount: number, options: CountOptions): Promise<CountedLevel[]> {
  const { order, minContextCount = 1 } = options;
  const newRanking = () => ({ positions: new Int32Array(text.length), ngrams: new Int32Array(text.length) });
  const buckets = bucketStarts(text, unitCount);
  const counts = buckets.subarray(1).map((end, unit) => end - buckets[unit]);

  const levels: CountedLevel[] = [{ ...unigramLevel(unitCount), counts }];
  // The text is read at random, so the more of it that fits in the processor's cache, the better.
  const narrow = unitCount <= 2 ** 8 ? new Uint8Array(text) : unitCount <= 2 ** 16 ? new Uint16Array(text) : text;
  let shorter = newRanking();
  let longer = newRanking();
  rankUnits(text, buckets.slice(), shorter);
  while (levels.length < order) {
    await checkpoint(options, "counting", levels.length, order);
    const lineStarts = levels.length === 1 ? 0 : counts[LINE_END];
    prepend(narrow, buckets.slice(), lineStarts, shorter, longer);
    const below = levels[levels.length - 1];
    if (minContextCount > 1 && levels.length > 1)
      dropRare(shorter.ngrams, below.counts, minContextCount, longer.ngrams);
    levels.push(gather(shorter.ngrams, longer.ngrams, below));
    [shorter, longer] = [longer, shorter];
  }
  return levels;
}

function rankUnits(text: Int32Array, next: Int32Array, { positions, ngrams }: Ranking): void {
  for (let at = 0; at < text.length; at++) {
    const rank = next[text[at]]++;
    positions[rank] = at;
    ngrams[rank] = text[at];
  }
}

/**
 * Sorts by one more unit, at the front, and leaves each rank of `longer` holding its suffix. The first `lineStarts`
 * ranks of `shorter` open a line, so nothing can come before them.
 */
function prepend(text: Units, next: Int32Array, lineStarts: number, shorter: Ranking, longer: Ranking): void {
  const units = new Int32Array(BATCH);
  for (let first = 0; first < text.length; first += BATCH) {
    const positions = shorter.positions.subarray(first, first + BATCH);
    // In two steps, so that no read from the text waits for a write before it.
    stepBack(text, positions, units);
    deal(units, positions, shorter.ngrams.subarray(first), lineStarts - first, next, longer);
  }
}

function stepBack(text: Units, positions: Int32Array, units: Int32Array): void {
  // The text is a ring: its last LINE_END opens its first line.
  const { length } = text;
  for (let index = 0; index < positions.length; index++) positions[index] = (positions[index] || length) - 1;
  for (let index = 0; index < positions.length; index++) units[index] = text[positions[index]];
}

function deal(
  units: Int32Array,
  positions: Int32Array,
  suffixes: Int32Array,
  blocked: number,
  next: Int32Array,
  longer: Ranking,
) {
  const { positions: ranked, ngrams } = longer;
  for (let index = 0; index < positions.length; index++) {
    const rank = next[units[index]]++;
    ranked[rank] = positions[index];
    ngrams[rank] = index < blocked ? NONE : suffixes[index];
  }
}

function dropRare(contexts: Int32Array, counts: Int32Array, least: number, ngrams: Int32Array): void {
  for (let rank = 0; rank < ngrams.length; rank++) {
    if (contexts[rank] === NONE || counts[contexts[rank]] < least) ngrams[rank] = NONE;
  }
}

/** Makes a level of the runs of equal context and suffix, and replaces each suffix in `ngrams` by its n-gram. */
function gather(contexts: Int32Array, ngrams: Int32Array, below: CountedLevel): CountedLevel {
  // Room that is never touched costs nothing.
  const level = {
    units: new Int32Array(ngrams.length),
    starts: new Int32Array(below.units.length + 1),
    suffixes: new Int32Array(ngrams.length),
    counts: new Int32Array(ngrams.length),
  };
  const size = fillRuns(contexts, ngrams, below.units, level);
  return {
    units: level.units.subarray(0, size),
    starts: level.starts,
    suffixes: level.suffixes.subarray(0, size),
    counts: level.counts.subarray(0, size),
  };
}

function fillRuns(contexts: Int32Array, ngrams: Int32Array, lastUnits: Int32Array, level: CountedLevel): number {
  const { units, starts, suffixes, counts } = level;
  let size = 0;
  let context = NONE;
  let suffix = NONE;
  for (let rank = 0; rank < ngrams.length; rank++) {
    if (ngrams[rank] === NONE) continue;
    if (contexts[rank] !== context || ngrams[rank] !== suffix) {
      while (context < contexts[rank]) starts[++context] = size;
      suffix = ngrams[rank];
      suffixes[size] = suffix;
      units[size++] = lastUnits[suffix];
    }
    counts[size - 1]++;
    ngrams[rank] = size - 1;
  }
  starts.fill(size, context + 1);
  return size;
}
