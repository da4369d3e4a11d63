import { withRoom } from "./arrays.ts";

const NEWLINE = 10;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** FNV-1a. */
export const HASH_START = 0x811c9dc5 | 0;
export const hashStep = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193);

/** The hash of some bytes; or, given that of the bytes before them, of both. */
export function hashBytes(bytes: Uint8Array, start: number, end: number, before = HASH_START): number {
  let hash = before;
  for (let at = start; at < end; at++) hash = hashStep(hash, bytes[at]);
  return hash;
}

/**
 * Numbers distinct strings from 0, in the order they were added. No string may hold a newline.
 *
 * The strings lie in one UTF-8 pool, each followed by a newline, under an open-addressing table of (hash, id + 1)
 * pairs. So words can be looked up straight from a file's bytes, and there can be more of them than a `Map` holds.
 */
export class Vocabulary {
  size = 0;
  private pool = new Uint8Array(1024);
  private starts = new Int32Array(256);
  private slots = new Int32Array(512);
  private scratch = new Uint8Array(256);

  constructor(words: Iterable<string> = []) {
    for (const word of words) this.add(word);
  }

  static fromBytes(pool: Uint8Array): Vocabulary {
    const vocabulary = new Vocabulary();
    for (let start = 0, end = 0; end < pool.length; end++) {
      if (pool[end] !== NEWLINE) continue;
      vocabulary.addBytes(pool, start, end);
      start = end + 1;
    }
    return vocabulary;
  }

  /** The id of `word`, which is added if it is new. */
  add(word: string): number {
    const length = this.encode(word);
    return this.addBytes(this.scratch, 0, length);
  }

  addBytes(bytes: Uint8Array, start: number, end: number): number {
    return this.find(bytes, start, end, true);
  }

  /** The id of `word`, or -1. */
  idOf(word: string): number {
    const length = this.encode(word);
    return this.find(this.scratch, 0, length, false);
  }

  word(id: number): string {
    return decoder.decode(this.pool.subarray(this.starts[id], this.starts[id + 1] - 1));
  }

  /** The words from id `first` on. Much faster than asking for each. */
  words(first = 0): string[] {
    if (first >= this.size) return [];
    return decoder.decode(this.pool.subarray(this.starts[first], this.starts[this.size] - 1)).split("\n");
  }

  toBytes(): Uint8Array {
    return this.pool.subarray(0, this.starts[this.size]);
  }

  private encode(word: string): number {
    this.scratch = withRoom(this.scratch, 3 * word.length);
    const { scratch } = this;
    for (let at = 0; at < word.length; at++) {
      const code = word.charCodeAt(at);
      // A call to the encoder costs more than copying a short ASCII word.
      if (code >= 0x80) return encoder.encodeInto(word, scratch).written;
      scratch[at] = code;
    }
    return word.length;
  }

  // One long method on purpose: V8 would compile a short one again inside each caller, which slows every command.
  private find(bytes: Uint8Array, start: number, end: number, addsNew: boolean): number {
    let hash = HASH_START;
    for (let at = start; at < end; at++) hash = hashStep(hash, bytes[at]);

    const { slots } = this;
    const mask = slots.length - 2;
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] !== hash) continue;
      const { pool } = this;
      const known = slots[slot + 1] - 1;
      let stored = this.starts[known];
      let at = start;
      while (at < end && pool[stored] === bytes[at]) {
        stored++;
        at++;
      }
      if (at === end && pool[stored] === NEWLINE) return known;
    }
    if (!addsNew) return -1;

    const id = this.size++;
    let written = this.starts[id];
    if (written + end - start >= this.pool.length) this.pool = withRoom(this.pool, written + end - start + 1);
    if (this.size === this.starts.length) this.starts = withRoom(this.starts, this.size + 1);
    const { pool } = this;
    for (let at = start; at < end; at++) pool[written++] = bytes[at];
    pool[written] = NEWLINE;
    this.starts[this.size] = written + 1;
    slots[slot] = hash;
    slots[slot + 1] = this.size;
    if (4 * this.size > slots.length) this.grow();
    return id;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const hash = old[from];
      let slot = (hash ^ (hash >>> 15)) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = hash;
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}
