import { withRoom } from "../core/arrays.ts";
import { HASH_START, hashStep, Vocabulary } from "../core/vocabulary.ts";
import { CR, LF } from "./lines.ts";

/** The id that ends a line, in every stream of words, tokens or units. Its word is the empty string. */
export const LINE_END = 0;

const SPACE = 32;
const TAB = 9;

export const isAsciiSpace = (byte: number): boolean => byte <= SPACE && (byte === SPACE || (byte >= TAB && byte <= CR));

/**
 * Turns UTF-8 into the ids of the words between ASCII white space, exactly as they are written. It makes no string
 * for a word it has met before, so everything slower can be done once for each distinct word.
 */
export class WordScanner {
  readonly vocabulary = new Vocabulary([""]);
  private ids = new Int32Array(0);
  private reported = 1;

  /** The ids in a block of whole lines, with LINE_END after each line. They are valid until the next call. */
  scan(block: Uint8Array): Int32Array {
    this.ids = withRoom(this.ids, block.length + 1);
    let count = scanInto(block, this.vocabulary, this.ids);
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

function scanInto(block: Uint8Array, vocabulary: Vocabulary, ids: Int32Array): number {
  const { length } = block;
  let count = 0;
  let start = 0;
  let hash = HASH_START;
  for (let at = 0; at <= length; at++) {
    const byte = at < length ? block[at] : SPACE;
    if (!isAsciiSpace(byte)) {
      hash = hashStep(hash, byte);
      continue;
    }
    if (at > start) ids[count++] = vocabulary.addBytes(block, start, at, hash);
    if (byte === CR || (byte === LF && (at === 0 || block[at - 1] !== CR))) ids[count++] = LINE_END;
    start = at + 1;
    hash = HASH_START;
  }
  return count;
}
