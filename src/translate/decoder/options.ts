// The ways to translate each span of a sentence, best first, and what the untranslated rest is likely to cost.
import { withRoom } from "../../core/arrays.ts";
import { HASH_START, hashBytes } from "../../core/vocabulary.ts";
import { FEATURE, MONOTONE, ORIENTATIONS } from "../features.ts";
import { mayBePhrase, ROW, TARGET_LENGTH } from "../phrases/table.ts";
import { endOfPhrase, wordsIn } from "../units/atoms.ts";
import { Origins, type Resources, type Sentence } from "./origins.ts";

export interface OptionLimits {
  /** The most source tokens that a phrase touches. */
  phraseWords: number;
  /** The most options for a span. */
  options: number;
  /** An option that seems so much worse than the best way through its span is not tried. */
  margin: number;
}

/** A phrase nearly always costs less in its place than alone. */
const GAIN_FROM_CONTEXT = 1.5;
/** In place of the first and last units of an option that has none. */
export const NO_UNIT = -2;
const NOT_UNPACKED = -1;

export class Options {
  readonly source: Origins;
  /** The spans that begin at atom a are those from firstSpans[a] up to firstSpans[a + 1], shortest first. */
  firstSpans = new Int32Array(0);
  spanEnds = new Int32Array(256);
  firstOptions = new Int32Array(257);
  origins = new Int32Array(1024);
  /** The weighted features that do not depend on what is around an option; and those with a guess at the others. */
  scores = new Float64Array(1024);
  estimates = new Float64Array(1024);
  /** Once it is unpacked: the weighted costs of its orientations, before and then after. */
  orientationScores = new Float64Array(0);
  /** Its units as the language model knows them are in `classes`, between its two entries here. */
  classRanges = new Int32Array(0);
  classes = new Int32Array(4096);
  /** Its first and last target unit. */
  edges = new Int32Array(0);
  /** The best estimate for the atoms from a up to b is at a * (atoms + 1) + b. */
  futures = new Float64Array(0);

  private readonly resources: Resources;
  private readonly limits: OptionLimits;
  private spanCount = 0;
  private count = 0;
  private classCount = 0;
  private nextExtra = 0;

  constructor(resources: Resources, limits: OptionLimits) {
    this.resources = resources;
    this.limits = limits;
    this.source = new Origins(resources);
  }

  collect(sentence: Sentence): void {
    const { count } = sentence.atoms;
    this.source.sentence = sentence;
    this.firstSpans = new Int32Array(count + 1);
    this.spanCount = this.count = this.classCount = this.nextExtra = 0;
    for (let start = 0; start < count; start++) {
      this.collectFrom(start);
      this.firstSpans[start + 1] = this.spanCount;
    }
    this.findFutures(count);
    this.prune(count);
    this.orientationScores = withRoom(this.orientationScores, 2 * ORIENTATIONS * this.count);
    this.classRanges = withRoom(this.classRanges, 2 * this.count).fill(NOT_UNPACKED, 0, 2 * this.count);
    this.edges = withRoom(this.edges, 2 * this.count);
  }

  endOf(option: number, start: number): number {
    let span = this.firstSpans[start];
    while (this.firstOptions[span + 1] <= option) span++;
    return this.spanEnds[span];
  }

  private collectFrom(start: number): void {
    const { atoms, extras } = this.source.sentence;
    const { bytes, offsets } = atoms;
    const { phraseWords } = this.limits;
    let hash = HASH_START;
    let hashed = offsets[start];
    for (let end = start + 1; end <= atoms.count && wordsIn(atoms, start, end) <= phraseWords; end++) {
      if (mayBePhrase(atoms, start, end)) {
        hash = hashBytes(bytes, hashed, endOfPhrase(atoms, end), hash);
        hashed = endOfPhrase(atoms, end);
        const phrase = this.resources.table.find(bytes, offsets[start], hashed - offsets[start], hash);
        if (phrase >= 0) this.addPairs(phrase, start);
      }
      for (; this.nextExtra < extras.length; this.nextExtra++) {
        if (extras[this.nextExtra].start !== start || extras[this.nextExtra].end !== end) break;
        this.add(~this.nextExtra, start);
      }
      this.closeSpan(end);
    }
  }

  /** The table has the likeliest first, so after a run of pairs that are not good enough, the rest are passed over. */
  private addPairs(phrase: number, start: number): void {
    const { firstPairs } = this.resources.table.arrays;
    for (let pair = firstPairs[phrase], misses = 0; pair < firstPairs[phrase + 1]; pair++) {
      misses = this.add(pair, start) ? 0 : misses + 1;
      if (3 * misses > this.limits.options) return;
    }
  }

