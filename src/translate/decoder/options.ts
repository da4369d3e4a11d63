// The ways to translate each span of a sentence, best first, and what the untranslated rest is likely to cost.
import { withRoom } from "../../core/arrays.ts";
import { HASH_START, hashBytes } from "../../core/vocabulary.ts";
import { FEATURE, MONOTONE, ORIENTATIONS } from "../features.ts";
import { MOST_BYTES, ROW, TARGET_LENGTH } from "../phrases/table.ts";
import { endOfPhrase } from "../units/atoms.ts";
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
  /** The weighted costs of its orientations, before and then after. */
  orientationScores = new Float64Array(0);
  /** Its units as the language model knows them are in `classes`, from firstClasses[option] up to the next. */
  firstClasses = new Int32Array(0);
  classes = new Int32Array(4096);
  /** Its first and last target unit. */
  edges = new Int32Array(0);
  /** The best estimate for the atoms from a up to b is at a * (atoms + 1) + b. */
  futures = new Float64Array(0);

  private readonly resources: Resources;
  private readonly limits: OptionLimits;
  private spanCount = 0;
  private count = 0;

  constructor(resources: Resources, limits: OptionLimits) {
    this.resources = resources;
    this.limits = limits;
    this.source = new Origins(resources);
  }

  collect(sentence: Sentence): void {
    const { atoms, extras } = sentence;
    const { bytes, offsets, tokens } = atoms;
    const { table } = this.resources;
    const { firstPairs } = table.arrays;
    this.source.sentence = sentence;
    this.firstSpans = new Int32Array(atoms.count + 1);
    this.spanCount = this.count = 0;
    for (let start = 0, extra = 0; start < atoms.count; start++) {
      let hash = HASH_START;
      let length = 0;
      for (
        let end = start + 1;
        end <= atoms.count && tokens[end - 1] - tokens[start] < this.limits.phraseWords;
        end++
      ) {
        hash = hashBytes(bytes, offsets[start] + length, endOfPhrase(atoms, end), hash);
        length = endOfPhrase(atoms, end) - offsets[start];
        const phrase = length > MOST_BYTES ? -1 : table.find(bytes, offsets[start], length, hash);
        if (phrase >= 0)
          for (let pair = firstPairs[phrase]; pair < firstPairs[phrase + 1]; pair++) this.add(pair, start);
        while (extra < extras.length && extras[extra].start === start && extras[extra].end === end)
          this.add(~extra++, start);
        this.closeSpan(end);
      }
      this.firstSpans[start + 1] = this.spanCount;
    }
    this.findFutures(atoms.count);
    this.prune(atoms.count);
    this.unpack();
  }

  endOf(option: number, start: number): number {
    let span = this.firstSpans[start];
    while (this.firstOptions[span + 1] <= option) span++;
    return this.spanEnds[span];
  }

  /** Puts an option among those of the open span, in order. */
  private add(origin: number, start: number): void {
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
    if (this.count > first && estimate < estimates[first] - this.limits.margin) return;
    let at = this.count;
    for (; at > first && estimates[at - 1] < estimate; at--) this.move(at - 1, at);
    this.origins[at] = origin;
    this.scores[at] = score;
    estimates[at] = estimate;
    if (this.count - first < this.limits.options) this.count++;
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

  /** Lays out side by side what the search will ask of each option. */
  private unpack(): void {
    const { count, origins } = this;
    const { table, fluency } = this.resources;
    const { targetText, targetStarts, rows } = table.arrays;
    this.orientationScores = withRoom(this.orientationScores, 2 * ORIENTATIONS * count);
    this.firstClasses = withRoom(this.firstClasses, count + 1);
    this.edges = withRoom(this.edges, 2 * count);
    for (let option = 0, written = 0; option < count; option++) {
      for (let way = 0; way < 2 * ORIENTATIONS; way++) {
        this.orientationScores[2 * ORIENTATIONS * option + way] = this.orientationScore(option, way);
      }
      const origin = origins[option];
      const extra = origin < 0 ? this.source.sentence.extras[~origin] : undefined;
      const units = extra ? extra.ids : targetText;
      const first = extra ? 0 : targetStarts[origin];
      const length = extra ? units.length : rows[ROW * origin + TARGET_LENGTH];
      this.classes = withRoom(this.classes, written + length);
      for (let at = 0; at < length; at++) {
        this.classes[written++] = extra ? extra.classes[at] : fluency.classes[units[first + at]];
      }
      this.firstClasses[option + 1] = written;
      this.edges[2 * option] = length === 0 ? NO_UNIT : units[first];
      this.edges[2 * option + 1] = length === 0 ? NO_UNIT : units[first + length - 1];
    }
  }
}
