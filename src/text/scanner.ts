import { withRoom } from "../core/arrays.ts";
import { Vocabulary } from "../core/vocabulary.ts";
import { CR, LF } from "./lines.ts";

/** The id that ends a line, in every stream of words, tokens or units. Its word is the empty string. */
export const LINE_END = 0;

const SPACE = 32;
const TAB = 9;

export const isAsciiSpace = (byte: number): boolean => byte <= SPACE && (byte === SPACE || (byte >= TAB && byte <= CR));

// Short words met lately are kept in a table of their own, as four integers of their bytes, and then the id.
// Finding one there takes no loop and one trip to memory.
const RECENT_BITS = 16;
const RECENT_WIDTH = 5;
const KEY_BYTES = 16;
/** For each length of word, the four masks that keep its bytes. */
const KEY_MASKS = new Int32Array(4 * KEY_BYTES).map(
  (_, at) => 256 ** Math.min(4, Math.max(0, (at >> 2) - 4 * (at & 3))) - 1,
);

/**
 * Turns UTF-8 into the ids of the words between ASCII white space, exactly as they are written. It makes no string
 * for a word it has met before, so everything slower can be done once for each distinct word.
 */
export class WordScanner {
  readonly vocabulary = new Vocabulary([""]);
  private ids = new Int32Array(0);
  private reported = 1;
  private readonly recent = new Int32Array(RECENT_WIDTH << RECENT_BITS);

  /** The ids in a block of whole lines, with LINE_END after each line. They are valid until the next call. */
  scan(block: Uint8Array): Int32Array {
    this.ids = withRoom(this.ids, block.length + 1);
    let count = scanInto(block, this.recent, this.vocabulary, this.ids);
    const last = block[block.length - 1];
    if (block.length > 0 && last !== LF && last !== CR) this.ids[count++] = LINE_END;
    return this.ids.subarray(0, count);
  }

  /** The words first met since the last call, in the order of their ids. */
  newWords(): string[] {
    const words = this.vocabulary.words(this.reported);
    this.reported = this.vocabulary.size;
    return words;
  }
}

/** Four bits, of which the lowest that is set marks the first of four bytes that is a space or a control character. */
const spacesIn = (bytes: number): number =>
  Math.imul(((bytes - 0x21212121) & ~bytes & 0x80808080) >>> 7, 0x10204080) >>> 28;

function scanInto(block: Uint8Array, recent: Int32Array, vocabulary: Vocabulary, ids: Int32Array): number {
  const view = new DataView(block.buffer, block.byteOffset, block.length);
  let count = 0;
  for (let start = 0, end = 0; start < block.length; start = end + 1) {
    end = start;
    let id = LINE_END;
    if (start + KEY_BYTES <= block.length) {
      let a = view.getInt32(start, true);
      let b = view.getInt32(start + 4, true);
      let c = view.getInt32(start + 8, true);
      let d = view.getInt32(start + 12, true);
      const spaces = spacesIn(a) | (spacesIn(b) << 4) | (spacesIn(c) << 8) | (spacesIn(d) << 12);
      const length = 31 - Math.clz32(spaces & (0 - spaces));
      if (length > 0 && isAsciiSpace(block[start + length])) {
        end = start + length;
        a &= KEY_MASKS[4 * length];
        b &= KEY_MASKS[4 * length + 1];
        c &= KEY_MASKS[4 * length + 2];
        d &= KEY_MASKS[4 * length + 3];
        const hash = Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b) + Math.imul(c ^ d, 0xc2b2ae35);
        const slot = (hash >>> (32 - RECENT_BITS)) * RECENT_WIDTH;
        if ((recent[slot] ^ a) | (recent[slot + 1] ^ b) | (recent[slot + 2] ^ c) | (recent[slot + 3] ^ d)) {
          recent[slot] = a;
          recent[slot + 1] = b;
          recent[slot + 2] = c;
          recent[slot + 3] = d;
          recent[slot + 4] = vocabulary.addBytes(block, start, end);
        }
        id = recent[slot + 4];
      }
    }
    if (id === LINE_END) {
      while (end < block.length && !isAsciiSpace(block[end])) end++;
      if (end > start) id = vocabulary.addBytes(block, start, end);
    }
    if (id !== LINE_END) ids[count++] = id;
    const space = end < block.length ? block[end] : SPACE;
    if (space === CR || (space === LF && (end === 0 || block[end - 1] !== CR))) ids[count++] = LINE_END;
  }
  return count;
}

/** Where each line of a corpus begins, and last where the text ends. */
export function lineStartsOf(ids: Int32Array): Int32Array {
  const starts = [0];
  for (let at = 0; at < ids.length; at++) if (ids[at] === LINE_END) starts.push(at + 1);
  return Int32Array.from(starts);
}
