// A translation memory. The training pairs whose source is most like a sentence suggest its subject and often its
// wording, so the words and word pairs of their translations are favoured.

import { bucketStarts, countKeys } from "../core/arrays.ts";
import { arrayOf, type Stored } from "../core/model.ts";
import { PairTable } from "../core/pair-table.ts";
import { scramble } from "../core/random.ts";
import { hashBytes } from "../core/vocabulary.ts";
import { LINE_END, lineStartsOf } from "../text/scanner.ts";
import { type Atoms, SPACE } from "./units/atoms.ts";

/** A word is looked up whole, and by so many letters of its end, where Bantu stems are. */
const ENDING = 6;
/** A commoner term says little, and takes long to look up. */
const MOST_LINES_WITH_TERM = 1000;
const NEIGHBOURS = 16;
/** What a unit's frequency in the nearest pairs counts for beside that in all; and the least weight of those pairs. */
const TOPIC_SHARE = 0.3;
const LEAST_LENGTH = 0.1;

interface MemoryArrays {
  /** The lines that have term t are from firstLines[t] up to the next. */
  firstLines: Int32Array;
  lines: Int32Array;
  /** The length of each line's vector of terms. */
  norms: Float32Array;
  /** Where each line's translation begins in the target text. */
  targetStarts: Int32Array;
}

function termsOf(bytes: Uint8Array, start: number, end: number, termCount: number): Set<number> {
  const terms = new Set<number>();
  const hashOf = (from: number, to: number) => (scramble(hashBytes(bytes, from, to)) >>> 1) % termCount;
  for (let from = start, to = start + 1; to <= end; to++) {
    if (bytes[to] !== SPACE) continue;
    terms.add(hashOf(from, to)).add(hashOf(Math.max(from + 1, to - ENDING), to));
    from = to;
  }
  return terms;
}

export class Memory {
  readonly arrays: MemoryArrays;

  private constructor(arrays: MemoryArrays) {
    this.arrays = arrays;
  }

  static of({ bytes, offsets, count }: Atoms, firstAtoms: Int32Array, target: Int32Array): Memory {
    const termCount = 1 + (count >> 2);
    const lineCount = firstAtoms.length - 1;
    const terms: number[] = [];
    const owners: number[] = [];
    for (let line = 0; line < lineCount; line++) {
      for (const term of termsOf(bytes, offsets[firstAtoms[line]], offsets[firstAtoms[line + 1]], termCount)) {
        terms.push(term);
        owners.push(line);
      }
    }
    const firstLines = bucketStarts(Int32Array.from(terms), termCount);
    const arrays = {
      firstLines,
      lines: new Int32Array(terms.length),
      norms: new Float32Array(lineCount),
      targetStarts: lineStartsOf(target),
    };
    const memory = new Memory(arrays);
    const next = firstLines.slice();
    terms.forEach((term, at) => {
      arrays.lines[next[term]++] = owners[at];
      arrays.norms[owners[at]] += memory.weightOf(term);
    });
    arrays.norms = arrays.norms.map(Math.sqrt);
    return memory;
  }

  static load(stored: Stored): Memory {
    return new Memory({
      firstLines: arrayOf(stored, "firstLines", Int32Array),
      lines: arrayOf(stored, "lines", Int32Array),
      norms: arrayOf(stored, "norms", Float32Array),
      targetStarts: arrayOf(stored, "targetStarts", Int32Array),
    });
  }

  store(): Stored {
    return { kind: "memory", settings: {}, arrays: { ...this.arrays } };
  }

  /** A term's inverse document frequency, which is the square of its value in a vector. */
  weightOf(term: number): number {
    const { firstLines, norms } = this.arrays;
    return Math.log((norms.length + 1) / Math.max(1, firstLines[term + 1] - firstLines[term]));
  }
}

