import { bucketStarts, withRoom } from "../../core/arrays.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { type Cells, type Entries, emptyCells } from "./cells.ts";
import { NEARNESS, placeOf, STEPS } from "./diagonal.ts";
import { MAX_TOKENS, type Pairs } from "./pairs.ts";
import type { Likeness } from "./spelling.ts";

/** The weight of staying unlinked, times the word's share of its text. */
const UNLINKED = 0.02;
/** Two words that occur no more often than this are also compared by spelling, or their link might be dropped. */
const RARE = 10;
/** In a pair of more tokens than this, posteriors are spread thin, and the bar for keeping a cell falls. */
const LONG_PAIR = 120;

/** The sum of its two posteriors that keeps a cell. The more that is seen of each word, the more they can be trusted. */
const barFor = ({ cells, source, target }: Pairs): number =>
  Math.min(0.06, Math.max(0.025, cells / (source.words.length + target.words.length) / 15_000));

/**
 * Two rounds of IBM 1 over every cell, to find the few that are worth keeping. More rounds would fit each rare word to
 * its own sentence, and drop the links that later models can find.
 */
export async function findCandidates(
  pairs: Pairs,
  likeness: Likeness,
  job: Job,
): Promise<{ cells: Cells; entries: Entries }> {
  const table = new Table(pairs);
  const selection = new Selection(pairs, table);
  const passes = [
    (word: number) => table.countMeetings(word, likeness),
    (word: number) => table.countLinks(word),
    (word: number) => selection.select(word),
  ];
  const words = pairs.source.words.length;
  for (const [pass, visit] of passes.entries()) {
    for (let word = 0; word < words; word++) {
      if (word % 64 === 0) await checkpoint(job, "finding candidate links", pass * words + word, passes.length * words);
      visit(word);
    }
    table.endPass();
  }
  return { cells: selection.cells(), entries: selection.entries() };
}

// The fields of an occurrence of a source word: its token, the records of its target line, and its index in NEARNESS.
const TOKEN = 0;
const FIRST = 1;
const END = 2;
const OFFSET = 3;
// The fields of a target token: its word, its place, one over the sum of its scores, and that sum for the next pass.
const WORD = 0;
const PLACE = 1;
const SCALE = 2;
const SUM = 3;
const WIDTH = 4;

/**
 * Counts of links between words. The text is read by source word, so that the word's row of the table is a plain array
 * and nothing is stored for each cell. Lines are then met out of order, so all that a token needs is kept together.
 */
class Table {
  readonly occurrenceStarts: Int32Array;
  readonly occurrences: Int32Array;
  /** One over the sum of each occurrence's scores. */
  readonly scales: Float32Array;
  /** The records of the target tokens, seen as integers and as numbers. */
  readonly integers: Int32Array;
  readonly numbers: Float32Array;
  /** For each target word: its count with the present source word, and one over its own count. */
  readonly row: Float32Array;
  readonly rarities: Float32Array;
  private readonly pairs: Pairs;
  private readonly nextRow: Float32Array;
  private readonly rowStarts: Int32Array;
  private rowTargets = new Int32Array(0);
  private rowCounts = new Float32Array(0);

  constructor(pairs: Pairs) {
    const { source, target } = pairs;
    this.pairs = pairs;
    this.occurrenceStarts = bucketStarts(source.ids, source.words.length);
    this.occurrences = new Int32Array(WIDTH * source.ids.length);
    this.scales = new Float32Array(source.ids.length);
    this.integers = new Int32Array(WIDTH * target.ids.length);
    this.numbers = new Float32Array(this.integers.buffer);
    this.row = new Float32Array(target.words.length);
    this.nextRow = new Float32Array(target.words.length);
    this.rarities = Float32Array.from(target.counts, (count) => 1 / (count + 1));
    this.rowStarts = new Int32Array(source.words.length + 1);
    const next = this.occurrenceStarts.slice();
    for (let pair = 0; pair < pairs.count; pair++) this.index(pair, next);
  }

  private index(pair: number, next: Int32Array): void {
    const { occurrences, integers } = this;
    const { source, target } = this.pairs;
    for (let start = source.starts[pair], end = source.starts[pair + 1], token = start; token < end; token++) {
      const at = WIDTH * next[source.ids[token]]++;
      occurrences[at + TOKEN] = token;
      occurrences[at + FIRST] = WIDTH * target.starts[pair];
      occurrences[at + END] = WIDTH * target.starts[pair + 1];
      occurrences[at + OFFSET] = STEPS - placeOf(token - start, end - start);
    }
    for (let start = target.starts[pair], end = target.starts[pair + 1], token = start; token < end; token++) {
      integers[WIDTH * token + WORD] = target.ids[token];
      integers[WIDTH * token + PLACE] = placeOf(token - start, end - start);
    }
  }

  rarityOf(word: number): number {
    return 1 / (this.pairs.source.counts[word] + 1);
  }

