import { bucketStarts, withRoom } from "../../core/arrays.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { type Bitext, MAX_TOKENS } from "./bitext.ts";
import { T } from "./tune.ts";

/** The links still thought possible, each a cell of its pair's grid, in order of pair, source and target. */
export interface Cells {
  /** Where each pair's cells begin. */
  starts: Int32Array;
  sources: Uint16Array;
  targets: Uint16Array;
  /** The cell's two words, as an entry. */
  entries: Int32Array;
}

/** Pairs of words, in order of their source word. */
export interface Entries {
  /** Where each source word's entries begin. */
  starts: Int32Array;
  targets: Int32Array;
}

export interface Candidates {
  cells: Cells;
  entries: Entries;
  /** How likely each cell is to be a link. */
  shares: Float32Array;
}

const STEPS = 256;
/** IBM 1 knows nothing of order, so it is told to prefer the diagonal. The index is a distance in 1/STEPS of a line. */
export const nearness = () =>
  Float32Array.from({ length: 2 * STEPS + 1 }, (_, at) => Math.exp((-T.tension * Math.abs(at - STEPS)) / STEPS));
export const placeOf = (position: number, length: number): number => Math.floor((STEPS * (position + 0.5)) / length);

/**
 * IBM 1 over every cell, to find the few that are worth keeping. It goes through the text by source word, so that a
 * word's row of the table is a plain array, and nothing is stored for each cell.
 */
export async function findCandidates(bitext: Bitext, job: Job): Promise<Candidates> {
  const search = new Search(bitext);
  const words = bitext.source.words.length;
  for (let round = 0; round <= T.seedRounds; round++) {
    for (let word = 0; word < words; word++) {
      if (word % 64 === 0)
        await checkpoint(job, "finding candidate links", round * words + word, (T.seedRounds + 1) * words);
      if (round < T.seedRounds) search.estimate(word, round === 0);
      else search.select(word);
    }
    search.endRound();
  }
  return search.candidates();
}

class Search {
  private readonly bitext: Bitext;
  private readonly near = nearness();
  private readonly occurrenceStarts: Int32Array;
  private readonly occurrences: Int32Array;
  private readonly pairOf: Int32Array;
  private readonly places: Uint16Array;
  private readonly rarity: Float32Array;
  private readonly rowStarts: Int32Array;
  private rowTargets = new Int32Array(0);
  private rowCounts = new Float32Array(0);
  private readonly row: Float32Array;
  private readonly nextRow: Float32Array;
  private readonly sourceScales: Float32Array;
  private readonly targetScales: Float32Array;
  private readonly targetSums: Float32Array;
  private readonly found: Int32Array;
  private readonly entryOf: Int32Array;
  private readonly entryStarts: Int32Array;
  private entryTargets = new Int32Array(0);
  private entryCount = 0;
  private cellCount = 0;
  private cellTargets = new Int32Array(0);
  private cellEntries = new Int32Array(0);
  private cellShares = new Float32Array(0);
  private readonly firstCell: Int32Array;
  private readonly endCell: Int32Array;

  constructor(bitext: Bitext) {
    const { source, target, pairs } = bitext;
    this.bitext = bitext;
    this.occurrenceStarts = bucketStarts(source.ids, source.words.length);
    this.occurrences = new Int32Array(source.ids.length);
    const next = this.occurrenceStarts.slice();
    for (let token = 0; token < source.ids.length; token++) this.occurrences[next[source.ids[token]]++] = token;
    this.pairOf = new Int32Array(source.ids.length);
    this.places = new Uint16Array(target.ids.length);
    for (let pair = 0; pair < pairs; pair++) {
      this.pairOf.fill(pair, source.starts[pair], source.starts[pair + 1]);
      const start = target.starts[pair];
      const length = target.starts[pair + 1] - start;
      for (let position = 0; position < length; position++) this.places[start + position] = placeOf(position, length);
    }
    this.rarity = Float32Array.from(target.counts, (count) => 1 / (count + 1));
    this.rowStarts = new Int32Array(source.words.length + 1);
    this.row = new Float32Array(target.words.length);
    this.nextRow = new Float32Array(target.words.length);
    this.sourceScales = new Float32Array(source.ids.length);
    this.targetScales = new Float32Array(target.ids.length);
    this.targetSums = new Float32Array(target.ids.length);
    this.found = new Int32Array(target.words.length);
    this.entryOf = new Int32Array(target.words.length).fill(-1);
    this.entryStarts = new Int32Array(source.words.length + 1);
    this.firstCell = new Int32Array(source.ids.length);
    this.endCell = new Int32Array(source.ids.length);
  }

  estimate(word: number, isFirst: boolean): void {
    const { row, nextRow, rowStarts } = this;
    if (isFirst) this.countNeighbours(word);
    else {
      this.loadRow(word);
      this.countLinks(word);
    }
    const { rowTargets, rowCounts } = this;
    for (let at = rowStarts[word]; at < rowStarts[word + 1]; at++) {
      const other = rowTargets[at];
      rowCounts[at] = row[other] = nextRow[other];
      nextRow[other] = 0;
    }
    this.sumScores(word);
  }

  private loadRow(word: number): void {
    const { row, rowStarts, rowTargets, rowCounts } = this;
    for (let at = rowStarts[word]; at < rowStarts[word + 1]; at++) row[rowTargets[at]] = rowCounts[at];
  }

  private offsetOf(token: number): number {
    const { starts } = this.bitext.source;
    const pair = this.pairOf[token];
    return STEPS - placeOf(token - starts[pair], starts[pair + 1] - starts[pair]);
  }