  /** Puts an option among those of the open span, in order, if it is good enough. */
  private add(origin: number, start: number): boolean {
    if (this.count === this.origins.length) {
      this.origins = withRoom(this.origins, this.count + 1);
      this.scores = withRoom(this.scores, this.count + 1);
      this.estimates = withRoom(this.estimates, this.count + 1);
    }
    const { source, estimates } = this;
    const score = source.scoreOf(origin, start);
    const cost = source.costAlone(origin);
    const estimate = score + this.resources.weights[FEATURE.fluency] * (cost > 0 ? cost - GAIN_FROM_CONTEXT : 0);
    const first = this.firstOptions[this.spanCount];
    if (this.count > first && estimate < estimates[first] - this.limits.margin) return false;
    let at = this.count;
    for (; at > first && estimates[at - 1] < estimate; at--) this.move(at - 1, at);
    this.origins[at] = origin;
    this.scores[at] = score;
    estimates[at] = estimate;
    if (this.count - first < this.limits.options) this.count++;
    return at < this.count;
  }

  private move(from: number, to: number): void {
    this.origins[to] = this.origins[from];
    this.scores[to] = this.scores[from];
    this.estimates[to] = this.estimates[from];
  }

  private closeSpan(end: number): void {
    if (this.count === this.firstOptions[this.spanCount]) return;
    this.spanEnds = withRoom(this.spanEnds, this.spanCount + 1);
    this.firstOptions = withRoom(this.firstOptions, this.spanCount + 2);
    this.spanEnds[this.spanCount++] = end;
    this.firstOptions[this.spanCount] = this.count;
  }

  private findFutures(atoms: number): void {
    const { firstSpans, spanEnds, firstOptions, estimates } = this;
    const width = atoms + 1;
    this.futures = withRoom(this.futures, width * width);
    const futures = this.futures.fill(-Infinity, 0, width * width);
    for (let start = 0; start <= atoms; start++) futures[start * width + start] = 0;
    for (let start = atoms - 1; start >= 0; start--) {
      for (let span = firstSpans[start]; span < firstSpans[start + 1]; span++) {
        const middle = spanEnds[span];
        const estimate = estimates[firstOptions[span]] + this.scoreInOrder(firstOptions[span]);
        for (let end = middle; end <= atoms; end++) {
          const through = estimate + futures[middle * width + end];
          if (through > futures[start * width + end]) futures[start * width + end] = through;
        }
      }
    }
  }

  private orientationScore(option: number, way: number): number {
    return (
      this.resources.weights[FEATURE.monotoneBefore + way] * this.source.orientationCost(this.origins[option], way)
    );
  }

  /** The score of an option's orientations if the source's order is kept. */
  private scoreInOrder(option: number): number {
    return this.orientationScore(option, MONOTONE) + this.orientationScore(option, ORIENTATIONS + MONOTONE);
  }

  /** Drops the options that are far worse than the best way through their own span. */
  private prune(atoms: number): void {
    const { firstSpans, spanEnds, firstOptions, estimates, futures } = this;
    let spans = 0;
    this.count = 0;
    for (let start = 0, span = 0, option = 0; start < atoms; start++) {
      for (; span < firstSpans[start + 1]; span++) {
        const end = spanEnds[span];
        const next = firstOptions[span + 1];
        const least = futures[start * (atoms + 1) + end] - this.limits.margin - this.scoreInOrder(option);
        const first = this.count;
        for (; option < next; option++) if (estimates[option] >= least) this.move(option, this.count++);
        if (this.count === first) continue;
        spanEnds[spans] = end;
        firstOptions[spans++] = first;
      }
      firstSpans[start + 1] = spans;
    }
    firstOptions[spans] = this.count;
  }

  /** Lays out side by side what the search asks of an option. It never gets to most of them. */
  unpack(option: number): void {
    if (this.classRanges[2 * option] !== NOT_UNPACKED) return;
    const { table, fluency } = this.resources;
    for (let way = 0; way < 2 * ORIENTATIONS; way++) {
      this.orientationScores[2 * ORIENTATIONS * option + way] = this.orientationScore(option, way);
    }
    const origin = this.origins[option];
    const extra = origin < 0 ? this.source.sentence.extras[~origin] : undefined;
    const units = extra ? extra.ids : table.arrays.targetText;
    const first = extra ? 0 : table.arrays.targetStarts[origin];
    const length = extra ? units.length : table.arrays.rows[ROW * origin + TARGET_LENGTH];
    if (this.classCount + length > this.classes.length) this.classes = withRoom(this.classes, this.classCount + length);
    this.classRanges[2 * option] = this.classCount;
    for (let at = 0; at < length; at++) {
      this.classes[this.classCount++] = extra ? extra.classes[at] : fluency.classes[units[first + at]];
    }
    this.classRanges[2 * option + 1] = this.classCount;
    this.edges[2 * option] = length === 0 ? NO_UNIT : units[first];
    this.edges[2 * option + 1] = length === 0 ? NO_UNIT : units[first + length - 1];
  }
}