  /** The first round: all that is known of two words is how near they stand, and how alike they look. */
  countMeetings(word: number, likeness: Likeness): void {
    const { nextRow, occurrences, integers } = this;
    let distinct = this.rowStarts[word];
    this.rowTargets = withRoom(this.rowTargets, distinct + nextRow.length + 1);
    const { rowTargets } = this;
    for (let at = this.occurrenceStarts[word], last = this.occurrenceStarts[word + 1]; at < last; at++) {
      const offset = occurrences[WIDTH * at + OFFSET];
      const first = occurrences[WIDTH * at + FIRST];
      const end = occurrences[WIDTH * at + END];
      const weight = WIDTH / (end - first);
      for (let record = first; record < end; record += WIDTH) {
        const other = integers[record + WORD];
        rowTargets[distinct] = other;
        distinct += Number(nextRow[other] === 0);
        nextRow[other] += weight * NEARNESS[offset + integers[record + PLACE]];
      }
    }
    this.rowStarts[word + 1] = distinct;
    this.rowCounts = withRoom(this.rowCounts, distinct);
    if (this.pairs.source.counts[word] <= RARE) this.countLikenesses(word, likeness);
    this.adoptRow(word);
  }

  private countLikenesses(word: number, likeness: Likeness): void {
    const { nextRow, rowStarts, rowTargets } = this;
    const { counts } = this.pairs.target;
    likeness.choose(word);
    for (let at = rowStarts[word]; at < rowStarts[word + 1]; at++) {
      const other = rowTargets[at];
      if (counts[other] <= RARE) nextRow[other] += likeness.to(other);
    }
  }

  /** The second round: a cell counts as the product of its two posteriors. */
  countLinks(word: number): void {
    const { row, nextRow, occurrences, integers, numbers, rarities } = this;
    this.loadRow(word);
    const rarity = this.rarityOf(word);
    for (let at = this.occurrenceStarts[word], last = this.occurrenceStarts[word + 1]; at < last; at++) {
      const offset = occurrences[WIDTH * at + OFFSET];
      const end = occurrences[WIDTH * at + END];
      const scale = rarity * this.scales[at];
      for (let record = occurrences[WIDTH * at + FIRST]; record < end; record += WIDTH) {
        const other = integers[record + WORD];
        const score = row[other] * NEARNESS[offset + integers[record + PLACE]];
        nextRow[other] += score * score * scale * rarities[other] * numbers[record + SCALE];
      }
    }
    this.adoptRow(word);
  }

  /** Gives the number of words in the row. */
  loadRow(word: number): number {
    const { row, rowStarts, rowTargets, rowCounts } = this;
    for (let at = rowStarts[word]; at < rowStarts[word + 1]; at++) row[rowTargets[at]] = rowCounts[at];
    return rowStarts[word + 1] - rowStarts[word];
  }

  private adoptRow(word: number): void {
    const { row, nextRow, rowStarts, rowTargets, rowCounts } = this;
    for (let at = rowStarts[word]; at < rowStarts[word + 1]; at++) {
      const other = rowTargets[at];
      rowCounts[at] = row[other] = nextRow[other];
      nextRow[other] = 0;
    }
    this.sumScores(word);
  }

  private sumScores(word: number): void {
    const { row, occurrences, integers, numbers, rarities, scales } = this;
    const rarity = this.rarityOf(word);
    const unlinked = (UNLINKED * this.pairs.source.counts[word]) / scales.length;
    for (let at = this.occurrenceStarts[word], last = this.occurrenceStarts[word + 1]; at < last; at++) {
      const offset = occurrences[WIDTH * at + OFFSET];
      const end = occurrences[WIDTH * at + END];
      let sum = unlinked;
      for (let record = occurrences[WIDTH * at + FIRST]; record < end; record += WIDTH) {
        const other = integers[record + WORD];
        const score = row[other] * NEARNESS[offset + integers[record + PLACE]];
        sum += score * rarities[other];
        numbers[record + SUM] += score * rarity;
      }
      scales[at] = 1 / sum;
    }
  }

  endPass(): void {
    const { numbers } = this;
    const { ids, counts } = this.pairs.target;
    for (let token = 0; token < ids.length; token++) {
      const unlinked = (UNLINKED * counts[ids[token]]) / ids.length;
      numbers[WIDTH * token + SCALE] = 1 / (numbers[WIDTH * token + SUM] + unlinked);
      numbers[WIDTH * token + SUM] = 0;
    }
  }
}

// The fields of a chosen cell.
const TARGET = 0;
const ENTRY = 1;
const FORWARD = 2;
const BACKWARD = 3;
const BLOCK = 2 ** 20;

