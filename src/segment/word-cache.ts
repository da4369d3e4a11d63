import { withRoom } from "../core/arrays.ts";
import { isAsciiSpace, LINE_END, WordScanner } from "../text/scanner.ts";
import { type Cutter, cutsInText } from "./as-written.ts";
import type { Separator } from "./separator.ts";

/** Words are copied in whole steps of so many bytes, so buffers have that many to spare. */
const STEP = 16;
const MAX_WORDS = 2 ** 20;
const MAX_BYTES = 2 ** 26;

const encoder = new TextEncoder();
const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer);

/** Segments each distinct word once, and from then on only copies its bytes. */
export class WordCache {
  private readonly cutter: Cutter;
  private readonly separator: Separator;
  private readonly separatorBytes: Uint8Array;
  private readonly scanner = new WordScanner();
  /** The segmented words, one after another. */
  private pool = new Uint8Array(2 ** 16);
  /** Two numbers for each word: where it begins in the pool, and its length in the input. */
  private entries = new Int32Array(2 ** 12);
  private size = LINE_END + 1;
  private output = new Uint8Array(0);

  constructor(cutter: Cutter, separator: Separator) {
    this.cutter = cutter;
    this.separator = separator;
    this.separatorBytes = encoder.encode(separator.text);
  }

  get isFull(): boolean {
    return this.size > MAX_WORDS || this.entries[2 * this.size] > MAX_BYTES;
  }

  /** Whole lines, segmented. They must not hold the separator's first character. */
  segment(lines: Uint8Array): Uint8Array {
    const ids = this.scanner.scan(lines);
    this.addAll(this.scanner.newWords());
    this.output = withRoom(this.output, lines.length + growthOf(ids, this.entries) + STEP);
    return this.output.slice(0, copyWords(lines, ids, this.entries, viewOf(this.pool), viewOf(this.output)));
  }

  private addAll(words: string[]): void {
    this.entries = withRoom(this.entries, 2 * (this.size + words.length) + 1);
    for (let index = 0; index < words.length; index++) this.add(words[index]);
  }

  private add(word: string): void {
    const { entries } = this;
    const entry = 2 * this.size++;
    const start = entries[entry];
    this.pool = withRoom(this.pool, start + word.length * (3 + this.separatorBytes.length) + STEP);
    if (isAscii(word)) {
      entries[entry + 1] = word.length;
      entries[entry + 2] = writeAscii(word, this.cutter.cuts(word), this.separatorBytes, this.pool, start);
    } else {
      const cuts = cutsInText(this.cutter, word);
      const { written } = encoder.encodeInto(this.separator.insert(word, cuts), this.pool.subarray(start));
      entries[entry + 1] = written - cuts.length * this.separatorBytes.length;
      entries[entry + 2] = start + written;
    }
  }
}

function isAscii(word: string): boolean {
  for (let at = 0; at < word.length; at++) if (word.charCodeAt(at) >= 0x80) return false;
  return true;
}

function writeAscii(word: string, cuts: number[], separator: Uint8Array, pool: Uint8Array, start: number): number {
  let written = start;
  let at = 0;
  for (let piece = 0; piece < cuts.length; piece++) {
    for (const cut = cuts[piece]; at < cut; at++) pool[written++] = word.charCodeAt(at);
    for (let byte = 0; byte < separator.length; byte++) pool[written++] = separator[byte];
  }
  for (; at < word.length; at++) pool[written++] = word.charCodeAt(at);
  return written;
}

/** How many bytes the separators add. */
function growthOf(ids: Int32Array, entries: Int32Array): number {
  let growth = 0;
  for (let index = 0; index < ids.length; index++) {
    const entry = 2 * ids[index];
    growth += entries[entry + 2] - entries[entry] - entries[entry + 1];
  }
  return growth;
}

/** Writes the white space of `lines` as it is, and each word as the pool has it. Gives the length written. */
function copyWords(lines: Uint8Array, ids: Int32Array, entries: Int32Array, pool: DataView, output: DataView): number {
  let read = 0;
  let written = 0;
  for (let index = 0; index < ids.length; index++) {
    while (read < lines.length && isAsciiSpace(lines[read])) output.setUint8(written++, lines[read++]);
    const entry = 2 * ids[index];
    const start = entries[entry];
    const length = entries[entry + 2] - start;
    for (let at = 0; at < length; at += STEP) {
      output.setInt32(written + at, pool.getInt32(start + at, true), true);
      output.setInt32(written + at + 4, pool.getInt32(start + at + 4, true), true);
      output.setInt32(written + at + 8, pool.getInt32(start + at + 8, true), true);
      output.setInt32(written + at + 12, pool.getInt32(start + at + 12, true), true);
    }
    written += length;
    read += entries[entry + 1];
  }
  return written;
}
