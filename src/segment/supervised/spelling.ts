import { extendHash, HASH_BASE } from "../../core/rolling-hash.ts";
import { ATTACHED, classAt, splitsPair } from "../../text/characters.ts";
import { LONGEST_RUN } from "../letter-runs.ts";

/** So many spaces stand before and after the word, so that a window can reach past its ends. */
const MARGIN = 6;
const SPACE = 32;
const FIRST_ACCENT = 0x300;
const ROOM = 2 * LONGEST_RUN + 2 * MARGIN;

const POWERS = new Int32Array(ROOM + 1).fill(1);
for (let length = 1; length <= ROOM; length++) POWERS[length] = Math.imul(POWERS[length - 1], HASH_BASE);

export function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = extendHash(hash, text.charCodeAt(at));
  return hash;
}

/** The hash of two strings, one after the other. */
export const joinHashes = (first: number, second: number, secondLength: number): number =>
  (Math.imul(first, POWERS[secondLength]) + second) | 0;

/** A word, ready to give the hash of any stretch of itself in one step. */
export class Spelling {
  text = "";
  length = 0;
  private readonly running = new Int32Array(ROOM + 1);

  set(word: string): void {
    const { running } = this;
    const { length } = word;
    this.text = word;
    this.length = length;
    for (let at = 0; at < length + 2 * MARGIN; at++) {
      const inside = at >= MARGIN && at < length + MARGIN;
      running[at + 1] = extendHash(running[at], inside ? word.charCodeAt(at - MARGIN) : SPACE);
    }
  }

  /** False inside a surrogate pair, and before an accent. */
  isBetweenLetters(at: number): boolean {
    const { text } = this;
    return text.charCodeAt(at) < FIRST_ACCENT || !(splitsPair(text, at) || classAt(text, at) & ATTACHED);
  }

  hash(start: number, end: number): number {
    return (this.running[end + MARGIN] - Math.imul(this.running[start + MARGIN], POWERS[end - start])) | 0;
  }
}
