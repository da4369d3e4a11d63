import { arrayOf, type Stored } from "../../core/model.ts";
import { scramble } from "../../core/random.ts";
import { hashBytes } from "../../core/vocabulary.ts";
import { FEATURE, ORIENTATIONS } from "../features.ts";
import { type Atoms, endOfPhrase, wordsIn } from "../units/atoms.ts";
import { TOKEN_START } from "../units/source.ts";

/**
 * A pair is a row of bytes: the features that the table stores, the costs of its orientations before and after, the
 * language model's cost of its target phrase alone, and that phrase's length.
 */
export const STORED_FEATURES = FEATURE.phrases;
export const ORIENTATION_COSTS = STORED_FEATURES;
export const COST_ALONE = ORIENTATION_COSTS + 2 * ORIENTATIONS;
export const TARGET_LENGTH = COST_ALONE + 1;
export const ROW = TARGET_LENGTH + 1;

/** What 1 in each byte of a row is worth. */
export const STEPS = new Float64Array(ROW).fill(1 / 16);
STEPS[FEATURE.lexicalDirect] = STEPS[FEATURE.lexicalInverse] = STEPS[COST_ALONE] = 1 / 3;
STEPS[FEATURE.rarePair] = STEPS[FEATURE.rareSource] = STEPS[FEATURE.disputed] = 1 / 128;
STEPS[TARGET_LENGTH] = 1;

/** Phrases are stretches of the training text, which is stored once. */
export interface PhraseArrays {
  sourceText: Uint8Array;
  /** A bit for each byte of it: whether an atom begins there. */
  sourceCuts: Uint8Array;
  targetText: Int32Array;
  /** For each target position: which token of its line's source it is linked to, modulo 255; or 255. */
  anchors: Uint8Array;
  /** Open addressing by the hash of a source phrase's letters. A slot has a few bits of that, over its number plus 1. */
  slots: Int32Array;
  sourceStarts: Int32Array;
  sourceLengths: Uint8Array;
  /** The pairs of source phrase s are those from firstPairs[s] up to the next. */
  firstPairs: Int32Array;
  targetStarts: Int32Array;
  rows: Uint8Array;
}

export const NO_ANCHOR = 255;

/** A source phrase's length is stored in a byte. */
const MOST_BYTES = 255;
/** A phrase that touches more tokens begins and ends with whole ones. It would seldom be met again otherwise. */
const MOST_WORDS_WITH_CUT_EDGES = 2;

/** Whether a table could have some atoms as a source phrase. */
export const mayBePhrase = (atoms: Atoms, start: number, end: number): boolean =>
  (wordsIn(atoms, start, end) <= MOST_WORDS_WITH_CUT_EDGES ||
    (atoms.flags[start] & atoms.flags[end] & TOKEN_START) !== 0) &&
  endOfPhrase(atoms, end) - atoms.offsets[start] <= MOST_BYTES;

const NUMBER_MASK = 2 ** 27 - 1;
const SLOTS_PER_PHRASE = 1.4;
const slotOf = (hash: number, slots: Int32Array): number => (scramble(hash) >>> 1) % slots.length;

export class PhraseTable {
  readonly arrays: PhraseArrays;

  private constructor(arrays: PhraseArrays) {
    this.arrays = arrays;
  }

  static of({ bytes, offsets }: Atoms, pairs: Omit<PhraseArrays, "sourceText" | "sourceCuts" | "slots">): PhraseTable {
    const sourceCuts = new Uint8Array(1 + (bytes.length >> 3));
    for (const byte of offsets) sourceCuts[byte >> 3] |= 1 << (byte & 7);
    const { sourceStarts, sourceLengths } = pairs;
    const slots = new Int32Array(1 + Math.ceil(SLOTS_PER_PHRASE * sourceStarts.length));
    for (let phrase = 0; phrase < sourceStarts.length; phrase++) {
      const hash = hashBytes(bytes, sourceStarts[phrase], sourceStarts[phrase] + sourceLengths[phrase]);
      let slot = slotOf(hash, slots);
      while (slots[slot] !== 0) slot = slot + 1 === slots.length ? 0 : slot + 1;
      slots[slot] = (hash & ~NUMBER_MASK) | (phrase + 1);
    }
    return new PhraseTable({ sourceText: bytes, sourceCuts, slots, ...pairs });
  }

  static load(stored: Stored): PhraseTable {
    const bytes = (name: keyof PhraseArrays) => arrayOf(stored, name, Uint8Array);
    const integers = (name: keyof PhraseArrays) => arrayOf(stored, name, Int32Array);
    return new PhraseTable({
      sourceText: bytes("sourceText"),
      sourceCuts: bytes("sourceCuts"),
      slots: integers("slots"),
      targetText: integers("targetText"),
      anchors: bytes("anchors"),
      sourceStarts: integers("sourceStarts"),
      sourceLengths: bytes("sourceLengths"),
      firstPairs: integers("firstPairs"),
      targetStarts: integers("targetStarts"),
      rows: bytes("rows"),
    });
  }

  get pairCount(): number {
    return this.arrays.targetStarts.length;
  }

  store(): Stored {
    return { kind: "phrases", settings: { pairs: this.pairCount }, arrays: { ...this.arrays } };
  }

  /** The source phrase with some letters, whose `hashBytes` is given, or -1. */
  find(bytes: Uint8Array, start: number, length: number, hash: number): number {
    const { slots, sourceLengths, sourceStarts, sourceText } = this.arrays;
    for (let slot = slotOf(hash, slots); slots[slot] !== 0; slot = slot + 1 === slots.length ? 0 : slot + 1) {
      const phrase = (slots[slot] & NUMBER_MASK) - 1;
      if ((slots[slot] ^ hash) & ~NUMBER_MASK || sourceLengths[phrase] !== length) continue;
      let same = 0;
      while (same < length && sourceText[sourceStarts[phrase] + same] === bytes[start + same]) same++;
      if (same === length) return phrase;
    }
    return -1;
  }

  isCut(byte: number): boolean {
    return (this.arrays.sourceCuts[byte >> 3] & (1 << (byte & 7))) !== 0;
  }

  targetOf(pair: number): Int32Array {
    const { targetText, targetStarts, rows } = this.arrays;
    return targetText.subarray(targetStarts[pair], targetStarts[pair] + rows[ROW * pair + TARGET_LENGTH]);
  }

  /** For each unit of a pair's target phrase: its source token, counted from the first linked one; or NO_ANCHOR. */
  linksOf(pair: number): Uint8Array {
    const start = this.arrays.targetStarts[pair];
    const anchors = this.arrays.anchors.subarray(start, start + this.valueOf(pair, TARGET_LENGTH));
    const linked = anchors.filter((anchor) => anchor !== NO_ANCHOR);
    // The count may have come round to 0 inside the phrase.
    const high = linked.filter((anchor) => anchor > NO_ANCHOR / 2);
    const first = Math.min(...(Math.max(...linked) - Math.min(...linked) > NO_ANCHOR / 2 ? high : linked));
    return anchors.map((anchor) => (anchor === NO_ANCHOR ? anchor : (anchor - first + NO_ANCHOR) % NO_ANCHOR));
  }

  /** The value in one column of a pair's row. */
  valueOf(pair: number, column: number): number {
    return this.arrays.rows[ROW * pair + column] * STEPS[column];
  }
}
