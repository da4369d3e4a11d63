import { END } from "./automaton.ts";

/** In UTF-16 units. Nothing longer is a word, or is searched. */
export const LONGEST_WORD = 64;
/** The symbol of every letter that has none of its own. */
export const OTHER_LETTER = 1;
export const FIRST_LETTER = 2;
const MOST_LETTERS = 253;

/** Numbers a language's letters, so that each fits in a byte. */
export class Letters {
  /** In the order of their symbols. */
  readonly text: string;
  private readonly byUnit = new Uint8Array(2 ** 16).fill(OTHER_LETTER);

  constructor(text: string) {
    this.text = text;
    for (let at = 0; at < text.length; at++) this.byUnit[text.charCodeAt(at)] = FIRST_LETTER + at;
  }

  /** The commonest letters come first, so that a search among sorted arcs ends soon. */
  static of(words: readonly string[]): Letters {
    const counts = new Int32Array(2 ** 16);
    for (const word of words) for (let at = 0; at < word.length; at++) counts[word.charCodeAt(at)]++;
    // Half of a surrogate pair is no letter to insert or remove.
    const units = [...counts.fill(0, 0xd800, 0xe000).keys()].filter((unit) => counts[unit] > 0);
    return new Letters(String.fromCharCode(...units.sort((a, b) => counts[b] - counts[a]).slice(0, MOST_LETTERS)));
  }

  get symbolCount(): number {
    return FIRST_LETTER + this.text.length;
  }

  /** The letter of a symbol; empty for END and OTHER_LETTER. */
  letter(symbol: number): string {
    return this.text.charAt(symbol - FIRST_LETTER);
  }

  symbolAt(text: string, at: number): number {
    return this.byUnit[text.charCodeAt(at)];
  }

  /** Writes a word's symbols and END from `offset` on. Gives whether every letter has its own. */
  spell(word: string, into: Uint8Array | Int32Array, offset = 0): boolean {
    let isKnown = true;
    for (let at = 0; at < word.length; at++) {
      into[offset + at] = this.symbolAt(word, at);
      isKnown &&= into[offset + at] !== OTHER_LETTER;
    }
    into[offset + word.length] = END;
    return isKnown;
  }
}
