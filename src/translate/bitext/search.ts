// The likeliest beads of one pair of documents, by dynamic programming inside a band.
import type { Band } from "./band.ts";
import { SOURCE_WIDTHS, TARGET_WIDTHS } from "./bead-model.ts";
import { WIDEST } from "./evidence.ts";
import type { Example } from "./lexicon.ts";
import { type Models, WORD_WEIGHT } from "./models.ts";

export interface Step {
  span: Example;
  /** The log likelihood ratio against unrelated text; 0 for a gap. */
  score: number;
}

/** Logs of the probability that a gap begins and that it goes on: untranslated sentences come in runs. */
const GAP = { opens: -4, continues: -1 };
const [SOURCE_GAP, TARGET_GAP, GAP_CONTINUES] = [1, 2, 4];

/** A cell is a pair of places. It keeps the best way there that ends in a bead, and the best that ends in a gap. */
export class Search {
  private readonly models: Models;
  private readonly document: Example;
  private readonly band: Band;
  /** For each row, what to add to a target place to get its cell. */
  private readonly offsets: Int32Array;
  private readonly afterBead: Float64Array;
  private readonly afterGap: Float64Array;
  private readonly shapes: Uint8Array;
  private readonly gaps: Uint8Array;
  /** By target place and width: for the last WIDEST source sentences in a ring, and for the target sentence there. */
  private readonly forward: Float32Array[];
  private readonly backward: Float32Array;

  constructor(models: Models, document: Example, band: Band) {
    this.models = models;
    this.document = document;
    this.band = band;
    let cells = 0;
    this.offsets = band.first.map((first, row) => {
      cells += band.last[row] - first + 1;
      return cells - band.last[row] - 1;
    });
    [this.afterBead, this.afterGap] = [0, 1].map(() => new Float64Array(cells).fill(Number.NEGATIVE_INFINITY));
    [this.shapes, this.gaps] = [0, 1].map(() => new Uint8Array(cells));
    const places = WIDEST * (document[3] - document[2] + 1);
    this.forward = Array.from({ length: WIDEST }, () => new Float32Array(places));
    this.backward = new Float32Array(places);
    this.afterBead[0] = 0;
  }

  /** Rows must be filled in order. */
  fillRow(row: number): void {
    if (row > 0) this.weighWords(row);
    for (let place = this.band.first[row]; place <= this.band.last[row]; place++) {
      this.endInBead(row, place);
      this.endInGap(row, place, SOURCE_GAP, this.cellAt(row - 1, place));
      this.endInGap(row, place, TARGET_GAP, this.cellAt(row, place - 1));
    }
  }

  bestPath(): Step[] {
    const { afterBead, afterGap, shapes, gaps } = this;
    const [start, end, targetStart, targetEnd] = this.document;
    const steps: Step[] = [];
    let inGap = false;
    for (let source = end, target = targetEnd; source > start || target > targetStart; ) {
      const cell = this.cellAt(source - start, target);
      const isGap: boolean = inGap || afterGap[cell] > afterBead[cell];
      const from = source - (isGap ? gaps[cell] & SOURCE_GAP : SOURCE_WIDTHS[shapes[cell]]);
      const to = target - (isGap ? (gaps[cell] & TARGET_GAP) >> 1 : TARGET_WIDTHS[shapes[cell]]);
      const score = isGap ? 0 : afterBead[cell] - this.bestAt(this.cellAt(from - start, to));
      steps.push({ span: [from, source, to, target], score });
      inGap = isGap && (gaps[cell] & GAP_CONTINUES) !== 0;
      [source, target] = [from, to];
    }
    return steps.reverse();
  }

  /** -1 outside the band. */
  private cellAt(row: number, place: number): number {
    return row < 0 || place < this.band.first[row] || place > this.band.last[row] ? -1 : this.offsets[row] + place;
  }

  private bestAt(cell: number): number {
    return Math.max(this.afterBead[cell], this.afterGap[cell]);
  }

  private weighWords(row: number): void {
    const { forward, backward } = this.models;
    const { first, last } = this.band;
    const [start, , targetStart] = this.document;
    const ring = this.forward[row % WIDEST];
    const reach = last[Math.min(row + WIDEST - 1, last.length - 1)];
    for (let place = first[row]; place <= reach; place++) {
      forward.moveTo(place);
      forward.weigh(start + row - 1, ring, WIDEST * (place - targetStart));
    }
    backward.moveTo(start + row);
    for (let place = Math.max(targetStart + 1, first[row] - WIDEST + 1); place <= last[row]; place++) {
      backward.weigh(place - 1, this.backward, WIDEST * (place - targetStart));
    }
  }

  private endInBead(row: number, place: number): void {
    const cell = this.offsets[row] + place;
    const column = WIDEST * (place - this.document[2]);
    for (let shape = 0; shape < SOURCE_WIDTHS.length; shape++) {
      const sources = SOURCE_WIDTHS[shape];
      const targets = TARGET_WIDTHS[shape];
      const before = this.cellAt(row - sources, place - targets);
      if (before < 0) continue;
      let words = 0;
      for (let back = 0; back < sources; back++) words += this.forward[(row - back) % WIDEST][column + targets - 1];
      for (let back = 0; back < targets; back++) words += this.backward[column - WIDEST * back + sources - 1];
      const score =
        this.bestAt(before) + WORD_WEIGHT * words + this.models.beads.score(shape, this.document[0] + row, place);
      if (score <= this.afterBead[cell]) continue;
      this.afterBead[cell] = score;
      this.shapes[cell] = shape;
    }
  }

  private endInGap(row: number, place: number, side: number, before: number): void {
    if (before < 0) return;
    const cell = this.offsets[row] + place;
    const opened = this.afterBead[before] + GAP.opens;
    const continued = this.afterGap[before] + GAP.continues;
    if (Math.max(opened, continued) <= this.afterGap[cell]) return;
    this.afterGap[cell] = Math.max(opened, continued);
    this.gaps[cell] = continued > opened ? side | GAP_CONTINUES : side;
  }
}
