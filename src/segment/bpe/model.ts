import { arrayOf, type Stored } from "../../core/model.ts";
import { PairTable } from "../../core/pair-table.ts";
import type { Random } from "../../core/random.ts";
import { Alphabet } from "../alphabet.ts";
import type { Segmenter } from "../segmenter.ts";

/** Merging is quadratic, so a longer word is cut after every so many characters and each part is merged alone. */
const PLACE_BITS = 8;
const WINDOW = 2 ** PLACE_BITS;
const NO_MERGE = 2 ** 29;

/** Cuts a word into characters, and joins them again by the merges it has learned, earliest first. */
export class BpeSegmenter implements Segmenter {
  readonly kind = "bpe";
  private readonly alphabet: Alphabet;
  private readonly merges: Int32Array;
  /** The piece that two pieces make. The lower its number, the earlier its merge. */
  private readonly products: PairTable;
  // By character of the window, for a piece that begins there: where its neighbours begin, and its merge with the next.
  private readonly previous = new Int32Array(WINDOW + 1);
  private readonly nexts = new Int32Array(WINDOW);
  private readonly candidates = new Int32Array(WINDOW);

  /** `merges` has the left and the right piece of each. Pieces are numbered on from the alphabet's symbols. */
  constructor(alphabet: Alphabet, merges: Int32Array) {
    this.alphabet = alphabet;
    this.merges = merges;
    this.products = new PairTable(merges.length);
    for (let at = 0; at < merges.length; at += 2) {
      this.products.add(merges[at], merges[at + 1], alphabet.size + 1 + at / 2);
    }
  }

  static load(stored: Stored): BpeSegmenter {
    const alphabet = Alphabet.fromBytes(arrayOf(stored, "alphabet", Uint8Array));
    return new BpeSegmenter(alphabet, arrayOf(stored, "merges", Int32Array));
  }

  store(): Stored {
    const { kind, alphabet, merges } = this;
    const settings = { vocabularySize: alphabet.size + merges.length / 2 };
    return { kind, settings, arrays: { alphabet: alphabet.toBytes(), merges } };
  }

  /** The vocabulary: the characters, then what each merge makes. */
  pieces(): string[] {
    const { merges } = this;
    const pieces = [...this.alphabet.characters];
    for (let at = 0; at < merges.length; at += 2) pieces.push(pieces[merges[at]] + pieces[merges[at + 1]]);
    return pieces.slice(1);
  }

  /** The two pieces that each merge joins, earliest first. */
  mergedPairs(): [left: string, right: string][] {
    const { merges } = this;
    const pieces = ["", ...this.pieces()];
    return Array.from({ length: merges.length / 2 }, (_, rank) => [
      pieces[merges[2 * rank]],
      pieces[merges[2 * rank + 1]],
    ]);
  }

  cuts(word: string): number[] {
    return this.cutsAfterMerging(word);
  }

  /** BPE-dropout (Provilkov, Emelianenko and Voita 2020): at each step, each merge is passed over with that chance. */
  cutsWithDropout(word: string, dropout: number, random: Random): number[] {
    return this.cutsAfterMerging(word, () => random() < dropout);
  }

  private cutsAfterMerging(word: string, isDropped?: () => boolean): number[] {
    const length = this.alphabet.spell(word);
    const { symbols, offsets } = this.alphabet;
    const cuts: number[] = [];
    for (let start = 0; start < length; start += WINDOW) {
      const width = Math.min(WINDOW, length - start);
      this.mergeWindow(symbols, start, width, isDropped);
      for (let at = 0; at < width; at = this.nexts[at]) if (start + at > 0) cuts.push(offsets[start + at]);
    }
    return cuts;
  }

  private mergeWindow(pieces: Int32Array, start: number, width: number, isDropped?: () => boolean): void {
    const { previous, nexts, candidates } = this;
    const last = width - 1;
    for (let at = 0; at < width; at++) {
      previous[at] = at - 1;
      nexts[at] = at + 1;
      candidates[at] = at < last ? this.candidate(at, pieces[start + at], pieces[start + at + 1]) : NO_MERGE;
    }
    for (;;) {
      const chosen = isDropped ? leastKept(candidates, last, isDropped) : least(candidates, last);
      if (chosen === NO_MERGE) return;
      const merged = chosen >> PLACE_BITS;
      const place = chosen & (WINDOW - 1);
      const before = previous[place];
      const after = nexts[nexts[place]];
      candidates[nexts[place]] = NO_MERGE;
      pieces[start + place] = merged;
      nexts[place] = after;
      previous[after] = place;
      candidates[place] = after < width ? this.candidate(place, merged, pieces[start + after]) : NO_MERGE;
      if (before >= 0) candidates[before] = this.candidate(before, pieces[start + before], merged);
    }
  }

  /** What two pieces would make and where, in one number, so that the least is the earliest merge, leftmost. */
  private candidate(place: number, left: number, right: number): number {
    const product = this.products.get(left, right);
    return product === 0 ? NO_MERGE : (product << PLACE_BITS) | place;
  }
}

/** Without branches, for the processor could not predict them. */
function least(candidates: Int32Array, length: number): number {
  let lowest = NO_MERGE;
  for (let at = 0; at < length; at++) {
    const difference = (candidates[at] - lowest) | 0;
    lowest = (lowest + (difference & (difference >> 31))) | 0;
  }
  return lowest;
}

function leastKept(candidates: Int32Array, length: number, isDropped: () => boolean): number {
  let lowest = NO_MERGE;
  for (let at = 0; at < length; at++) if (candidates[at] < lowest && !isDropped()) lowest = candidates[at];
  return lowest;
}
