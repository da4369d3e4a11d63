import { Alphabet, APART } from "../alphabet.ts";

/** Sounds, as affixes care about them. EDGE is what lies before and after a word. */
export const EDGE = 0;
export const VOWEL = 1;
export const GLIDE = 2;
export const NASAL = 3;
export const OTHER_CONSONANT = 4;
const SOUNDS = 5;

export const NASALS = "mn";
/** An apostrophe, like a glide, belongs with the consonant before it. */
export const GLIDES = "wy'";

/** Letters past this many in the alphabet are one context, so that a large script needs no large table. */
const CONTEXTS = 64;
/** Keeps the probability of the longest run of letters within the range of a double. */
const LEAST_PROBABILITY = 1e-3;

/** The bit that stands for a place between two sounds. */
export const between = (before: number, after: number): number => 1 << (SOUNDS * before + after);

/** The places between any sound of `before` and any of `after`, as bits. */
export function placesBetween(before: readonly number[], after: readonly number[]): number {
  let places = 0;
  for (const left of before) for (const right of after) places |= between(left, right);
  return places;
}

const cellOf = (before: number, symbol: number): number => CONTEXTS * symbol + Math.min(before, CONTEXTS - 1);

/** A language's letters: how each sounds, and how likely it is after another in a stem that has not been seen. */
export class Letters {
  readonly alphabet: Alphabet;
  /** By symbol. */
  readonly sounds: Uint8Array;
  readonly bigrams: Float32Array;

  constructor(alphabet: Alphabet, sounds: Uint8Array, bigrams: Float32Array) {
    this.alphabet = alphabet;
    this.sounds = sounds;
    this.bigrams = bigrams;
  }

  /** The letters of some words. Until stems are known, what follows each word's second vowel stands in for one. */
  static of(words: readonly string[], isVowel: (letter: string) => boolean): Letters {
    const alphabet = new Alphabet();
    for (const word of words) alphabet.spell(word, true);
    const sounds = Uint8Array.from(alphabet.characters, (letter, symbol) => {
      if (symbol === APART) return OTHER_CONSONANT;
      if (isVowel(letter)) return VOWEL;
      return GLIDES.includes(letter) ? GLIDE : NASALS.includes(letter) ? NASAL : OTHER_CONSONANT;
    });
    const letters = new Letters(alphabet, sounds, new Float32Array(CONTEXTS * sounds.length));
    const front = new RegExp(`^(.*?[${letters.vowels}]){2}`, "u");
    letters.fitBigrams(words.map((word) => word.replace(front, "")));
    return letters;
  }

  /** Those that have no mark attached, so that each is one character of the string. */
  get vowels(): string {
    const { characters } = this.alphabet;
    return characters.filter((letter, symbol) => this.sounds[symbol] === VOWEL && letter.length === 1).join("");
  }

  soundsOf(text: string): number[] {
    const length = this.alphabet.spell(text);
    return Array.from(this.alphabet.symbols.subarray(0, length), (symbol) => this.sounds[symbol]);
  }

  /** The probability of a letter after another, or after APART if it is a stem's first. */
  probability(before: number, symbol: number): number {
    return this.bigrams[cellOf(before, symbol)];
  }

  /** Learns the probabilities afresh. */
  fitBigrams(stems: Iterable<string>): void {
    const { alphabet, bigrams } = this;
    const totals = new Float64Array(CONTEXTS).fill(1);
    bigrams.fill(0);
    for (const stem of stems) {
      const length = alphabet.spell(stem);
      for (let at = 0; at < length; at++) {
        const cell = cellOf(at === 0 ? APART : alphabet.symbols[at - 1], alphabet.symbols[at]);
        bigrams[cell]++;
        totals[cell % CONTEXTS]++;
      }
    }
    bigrams.set(bigrams.map((count, cell) => Math.max(LEAST_PROBABILITY, count / totals[cell % CONTEXTS])));
  }
}
