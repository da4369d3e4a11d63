import { sum, withRoom } from "../../core/arrays.ts";
import type { Cells } from "./cells.ts";
import { Fertility } from "./fertility.ts";
import { JUMPS, Jumps } from "./jumps.ts";
import { FORWARD, type Lexicon, PRIOR, RECORD } from "./lexicon.ts";
import { byFrequency, MAX_TOKENS, type Pairs, type Side } from "./pairs.ts";
import { Trellis } from "./trellis.ts";

/** Each adds to the one before: jumps, and then the number of links that a word has. */
export const MODELS = ["ibm1", "hmm", "fertility"] as const;
export type AlignmentModel = (typeof MODELS)[number];

/** The weight of staying unlinked, for an average word. */
const UNLINKED = 0.2;
/** A word's own rate of staying unlinked leans on the average as on this many tokens. */
const PRIOR_TOKENS = 5;
/** A count of this much is halved, and a large one loses this much. So few translations survive, as with a sparse prior. */
const DISCOUNT = 0.5;
/** The share of its posterior that a link counts for if the other direction rejects it. */
const LEAST_TRUST = 0.1;
/** This many of the commonest words each have their own jumps to the next token. */
const JUMP_WORDS = 100;
const BEAM = 0.02;

/** The model by which each token of the `emitted` side links to at most one of the `given` side. */
export class Direction {
  private readonly given: Side;
  private readonly emitted: Side;
  // The cells, as this direction sees them.
  private readonly givenAt: Uint16Array;
  private readonly emittedAt: Uint16Array;
  private readonly entries: Int32Array;
  private readonly own: Float32Array;
  private readonly opposite: Float32Array;
  /** The lexicon's records, shifted so that this direction's fields come first. */
  private readonly records: Float32Array;
  /** The sum of each given word's counts. */
  private readonly totals: Float64Array;
  private readonly trust: number;
  private readonly jumps = new Jumps(JUMP_WORDS + 1);
  private readonly fertility: Fertility;
  // For each emitted word: the row of jumps after it, the weight of staying unlinked, and its links in this round.
  private readonly jumpRows: Int32Array;
  private readonly unlinked: Float64Array;
  private readonly linked: Float64Array;

  private readonly trellis = new Trellis();
  /** The slot in the trellis of each cell of the pair. */
  private slots = new Int32Array(0);
  /** The expected links of each given token of the pair. */
  private readonly links = new Float64Array(MAX_TOKENS);

  constructor(direction: number, { source, target }: Pairs, cells: Cells, lexicon: Lexicon) {
    const turned = <T>(one: T, other: T) => (direction === FORWARD ? [one, other] : [other, one]);
    [this.given, this.emitted] = turned(source, target);
    [this.givenAt, this.emittedAt] = turned(cells.sources, cells.targets);
    [this.own, this.opposite] = turned(cells.forward, cells.backward);
    const { given, emitted } = this;
    this.entries = cells.entries;
    this.records = lexicon.records.subarray(direction);
    this.totals = new Float64Array(given.words.length);
    // Where this side has more tokens, as when they are syllables, the other direction cannot confirm all their links.
    this.trust = Math.min(1, LEAST_TRUST + Math.max(0, 1 - given.ids.length / emitted.ids.length));
    this.fertility = new Fertility(given.words.length);
    this.jumpRows = new Int32Array(emitted.words.length);
    for (const [rank, word] of byFrequency(emitted.counts).subarray(0, JUMP_WORDS).entries())
      this.jumpRows[word] = JUMPS * (rank + 1);
    this.unlinked = Float64Array.from(emitted.counts, (count) => (UNLINKED * count) / emitted.ids.length);
    this.linked = new Float64Array(emitted.words.length);
  }

  /** Adds a pair's cells to the counts or, with a `sign` of -1, takes them out. A link counts fully if both directions agree. */
  count(pair: number, first: number, end: number, sign: number): void {
    const { records, totals, entries, givenAt, own, opposite, trust } = this;
    const { ids } = this.given;
    const start = this.given.starts[pair];
    for (let cell = first; cell < end; cell++) {
      const count = sign * own[cell] * (trust + (1 - trust) * opposite[cell]);
      records[RECORD * entries[cell]] += count;
      totals[ids[start + givenAt[cell]]] += count;
    }
  }

