import { withRoom } from "../core/arrays.ts";
import { Vocabulary } from "../core/vocabulary.ts";
import { APOSTROPHE, ATTACHED, classAt, DIGIT, endOfCharacter, LETTER } from "../text/characters.ts";

/** The symbol that is part of no longer piece: an unseen character, a loose apostrophe, or the gap between two runs. */
export const APART = 0;
const PUNCTUATION = -1;

/** Letters, digits and the rest never share a piece. An apostrophe that is not APART stands between letters. */
const kindOf = (character: string): number => {
  const found = classAt(character, 0);
  return found & (LETTER | APOSTROPHE) ? LETTER : found === DIGIT ? DIGIT : PUNCTUATION;
};

/** Numbers characters from 1, and spells words in those numbers, which are called symbols. */
export class Alphabet {
  /** By symbol. */
  readonly characters = [""];
  readonly kinds = [0];
  /** The word last spelled, with APART after it, and the UTF-16 offset at which each of its characters begins. */
  symbols = new Int32Array(512);
  offsets = new Int32Array(512);
  private readonly byText = new Map<string, number>();
  /** The characters that are one UTF-16 unit and mean the same whatever stands beside them. */
  private readonly byUnit = new Int32Array(2 ** 16);

  constructor(characters: Iterable<string> = []) {
    for (const character of characters) this.add(character);
  }

  static fromBytes(bytes: Uint8Array): Alphabet {
    return new Alphabet(Vocabulary.fromBytes(bytes).words());
  }

  get size(): number {
    return this.characters.length - 1;
  }

  toBytes(): Uint8Array {
    return new Vocabulary(this.characters.slice(1)).toBytes();
  }

  /** Fills `symbols` and `offsets`, and gives the number of characters. With `learn`, new ones join the alphabet. */
  spell(word: string, learn = false): number {
    const { length } = word;
    if (length >= this.symbols.length) {
      this.symbols = withRoom(this.symbols, length + 1);
      this.offsets = withRoom(this.offsets, length + 1);
    }
    const { symbols, offsets, byUnit } = this;
    for (let at = 0; at < length; at++) {
      const symbol = byUnit[word.charCodeAt(at)];
      if (symbol === APART) return this.spellCharacters(word, learn);
      symbols[at] = symbol;
      offsets[at] = at;
    }
    symbols[length] = APART;
    return length;
  }

  textOf(symbols: Iterable<number>): string {
    return Array.from(symbols, (symbol) => this.characters[symbol]).join("");
  }

  private spellCharacters(word: string, learn: boolean): number {
    let length = 0;
    for (let start = 0, previous = -1; start < word.length; length++) {
      const end = endOfCharacter(word, start);
      const character = word.slice(start, end);
      const symbol = this.byText.get(character) ?? (learn ? this.add(character) : APART);
      const isLoose =
        classAt(word, start) === APOSTROPHE && !(classAt(word, previous) & LETTER && classAt(word, end) & LETTER);
      this.symbols[length] = isLoose ? APART : symbol;
      this.offsets[length] = start;
      previous = start;
      start = end;
    }
    this.symbols[length] = APART;
    return length;
  }

  private add(character: string): number {
    const symbol = this.characters.push(character) - 1;
    this.kinds.push(kindOf(character));
    this.byText.set(character, symbol);
    const isSimple = character.length === 1 && !(classAt(character, 0) & (ATTACHED | APOSTROPHE));
    if (isSimple) this.byUnit[character.charCodeAt(0)] = symbol;
    return symbol;
  }
}
