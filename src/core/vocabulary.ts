import { withRoom } from "./arrays.ts";

const NEWLINE = 10;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** FNV-1a. */
export const HASH_START = 0x811c9dc5 | 0;
export const hashStep = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193);

function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = HASH_START;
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
    const hash = hashOf(bytes, start, end);
    const slot = this.findSlot(bytes, start, end, hash);
    const id = this.slots[slot + 1] - 1;
    return id >= 0 ? id : this.insert(slot, bytes, start, end, hash);
  }

  /** The id of `word`, or -1. */
  idOf(word: string): number {
    const length = this.encode(word);
    return this.slots[this.findSlot(this.scratch, 0, length, hashOf(this.scratch, 0, length)) + 1] - 1;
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

  private findSlot(bytes: Uint8Array, start: number, end: number, hash: number): number {
    const { slots, starts, pool } = this;
    const mask = slots.length - 2;
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 2) & mask) {
      const id = slots[slot + 1] - 1;
      if (id < 0) return slot;
      if (slots[slot] !== hash) continue;
      let stored = starts[id];
      let at = start;
      while (at < end && pool[stored] === bytes[at]) {
        stored++;
        at++;
      }
      if (at === end && pool[stored] === NEWLINE) return slot;
    }
  }

  private insert(slot: number, bytes: Uint8Array, start: number, end: number, hash: number): number {
    const id = this.size++;
    let stored = this.starts[id];
    if (stored + end - start >= this.pool.length) this.pool = withRoom(this.pool, stored + end - start + 1);
    if (this.size === this.starts.length) this.starts = withRoom(this.starts, this.size + 1);
    const { pool } = this;
    for (let at = start; at < end; at++) pool[stored++] = bytes[at];
    pool[stored] = NEWLINE;
    this.starts[this.size] = stored + 1;
    this.slots[slot] = hash;
    this.slots[slot + 1] = this.size;
    if (4 * this.size > this.slots.length) this.grow();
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