/** Gathers cells by source word, and then puts them in the order of the text. */
class Selection {
  private readonly pairs: Pairs;
  private readonly table: Table;
  private readonly bar: number;
  /** The length of each source token's line. */
  private readonly lengths: Uint16Array;
  /** The latest entry of each target word. */
  private readonly entryOf: Int32Array;
  private readonly entryStarts: Int32Array;
  private entryTargets = new Int32Array(0);
  /** Records of cells, in blocks so that none is copied as they grow. No token's cells span two blocks. */
  private readonly blocks: { integers: Int32Array; numbers: Float32Array }[] = [];
  private used = BLOCK;
  private size = 0;
  /** Where each source token's cells begin, counting on from block to block, and how many it has. */
  private readonly firstCells: Int32Array;
  private readonly cellCounts: Uint16Array;

  constructor(pairs: Pairs, table: Table) {
    const { ids, starts, words } = pairs.source;
    this.pairs = pairs;
    this.table = table;
    this.bar = barFor(pairs);
    this.lengths = new Uint16Array(ids.length);
    for (let pair = 0; pair < pairs.count; pair++) {
      this.lengths.fill(starts[pair + 1] - starts[pair], starts[pair], starts[pair + 1]);
    }
    this.entryOf = new Int32Array(pairs.target.words.length).fill(-1);
    this.entryStarts = new Int32Array(words.length + 1);
    this.firstCells = new Int32Array(ids.length);
    this.cellCounts = new Uint16Array(ids.length);
  }

  select(word: number): void {
    const { table, entryStarts } = this;
    entryStarts[word + 1] = entryStarts[word];
    this.entryTargets = withRoom(this.entryTargets, entryStarts[word] + table.loadRow(word));
    for (let at = table.occurrenceStarts[word]; at < table.occurrenceStarts[word + 1]; at++) {
      if (this.used + WIDTH * MAX_TOKENS > BLOCK) {
        const integers = new Int32Array(BLOCK);
        this.blocks.push({ integers, numbers: new Float32Array(integers.buffer) });
        this.used = 0;
      }
      this.selectAt(word, at);
    }
  }

  private selectAt(word: number, at: number): void {
    const { table, entryOf, entryStarts } = this;
    const { row, occurrences, integers, numbers, rarities } = table;
    const { integers: chosen, numbers: posteriors } = this.blocks[this.blocks.length - 1];
    const token = occurrences[WIDTH * at + TOKEN];
    const offset = occurrences[WIDTH * at + OFFSET];
    const first = occurrences[WIDTH * at + FIRST];
    const end = occurrences[WIDTH * at + END];
    const rarity = table.rarityOf(word);
    const scale = table.scales[at];
    const bar = this.bar * Math.min(1, LONG_PAIR / (this.lengths[token] + (end - first) / WIDTH));
    const start = this.used;
    let used = start;
    for (let record = first; record < end; record += WIDTH) {
      const other = integers[record + WORD];
      const score = row[other] * NEARNESS[offset + integers[record + PLACE]];
      const forward = score * rarity * numbers[record + SCALE];
      const backward = score * rarities[other] * scale;
      // Written whether it is kept or not, since no processor can guess the branch.
      chosen[used + TARGET] = (record - first) >> 2;
      chosen[used + ENTRY] = other;
      posteriors[used + FORWARD] = forward;
      posteriors[used + BACKWARD] = backward;
      used += WIDTH * Number(forward + backward >= bar);
    }
    for (let cell = start; cell < used; cell += WIDTH) {
      const other = chosen[cell + ENTRY];
      if (entryOf[other] < entryStarts[word]) {
        entryOf[other] = entryStarts[word + 1]++;
        this.entryTargets[entryOf[other]] = other;
      }
      chosen[cell + ENTRY] = entryOf[other];
    }
    const count = (used - start) >> 2;
    this.firstCells[token] = ((this.blocks.length - 1) * BLOCK + start) / WIDTH;
    this.cellCounts[token] = count;
    this.size += count;
    this.used = used;
  }

  entries(): Entries {
    const starts = this.entryStarts;
    return { starts, targets: this.entryTargets.subarray(0, starts[starts.length - 1]) };
  }

  cells(): Cells {
    const cells = emptyCells(this.pairs, this.size);
    for (let pair = 0; pair < this.pairs.count; pair++) this.copy(pair, cells);
    return cells;
  }

  private copy(pair: number, { starts, sources, targets, entries, forward, backward }: Cells): void {
    const tokens = this.pairs.source.starts;
    const perBlock = BLOCK / WIDTH;
    let cell = starts[pair];
    for (let token = tokens[pair]; token < tokens[pair + 1]; token++) {
      const { integers, numbers } = this.blocks[Math.floor(this.firstCells[token] / perBlock)];
      const first = WIDTH * (this.firstCells[token] % perBlock);
      for (let from = first, end = first + WIDTH * this.cellCounts[token]; from < end; from += WIDTH, cell++) {
        sources[cell] = token - tokens[pair];
        targets[cell] = integers[from + TARGET];
        entries[cell] = integers[from + ENTRY];
        forward[cell] = numbers[from + FORWARD];
        backward[cell] = numbers[from + BACKWARD];
      }
    }
    starts[pair + 1] = cell;
  }
}
