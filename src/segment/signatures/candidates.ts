import { bucketStarts } from "../../core/arrays.ts";
import { Substrings } from "../morfessor/substrings.ts";
import { LONGEST_AFFIX, SHORTEST_STEM, type Side } from "./affixes.ts";

const SLOTS_PER_WORD = LONGEST_AFFIX + 1;

/** Every way to split each word in a stem and an affix, grouped by stem. Stems and affixes are pieces, from 1. */
export class Candidates {
  readonly wordCount: number;
  pieceCount = 0;
  /** Those that more than one word has. */
  readonly stems: number[] = [];
  /** By stem, where its splits begin. */
  readonly firstSplits: Int32Array;
  /** By split. */
  readonly words: Int32Array;
  readonly affixes: Int32Array;
  /** The bits that the letters of all the words take. */
  readonly totalBits: number;
  private readonly substrings: Substrings;
  /** By piece, where it is first spelled. */
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  private readonly bitsBefore: Float64Array;

  constructor(words: readonly string[], side: Side) {
    this.wordCount = words.length;
    this.substrings = new Substrings(words);
    this.bitsBefore = runningBits(this.substrings);
    this.totalBits = this.bitsBefore[this.substrings.starts[words.length]];
    const room = words.length * SLOTS_PER_WORD;
    this.starts = new Int32Array(2 * room + 1);
    this.ends = new Int32Array(2 * room + 1);

    const stems = new Int32Array(room);
    const sharers = new Int32Array(room + 1);
    for (let slot = 0; slot < room; slot++) {
      stems[slot] = this.pieceAt(slot, side, true);
      sharers[stems[slot]]++;
    }
    for (let slot = 0; slot < room; slot++) if (sharers[stems[slot]] < 2) stems[slot] = 0;
    for (let stem = 1; stem < sharers.length; stem++) if (sharers[stem] > 1) this.stems.push(stem);
    this.firstSplits = bucketStarts(stems, this.pieceCount + 1);
    this.words = new Int32Array(room);
    this.affixes = new Int32Array(room);
    const next = this.firstSplits.slice();
    for (let slot = 0; slot < room; slot++) {
      if (stems[slot] === 0) continue;
      const split = next[stems[slot]]++;
      this.words[split] = Math.floor(slot / SLOTS_PER_WORD);
      this.affixes[split] = this.pieceAt(slot, side, false);
    }
  }

  /** The bits that a piece's letters take. */
  bitsOf(piece: number): number {
    return this.bitsBefore[this.ends[piece]] - this.bitsBefore[this.starts[piece]];
  }

  textOf(piece: number): string {
    const { alphabet, symbols } = this.substrings;
    return alphabet.textOf(symbols.subarray(this.starts[piece], this.ends[piece]));
  }

  /** A slot is a word and a length of affix. Gives its stem or its affix, or 0 if the word is too short. */
  private pieceAt(slot: number, side: Side, isStem: boolean): number {
    const word = Math.floor(slot / SLOTS_PER_WORD);
    const length = slot % SLOTS_PER_WORD;
    let start = this.substrings.starts[word];
    let end = this.substrings.starts[word + 1];
    if (end - start - length < SHORTEST_STEM) return 0;
    const cut = side === "prefix" ? start + length : end - length;
    if (isStem === (side === "prefix")) start = cut;
    else end = cut;
    const piece = this.substrings.add(start, end, this.pieceCount + 1);
    if (piece > this.pieceCount) {
      this.starts[++this.pieceCount] = start;
      this.ends[piece] = end;
    }
    return piece;
  }
}

/** By position, the bits of all the letters before it, each coded by its frequency. */
function runningBits({ alphabet, symbols, starts }: Substrings): Float64Array {
  const length = starts[starts.length - 1];
  const counts = new Float64Array(alphabet.size + 1);
  for (let at = 0; at < length; at++) counts[symbols[at]]++;
  const bits = counts.map((count) => Math.log2(length / count));
  const running = new Float64Array(length + 1);
  for (let at = 0; at < length; at++) running[at + 1] = running[at] + bits[symbols[at]];
  return running;
}
