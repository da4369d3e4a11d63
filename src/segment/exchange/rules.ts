// SentencePiece's compiled normalisation rules. Their layout is the size of a trie in bytes, the trie, and then the
// replacements, each ended by NUL. The trie is a Darts-clone double array over UTF-8, of 32-bit units.
import { IzwiError } from "../../core/errors.ts";

const UNIT_BYTES = 4;
const LABEL = 0x800000ff | 0;
const HAS_VALUE = 0x100;
const VALUE = 0x7fffffff;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

const offsetOf = (unit: number): number => (unit >>> 10) << ((unit & 0x200) >>> 6);

export class Rules {
  private readonly units: Int32Array;
  private readonly replacements: Uint8Array;
  private readonly character = new Uint8Array(4);

  constructor(compiled: Uint8Array) {
    const { buffer } = Uint8Array.from(compiled);
    const trieBytes = compiled.length < UNIT_BYTES ? 0 : new Uint32Array(buffer, 0, 1)[0];
    if (trieBytes === 0 || trieBytes % UNIT_BYTES !== 0 || UNIT_BYTES + trieBytes >= compiled.length) {
      throw new IzwiError("its normalisation rules are damaged; copy the file again");
    }
    this.units = new Int32Array(buffer, UNIT_BYTES, trieBytes / UNIT_BYTES);
    this.replacements = new Uint8Array(buffer, UNIT_BYTES + trieBytes);
  }

  /** Where the longest rule that fits at `start` ends, and what it writes. */
  longestAt(text: string, start: number): { end: number; replacement: string } | undefined {
    const { units, character, replacements } = this;
    let found: { end: number; replacement: string } | undefined;
    let node = offsetOf(units[0]);
    let end = start;
    for (const point of text.slice(start)) {
      let unit = 0;
      for (let at = 0, { written } = encoder.encodeInto(point, character); at < written; at++) {
        node ^= character[at];
        unit = units[node];
        if ((unit & LABEL) !== character[at]) return found;
        node ^= offsetOf(unit);
      }
      end += point.length;
      if (!(unit & HAS_VALUE)) continue;
      const first = units[node] & VALUE;
      found = { end, replacement: decoder.decode(replacements.subarray(first, replacements.indexOf(0, first))) };
    }
    return found;
  }
}