  private countNeighbours(word: number): void {
    const { nextRow, near, places, found, occurrences, pairOf } = this;
    const { ids, starts } = this.bitext.target;
    let distinct = 0;
    for (let at = this.occurrenceStarts[word]; at < this.occurrenceStarts[word + 1]; at++) {
      const pair = pairOf[occurrences[at]];
      const offset = this.offsetOf(occurrences[at]);
      const end = starts[pair + 1];
      const weight = 1 / (end - starts[pair]);
      for (let other = starts[pair]; other < end; other++) {
        const id = ids[other];
        if (nextRow[id] === 0) found[distinct++] = id;
        nextRow[id] += weight * near[offset + places[other]];
      }
    }
    const start = this.rowStarts[word];
    this.rowStarts[word + 1] = start + distinct;
    this.rowTargets = withRoom(this.rowTargets, start + distinct);
    this.rowCounts = withRoom(this.rowCounts, start + distinct);
    for (let at = 0; at < distinct; at++) this.rowTargets[start + at] = found[at];
  }

  private countLinks(word: number): void {
    const { row, nextRow, near, places, occurrences, pairOf, targetScales, rarity } = this;
    const { ids, starts } = this.bitext.target;
    const ownRarity = 1 / (this.bitext.source.counts[word] + 1);
    for (let at = this.occurrenceStarts[word]; at < this.occurrenceStarts[word + 1]; at++) {
      const token = occurrences[at];
      const offset = this.offsetOf(token);
      const scale = ownRarity * this.sourceScales[token];
      for (let other = starts[pairOf[token]], end = starts[pairOf[token] + 1]; other < end; other++) {
        const id = ids[other];
        const score = row[id] * near[offset + places[other]];
        nextRow[id] += score * score * scale * rarity[id] * targetScales[other];
      }
    }
  }

  private sumScores(word: number): void {
    const { row, near, places, occurrences, pairOf, targetSums, rarity } = this;
    const { ids, starts } = this.bitext.target;
    const ownRarity = 1 / (this.bitext.source.counts[word] + 1);
    const unlinked = (T.seedNull * this.bitext.source.counts[word]) / this.pairOf.length;
    for (let at = this.occurrenceStarts[word]; at < this.occurrenceStarts[word + 1]; at++) {
      const token = occurrences[at];
      const offset = this.offsetOf(token);
      let sum = unlinked;
      for (let other = starts[pairOf[token]], end = starts[pairOf[token] + 1]; other < end; other++) {
        const id = ids[other];
        const score = row[id] * near[offset + places[other]];
        sum += score * rarity[id];
        targetSums[other] += score * ownRarity;
      }
      this.sourceScales[token] = 1 / sum;
    }
  }

  endRound(): void {
    const { ids, counts } = this.bitext.target;
    for (let token = 0; token < ids.length; token++) {
      this.targetScales[token] = 1 / (this.targetSums[token] + (T.seedNull * counts[ids[token]]) / ids.length);
    }
    this.targetSums.fill(0);
  }

  select(word: number): void {
    const { row, near, places, occurrences, pairOf, targetScales, rarity, entryOf } = this;
    const { ids, starts } = this.bitext.target;
    const ownRarity = 1 / (this.bitext.source.counts[word] + 1);
    const firstEntry = this.entryCount;
    const cut = T.seedCut;
    this.loadRow(word);
    this.entryTargets = withRoom(this.entryTargets, firstEntry + this.rowStarts[word + 1] - this.rowStarts[word]);
    for (let at = this.occurrenceStarts[word]; at < this.occurrenceStarts[word + 1]; at++) {
      const token = occurrences[at];
      const offset = this.offsetOf(token);
      const scale = this.sourceScales[token];
      let cell = this.cellCount;
      if (cell + MAX_TOKENS > this.cellTargets.length) {
        this.cellTargets = withRoom(this.cellTargets, cell + MAX_TOKENS);
        this.cellEntries = withRoom(this.cellEntries, cell + MAX_TOKENS);
        this.cellShares = withRoom(this.cellShares, cell + MAX_TOKENS);
      }
      this.firstCell[token] = cell;
      const start = starts[pairOf[token]];
      for (let other = start, end = starts[pairOf[token] + 1]; other < end; other++) {
        const id = ids[other];
        const score = row[id] * near[offset + places[other]];
        const forward = score * ownRarity * targetScales[other];
        const backward = score * rarity[id] * scale;
        if (forward + backward < cut) continue;
        if (entryOf[id] < firstEntry) {
          this.entryTargets[this.entryCount] = id;
          entryOf[id] = this.entryCount++;
        }
        this.cellTargets[cell] = other - start;
        this.cellEntries[cell] = entryOf[id];
        this.cellShares[cell++] = Math.sqrt(forward * backward);
      }
      this.endCell[token] = this.cellCount = cell;
    }
    this.entryStarts[word + 1] = this.entryCount;
  }

  candidates(): Candidates {
    const { pairs, source } = this.bitext;
    const { cellCount, cellTargets, cellEntries, cellShares, firstCell, endCell } = this;
    const starts = new Int32Array(pairs + 1);
    const sources = new Uint16Array(cellCount);
    const targets = new Uint16Array(cellCount);
    const entries = new Int32Array(cellCount);
    const shares = new Float32Array(cellCount);
    for (let pair = 0, cell = 0; pair < pairs; pair++) {
      for (let token = source.starts[pair]; token < source.starts[pair + 1]; token++) {
        for (let from = firstCell[token]; from < endCell[token]; from++, cell++) {
          sources[cell] = token - source.starts[pair];
          targets[cell] = cellTargets[from];
          entries[cell] = cellEntries[from];
          shares[cell] = cellShares[from];
        }
      }
      starts[pair + 1] = cell;
    }
    return {
      cells: { starts, sources, targets, entries },
      entries: { starts: this.entryStarts, targets: this.entryTargets.slice(0, this.entryCount) },
      shares,
    };
  }
}