  /** Gives a pair's cells new posteriors. */
  infer(pair: number, first: number, end: number, model: AlignmentModel): void {
    this.layColumns(pair, first, end);
    this.fillSlots(pair, first, end);
    if (model === "fertility") this.weighFertility(pair, first, end);
    if (model === "ibm1") this.trellis.inferAlone();
    else this.trellis.inferInOrder(this.jumps, BEAM);
    const { own, slots } = this;
    const { posteriors } = this.trellis;
    for (let cell = first; cell < end; cell++) own[cell] = posteriors[slots[cell - first]];
  }

  /** Leaves where each column begins one place late, for `fillSlots` to move into place. */
  private layColumns(pair: number, first: number, end: number): void {
    const { trellis, given, emittedAt } = this;
    const { ids, starts } = this.emitted;
    const { columnStarts, unlinked, jumpRows } = trellis;
    const columns = starts[pair + 1] - starts[pair];
    trellis.reset(columns, given.starts[pair + 1] - given.starts[pair], end - first);
    this.slots = withRoom(this.slots, end - first);
    for (let cell = first; cell < end; cell++) columnStarts[emittedAt[cell] + 2]++;
    for (let column = 0; column < columns; column++) {
      const word = ids[starts[pair] + column];
      columnStarts[column + 2] += columnStarts[column + 1];
      unlinked[column] = this.unlinked[word];
      jumpRows[column + 1] = this.jumpRows[word];
    }
    jumpRows[columns] = 0;
  }

  private fillSlots(pair: number, first: number, end: number): void {
    const { records, totals, entries, givenAt, emittedAt, slots } = this;
    const { columnStarts, slotPositions, emissions } = this.trellis;
    const { ids } = this.given;
    const start = this.given.starts[pair];
    for (let cell = first; cell < end; cell++) {
      const slot = columnStarts[emittedAt[cell] + 1]++;
      const record = RECORD * entries[cell];
      // Rounding can leave a count just below 0, so its size is taken.
      const count = Math.abs(records[record]);
      const total = totals[ids[start + givenAt[cell]]];
      slots[cell - first] = slot;
      slotPositions[slot] = givenAt[cell];
      emissions[slot] =
        (count * count + records[record + PRIOR] * (count + DISCOUNT)) / ((count + DISCOUNT) * (total + 1));
    }
  }

  private sumLinks(pair: number, first: number, end: number): void {
    const { links, givenAt, own } = this;
    links.fill(0, 0, this.given.starts[pair + 1] - this.given.starts[pair]);
    for (let cell = first; cell < end; cell++) links[givenAt[cell]] += own[cell];
  }

  /** A mean-field step: each link is weighed as if its given token kept the other links that it had in the last round. */
  private weighFertility(pair: number, first: number, end: number): void {
    const { links, givenAt, own, slots, fertility } = this;
    const { emissions } = this.trellis;
    const { ids } = this.given;
    const start = this.given.starts[pair];
    this.sumLinks(pair, first, end);
    for (let cell = first; cell < end; cell++) {
      const position = givenAt[cell];
      emissions[slots[cell - first]] *= fertility.oddsOfAnother(ids[start + position], links[position] - own[cell]);
    }
  }

  /** Counts how many links each token of a pair has, for `endRound`. */
  observe(pair: number, first: number, end: number): void {
    const { given, emittedAt, own, linked, links, fertility } = this;
    const { ids } = this.emitted;
    const start = this.emitted.starts[pair];
    for (let cell = first; cell < end; cell++) linked[ids[start + emittedAt[cell]]] += own[cell];
    this.sumLinks(pair, first, end);
    for (let token = given.starts[pair], at = 0; token < given.starts[pair + 1]; token++) {
      fertility.observe(given.ids[token], links[at++]);
    }
  }

  /** Estimates the jumps, the fertilities and the weights of staying unlinked. */
  endRound(model: AlignmentModel): void {
    if (model !== "ibm1") this.jumps.estimate();
    this.fertility.estimate();
    const { linked, unlinked } = this;
    const { counts, ids } = this.emitted;
    const average = Math.max(0.01, 1 - sum(linked) / ids.length);
    for (let word = 0; word < counts.length; word++) {
      const rate = (Math.max(0, counts[word] - linked[word]) / average + PRIOR_TOKENS) / (counts[word] + PRIOR_TOKENS);
      unlinked[word] = (UNLINKED * rate * counts[word]) / ids.length;
    }
    linked.fill(0);
  }
}
