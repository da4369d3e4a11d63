import { ATTACHED, classAt, DIGIT, HYPHEN, INVISIBLE, LETTER, LOWER, skip, UPPER } from "./characters.ts";
import { isVowel, type LanguageProfile } from "./language.ts";

/** A stretch of a text. Offsets are in UTF-16 units, so `text` is `original.slice(start, end)`. */
export interface Span {
  text: string;
  start: number;
  end: number;
}

export interface WordPart extends Span {
  /** A name is whatever begins with a capital behind a prefix or a hyphen. */
  role: "prefix" | "hyphen" | "name" | "number" | "stem";
}

const NOT_ASCII = /\P{ASCII}/u;
const UNSEEN = /[\p{Cf}\u00a0\u202f]/gu;
/** Shorter abbreviations, and shorter ends of prefixes, are too often the chance end of another word. */
const TELLING_LENGTH = 3;

/** What a language's profile says about single words. */
export class Orthography {
  readonly profile: LanguageProfile;
  private readonly prefixes: Set<string>;
  private readonly longestPrefix: number;
  private readonly abbreviations: Set<string>;
  private readonly variants = new Map<string, string>();

  constructor(profile: LanguageProfile) {
    this.profile = profile;
    this.prefixes = new Set(profile.prefixes);
    this.longestPrefix = profile.prefixes.reduce((longest, { length }) => Math.max(longest, length), 0);
    this.abbreviations = new Set(profile.abbreviations);
    for (const [variant, letter] of Object.entries(profile.variants)) {
      this.variants.set(variant.toUpperCase(), letter.toUpperCase()).set(variant, letter);
    }
  }

  /** The form to look a word up by: lower case, NFC, the alphabet's own letters, plain ' and -, nothing invisible. */
  lookupForm(word: string): string {
    if (!NOT_ASCII.test(word)) return word.toLowerCase();
    const visible = word
      .replace(UNSEEN, "")
      .replace(/[’ʼ‘]/g, "'")
      .replace(/[\u2010\u2011]/g, "-");
    return this.foldVariants(visible.toLowerCase().normalize());
  }

  /** Text in NFC, with the alphabet's own letters in place of their variants, in the same case. */
  foldVariants(text: string): string {
    return this.variants.size === 0 ? text : text.replace(/\p{L}/gu, (letter) => this.variants.get(letter) ?? letter);
  }

  isPrefix(word: string): boolean {
    return this.prefixes.has(this.lookupForm(word));
  }

  /** Whether a word is a prefix, or several that end in a listed one: ezingama. */
  endsInPrefix(word: string): boolean {
    const form = this.lookupForm(word);
    for (let length = TELLING_LENGTH; length <= this.longestPrefix; length++) {
      if (this.prefixes.has(form.slice(-length))) return true;
    }
    return this.prefixes.has(form);
  }

  /** The look-up forms that are left when a listed prefix is taken off: lockdown for yelockdown. */
  stemsOf(word: string): string[] {
    const form = this.lookupForm(word);
    const stems: string[] = [];
    for (let length = 1; length < form.length && length <= this.longestPrefix; length++) {
      if (this.prefixes.has(form.slice(0, length))) stems.push(form.slice(form[length] === "-" ? length + 1 : length));
    }
    return stems;
  }

  /** Whether a word, given without its full stop, is an abbreviation or an initial, with or without a prefix. */
  isAbbreviation(word: string): boolean {
    const stem = word.slice(skip(word, this.endOfPrefix(word), HYPHEN));
    if (this.abbreviations.has(this.lookupForm(stem))) return true;
    if (classAt(stem, 0) === UPPER && skip(stem, 1, ATTACHED) === stem.length) return true;
    return this.stemsOf(word).some((rest) => rest.length >= TELLING_LENGTH && this.abbreviations.has(rest));
  }

  /** The parts that a word's capitals, hyphens and digits show. They spell the word, and have offsets into it. */
  partsOf(word: string): WordPart[] {
    const parts: WordPart[] = [];
    let start = 0;
    const add = (role: WordPart["role"], end: number) => {
      if (end > start) parts.push({ role, text: word.slice(start, end), start, end });
      start = end;
    };
    add("prefix", this.endOfPrefix(word));
    while (start < word.length) {
      const first = classAt(word, start);
      if (first === HYPHEN) add("hyphen", start + 1);
      else add(first === DIGIT ? "number" : first === UPPER && start > 0 ? "name" : "stem", skip(word, start, ~HYPHEN));
    }
    return parts;
  }

  /** Where the prefix of a word ends; 0 if its spelling shows none. */
  endOfPrefix(word: string): number {
    if (this.prefixes.size === 0) return 0;
    const first = skip(word, 0, INVISIBLE);
    if (!(classAt(word, first) & LETTER)) return 0;
    const end = skip(word, first + 1, LOWER | ATTACHED);
    const head = word.slice(0, end);
    const next = classAt(word, end);
    if (!(next & (UPPER | DIGIT | HYPHEN))) return 0;

    const beginsWithCapital = classAt(word, first) === UPPER;
    const isOneCapital = beginsWithCapital && end === first + 1;
    // UJesu has a prefix; ANC and A4 have none.
    if (isOneCapital && next !== HYPHEN) return classAt(word, end + 1) === LOWER && this.isPrefix(head) ? end : 0;
    if (this.isPrefix(head)) return end;
    if (!isVowel(this.lookupForm(head).slice(-1), this.profile.syllables)) return 0;
    if (next !== HYPHEN) return end;
    // Ezingu-54 and abakwa-ANC have one; Dube-Ncube and ngakho-ke have none.
    const behind = classAt(word, end + 1);
    return behind === DIGIT || (behind === UPPER && !beginsWithCapital) ? end : 0;
  }
}
