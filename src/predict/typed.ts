// The word at the cursor: what it says about the word that is meant, and how that word is then written.
import { LONGEST_WORD } from "../channel/letters.ts";
import { restoreCase, sentenceCase } from "../text/casing.ts";
import {
  APOSTROPHE,
  ATTACHED,
  classAt,
  DIGIT,
  endOfCharacter,
  HYPHEN,
  LETTER,
  LOWER,
  skip,
  UPPER,
} from "../text/characters.ts";
import type { Orthography } from "../text/orthography.ts";

const INSIDE_WORDS = APOSTROPHE | HYPHEN;
/** For a capital typed where the word has none, or the other way round. */
const WRONG_CASE_BITS = 5;
/** For a word without a first capital after a title. */
const NO_NAME_BITS = 10;

/** Where the word that ends a text begins; the text's end if there is none. Past LONGEST_WORD it stops looking. */
export function startOfTyped(text: string): number {
  let start = text.length;
  for (const limit = start - LONGEST_WORD - 1; start > limit; start--) {
    const before = classAt(text, start - 1);
    const joins = before & INSIDE_WORDS && classAt(text, start - 2) & (LETTER | DIGIT | ATTACHED);
    if (!(before & (LETTER | DIGIT | ATTACHED) || joins)) return skip(text, start, ~(LETTER | DIGIT));
  }
  return start;
}

/** What a word must begin with, and what it costs that it was typed as it was. */
export class Beginning {
  /** A look-up form. */
  readonly form: string;
  /** For the typos between it and what was typed. */
  readonly bits: number;
  /** For each of its first characters: the bits if a token has no capital there, and then if it has one. */
  private readonly caseBits: readonly number[];

  constructor(form: string, bits: number, caseBits: readonly number[]) {
    this.form = form;
    this.bits = bits;
    this.caseBits = caseBits;
  }

  /** The bits for the capitals of a piece of a token that starts at `start`. */
  caseCost(piece: string, start = 0): number {
    let bits = 0;
    for (let at = 0; at < piece.length && 2 * (start + at) < this.caseBits.length; at++) {
      bits += this.caseBits[2 * (start + at) + (classAt(piece, at) === UPPER ? 1 : 0)];
    }
    return bits;
  }
}

/** What the place of a word says about its capitals. */
export interface Casing {
  /** Whether the text model has the word with its first letter's case swapped, as it does after a full stop. */
  isFolded: boolean;
  /** A word after an abbreviation may be folded, but opens no sentence. */
  opensSentence: boolean;
  /** Whether the words before it were typed with caps lock on. */
  isCapsLocked: boolean;
  /** Whether it follows a title or an initial, as in uMnu. or J. */
  followsTitle: boolean;
}

/** The start of a word, as the user typed it. */
export class Typed {
  readonly text: string;
  readonly form: string;
  /** Each character with its marks, and where it stands in the form. */
  private readonly characters: { text: string; at: number; kind: number }[] = [];
  private readonly isAllCapitals: boolean;
  private readonly isCapsLocked: boolean;
  private readonly caseBits: number[];

  constructor(text: string, orthography: Orthography, { isFolded, opensSentence, isCapsLocked, followsTitle }: Casing) {
    this.text = text;
    let form = "";
    for (let start = 0, end = 0; start < text.length; start = end) {
      end = endOfCharacter(text, start);
      this.characters.push({ text: text.slice(start, end), at: form.length, kind: classAt(text, start) });
      form += orthography.lookupForm(text.slice(start, end));
    }
    this.form = form;
    const capitals = this.characters.filter(({ kind }) => kind === UPPER);
    const hasSmall = this.characters.some(({ kind }) => kind === LOWER);
    this.isAllCapitals = capitals.length > 1 && !hasSmall;
    this.isCapsLocked = isCapsLocked && !hasSmall;

    this.caseBits = new Array(2 * form.length).fill(0);
    if (text === "" && followsTitle) this.caseBits = isFolded ? [0, NO_NAME_BITS] : [NO_NAME_BITS, 0];
    const telling = this.isCapsLocked ? [] : this.isAllCapitals ? [capitals[1]] : this.characters;
    for (const { at, kind } of telling) {
      // Many people open a sentence without a capital, so either case counts as one.
      if (at === 0 && isFolded) this.caseBits[opensSentence || kind === UPPER ? 1 : 0] = WRONG_CASE_BITS;
      else if (kind & LETTER) this.caseBits[2 * at + (kind === UPPER ? 0 : 1)] = WRONG_CASE_BITS;
    }
  }

  /** The letters as they stand. */
  get exact(): Beginning {
    return new Beginning(this.form, 0, this.caseBits);
  }

  /** Other letters that may have been meant. Capitals count before and after the stretch that differs. */
  corrected(form: string, bits: number): Beginning {
    const shorter = Math.min(form.length, this.form.length);
    let [head, tail] = [0, 0];
    while (head < shorter && form[head] === this.form[head]) head++;
    while (head + tail < shorter && form.at(-1 - tail) === this.form.at(-1 - tail)) tail++;
    const end = this.form.length - tail;
    const changed = new Array(2 * (form.length - head - tail)).fill(0);
    const losesCapital = this.characters.some(({ at, kind }) => kind === UPPER && at > 0 && at >= head && at < end);
    const caseBits = this.caseBits.toSpliced(2 * head, 2 * (end - head), ...changed);
    return new Beginning(form, bits + (losesCapital ? WRONG_CASE_BITS : 0), caseBits);
  }

  /**
   * A word with the look-up form `form` as this user would write it: the typed characters stay, but gain the word's
   * capitals, and the others go through `restyle`.
   */
  complete(word: string, form: string, restyle: (text: string) => string): string {
    const lacksCapital = this.characters.some(({ at, kind }) => kind === UPPER && classAt(word, at) !== UPPER);
    const cased =
      this.isCapsLocked || (this.isAllCapitals && lacksCapital) ? restoreCase({ lower: word, pattern: "X*" }) : word;
    if (!form.startsWith(this.form)) return restyle(classAt(this.text, 0) === UPPER ? sentenceCase(cased) : cased);
    const kept = this.characters.map(({ text, at }) => (classAt(cased, at) === UPPER ? sentenceCase(text) : text));
    return kept.join("") + restyle(cased.slice(this.form.length));
  }
}
