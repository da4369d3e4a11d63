// Read-only integer arrays that take only the bits they need, and are used straight from a model file's bytes.

/** A field is read by one unaligned 32-bit load, which holds at least 25 bits of it. Wider ones take whole words. */
const widthOf = (largest: number): number => (largest >>> 25 === 0 ? 32 - Math.clz32(largest) : 32);
const maskOf = (width: number): number => ~(-1 << width) | (0 - (width >> 5));
const fieldAt = (view: DataView, bit: number, mask: number) => (view.getInt32(bit >>> 3, true) >> (bit & 7)) & mask;
const viewOf = (words: Int32Array) => new DataView(words.buffer, words.byteOffset, words.byteLength);

/** Bit positions must fit in 32 bits. */
export const MAX_PACKED_LENGTH = 2 ** 27 - 1;

/** Writes `values[0..count)`, `width` bits each, from the word at `at` on. */
function writeFields(values: Int32Array, count: number, width: number, words: Int32Array, at: number): void {
  let next = at;
  let word = 0;
  let filled = 0;
  for (let index = 0; index < count; index++) {
    const value = values[index];
    word |= value << filled;
    filled += width;
    if (filled >= 32) {
      words[next++] = word;
      filled -= 32;
      word = filled === 0 ? 0 : value >>> (width - filled);
    }
  }
  words[next] = word;
}

/** Integers of one width. The first word holds the width, and a spare last word keeps every load in bounds. */
export class PackedIntegers {
  readonly words: Int32Array;
  private readonly view: DataView;
  private readonly width: number;
  private readonly mask: number;

  constructor(words: Int32Array) {
    this.words = words;
    this.view = viewOf(words.subarray(1));
    this.width = words[0];
    this.mask = maskOf(this.width);
  }

  /** Packs values from 0 to `largest`. */
  static of(values: Int32Array, largest: number): PackedIntegers {
    const width = widthOf(largest);
    const words = new Int32Array(2 + Math.ceil((values.length * width) / 32));
    words[0] = width;
    writeFields(values, values.length, width, words, 1);
    return new PackedIntegers(words);
  }

  get(index: number): number {
    return fieldAt(this.view, Math.imul(index, this.width), this.mask);
  }

  /**
   * Many binary searches. For each of `count` queries, looks for `targets[query]` among the `sizes[query]` ascending
   * values from `found[query]` on, and leaves there its index, or -1. The arrays need room for a whole last pair.
   */
  search(found: Int32Array, sizes: Int32Array, targets: Int32Array, count: number): void {
    const { view, width, mask } = this;
    if (count % 2 === 1) found[count] = sizes[count] = 0;
    // Each step waits for the one before, so two searches together take little longer than one. Arithmetic stands in
    // for the branches that the processor would guess wrong.
    for (let a = 0, b = 1; a < count; a += 2, b += 2) {
      let lowA = found[a];
      let lowB = found[b];
      const limitA = targets[a] + 1;
      const limitB = targets[b] + 1;
      for (let sizeA = sizes[a], sizeB = sizes[b]; (sizeA | sizeB) > 1; ) {
        const halfA = sizeA >> 1;
        const halfB = sizeB >> 1;
        lowA = (lowA + (halfA & ((fieldAt(view, Math.imul(lowA + halfA, width), mask) - limitA) >> 31))) | 0;
        lowB = (lowB + (halfB & ((fieldAt(view, Math.imul(lowB + halfB, width), mask) - limitB) >> 31))) | 0;
        sizeA = (sizeA - halfA) | 0;
        sizeB = (sizeB - halfB) | 0;
      }
      found[a] = lowA;
      found[b] = lowB;
    }
    for (let query = 0; query < count; query++) {
      const differs = fieldAt(view, Math.imul(found[query], width), mask) ^ targets[query];
      found[query] |= ((0 - differs) | (sizes[query] - 1)) >> 31;
    }
  }
}

const BLOCK_BITS = 5;
const BLOCK = 1 << BLOCK_BITS;

/**
 * Ascending integers, in about five bits each. Each block of 32 is a straight line from its first value to the next
 * block's, plus what each value differs by, zigzag-coded at the block's own width. `blocks` holds pairs: a block's
 * first value, and its first word. 32 fields fill whole words, so a block's length in words is also its width.
 */
export class PackedOffsets {
  readonly blocks: Int32Array;
  readonly words: Int32Array;
  private readonly view: DataView;

  constructor(blocks: Int32Array, words: Int32Array) {
    this.blocks = blocks;
    this.words = words;
    this.view = viewOf(words);
  }

  static of(values: Int32Array): PackedOffsets {
    const blockCount = Math.ceil(values.length / BLOCK);
    const blocks = new Int32Array(2 * blockCount + 2);
    const words = new Int32Array(BLOCK * blockCount + 1);
    const differences = new Int32Array(BLOCK);
    blocks[0] = values[0];
    for (let block = 0; block < blockCount; block++) {
      const next = values[Math.min((block + 1) * BLOCK, values.length - 1)];
      const width = widthOf(differFromLine(values, block * BLOCK, next, differences));
      writeFields(differences, BLOCK, width, words, blocks[2 * block + 1]);
      blocks[2 * block + 2] = next;
      blocks[2 * block + 3] = blocks[2 * block + 1] + width;
    }
    return new PackedOffsets(blocks, words.slice(0, blocks[2 * blockCount + 1] + 1));
  }

  get(index: number): number {
    return offsetAt(this.blocks, this.view, index);
  }

  /** For each of `count` indices: its value, and how far the next value is from it. */
  ranges(indices: Int32Array, count: number, starts: Int32Array, sizes: Int32Array): void {
    const { blocks, view } = this;
    for (let at = 0, index = -1, start = 0, size = 0; at < count; at++) {
      if (indices[at] !== index) {
        index = indices[at];
        start = offsetAt(blocks, view, index);
        size = offsetAt(blocks, view, (index + 1) | 0) - start;
      }
      starts[at] = start;
      sizes[at] = size;
    }
  }
}

function offsetAt(blocks: Int32Array, view: DataView, index: number): number {
  const pair = (index >> BLOCK_BITS) << 1;
  const step = index & (BLOCK - 1);
  const word = blocks[pair + 1];
  const width = (blocks[pair + 3] - word) | 0;
  const field = fieldAt(view, (word << 5) + Math.imul(step, width), maskOf(width));
  return (onLine(blocks[pair], blocks[pair + 2], step) + ((field >>> 1) ^ (0 - (field & 1)))) | 0;
}

const onLine = (first: number, next: number, step: number) => first + (Math.imul(next - first, step) >> BLOCK_BITS);

/** Fills `differences` for the block at `start`, and gives the union of their bits. */
function differFromLine(values: Int32Array, start: number, next: number, differences: Int32Array): number {
  let union = 0;
  for (let step = 0; step < BLOCK; step++) {
    const difference = start + step < values.length ? values[start + step] - onLine(values[start], next, step) : 0;
    differences[step] = (difference << 1) ^ (difference >> 31);
    union |= differences[step];
  }
  return union;
}