/** What the memory suggests for the sentence in hand. */
export class Recollection {
  /** The cosine of the nearest line. */
  nearest = 0.5;
  /** For each target unit: the cosine of the nearest line whose translation has it. */
  readonly closeness: Float32Array;
  /** And the log of how much commoner it is in the near lines than in all. */
  readonly topicality: Float32Array;
  private readonly memory: Memory;
  private readonly targetText: Int32Array;
  private readonly unitCounts: Int32Array;
  private readonly products: Float32Array;
  private neighbours: { line: number; cosine: number }[] = [];
  private readonly pairs = new PairTable(1024);

  constructor(memory: Memory, targetText: Int32Array, unitCount: number) {
    this.memory = memory;
    this.targetText = targetText;
    this.closeness = new Float32Array(unitCount);
    this.topicality = new Float32Array(unitCount);
    this.products = new Float32Array(memory.arrays.norms.length);
    this.unitCounts = new Int32Array(unitCount);
    countKeys(targetText, this.unitCounts);
  }

  recall({ bytes }: Atoms): void {
    const { closeness, topicality, targetText, pairs } = this;
    const { targetStarts } = this.memory.arrays;
    for (const { line } of this.neighbours) {
      for (let at = targetStarts[line]; at < targetStarts[line + 1]; at++)
        closeness[targetText[at]] = topicality[targetText[at]] = 0;
    }
    pairs.clear();
    this.neighbours = this.nearestLines(bytes);
    this.nearest = this.neighbours[0]?.cosine ?? 0;
    let total = LEAST_LENGTH;
    for (const { cosine, line } of this.neighbours)
      total += cosine ** 2 * (targetStarts[line + 1] - targetStarts[line]);
    const seen: number[] = [];
    this.neighbours.forEach(({ line, cosine }, rank) => {
      for (let at = targetStarts[line], before = LINE_END; at < targetStarts[line + 1]; before = targetText[at++]) {
        const unit = targetText[at];
        if (closeness[unit] === 0) {
          closeness[unit] = cosine;
          seen.push(unit);
        }
        topicality[unit] += cosine ** 2;
        pairs.add(before, unit, rank + 1);
      }
    });
    for (const unit of seen) {
      topicality[unit] = Math.log1p(
        (TOPIC_SHARE * topicality[unit] * targetText.length) / (total * this.unitCounts[unit]),
      );
    }
  }

  /** The cosine of the nearest line whose translation has two units in a row. */
  pairCloseness(before: number, unit: number): number {
    if (before < 0 || unit < 0 || this.closeness[before] === 0 || this.closeness[unit] === 0) return 0;
    const rank = this.pairs.get(before, unit);
    return rank === 0 ? 0 : this.neighbours[rank - 1].cosine;
  }

  private nearestLines(bytes: Uint8Array) {
    const { memory, products } = this;
    const { firstLines, lines, norms } = memory.arrays;
    const touched: number[] = [];
    let square = 0;
    for (const term of termsOf(bytes, 0, bytes.length - 1, firstLines.length - 1)) {
      const weight = memory.weightOf(term);
      square += weight;
      if (firstLines[term + 1] - firstLines[term] > MOST_LINES_WITH_TERM) continue;
      for (let at = firstLines[term]; at < firstLines[term + 1]; at++) {
        if (products[lines[at]] === 0) touched.push(lines[at]);
        products[lines[at]] += weight;
      }
    }
    const norm = Math.sqrt(square);
    const nearest: { line: number; cosine: number }[] = [];
    for (const line of touched) {
      const cosine = products[line] / (norms[line] * norm);
      products[line] = 0;
      if (nearest.length === NEIGHBOURS && cosine <= nearest[NEIGHBOURS - 1].cosine) continue;
      nearest.splice(nearest.findLastIndex((other) => other.cosine >= cosine) + 1, 0, { line, cosine });
      if (nearest.length > NEIGHBOURS) nearest.pop();
    }
    return nearest;
  }
}
