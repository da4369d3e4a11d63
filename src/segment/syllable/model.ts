import * as v from "valibot";
import { type Stored, settingsOf } from "../../core/model.ts";
import { APOSTROPHE, ATTACHED, classAt, endOfCharacter, LETTER, LOWER, skip, UPPER } from "../../text/characters.ts";
import { isVowel, type LanguageProfile, SyllableRulesSchema, WordListSchema } from "../../text/language.ts";
import type { Segmenter } from "../segmenter.ts";

export interface SyllableOptions {
  /** Cut after each vowel, and use nothing of the profile but its vowels. */
  plain?: boolean;
}

const SettingsSchema = v.object({
  code: v.string(),
  plain: v.boolean(),
  syllables: SyllableRulesSchema,
  apostropheAfter: WordListSchema,
});

const CONSONANT = 1;
const VOWEL = 2;
const NO_LETTER = 3;

/** Cuts words into open syllables. Each digit and each punctuation mark is a piece of its own. */
export class SyllableSegmenter implements Segmenter {
  readonly kind = "syllable";
  private readonly settings: v.InferOutput<typeof SettingsSchema>;
  private readonly longestSyllabicFirst: string[];
  /** For each UTF-16 unit met so far, its sound and its lower-case form. */
  private readonly sounds = new Uint8Array(0x10000);
  private readonly lowerCase = new Uint16Array(0x10000);

  constructor(
    { code, syllables, apostropheAfter }: Pick<LanguageProfile, "code" | "syllables" | "apostropheAfter">,
    { plain = false }: SyllableOptions = {},
  ) {
    this.settings = { code, plain, syllables, apostropheAfter };
    this.longestSyllabicFirst = syllables.syllabic.toSorted((a, b) => b.length - a.length);
  }

  static load(stored: Stored): SyllableSegmenter {
    const { plain, ...profile } = settingsOf(stored, SettingsSchema);
    return new SyllableSegmenter(profile, { plain });
  }

  store(): Stored {
    return { kind: this.kind, settings: this.settings };
  }

  cuts(word: string): number[] {
    const cuts: number[] = [];
    for (let at = this.endOfPiece(word, 0); at < word.length; at = this.endOfPiece(word, at)) cuts.push(at);
    return cuts;
  }

  private endOfPiece(word: string, start: number): number {
    if (this.soundAt(word, start) === NO_LETTER) return endOfCharacter(word, start);
    const { plain } = this.settings;
    const syllabicEnd = plain ? start : this.endOfSyllabic(word, start);
    if (syllabicEnd > start) return syllabicEnd;

    const vowel = this.endOfConsonants(word, start);
    if (!this.continuesWithVowel(word, start, vowel)) return vowel;
    const end = endOfCharacter(word, vowel);
    return plain ? end : this.endOfCoda(word, this.endOfLongVowel(word, vowel, end));
  }

  /** Where a consonant that is a syllable by itself ends; `start` if there is none. */
  private endOfSyllabic(word: string, start: number): number {
    const length = this.matchAt(word, start, this.longestSyllabicFirst);
    if (length === 0) return start;
    const end = skip(word, start + length, ATTACHED);
    const isOnset =
      this.continuesWithVowel(word, start, end) ||
      this.isLetterApostrophe(word, end) ||
      this.matchAt(word, start, this.settings.syllables.onsets) > 0;
    return isOnset ? start : end;
  }

  private endOfConsonants(word: string, start: number): number {
    let at = start;
    while (this.soundAt(word, at) === CONSONANT || this.isLetterApostrophe(word, at)) {
      if (at > start && this.beginsName(word, at)) break;
      at = endOfCharacter(word, at);
    }
    return at;
  }

  private endOfLongVowel(word: string, vowel: number, end: number): number {
    const isLong =
      this.settings.syllables.longVowels &&
      this.continuesWithVowel(word, vowel, end) &&
      this.lowerCase[word.charCodeAt(end)] === this.lowerCase[word.charCodeAt(vowel)];
    return isLong ? endOfCharacter(word, end) : end;
  }

  /** Consonants that no vowel follows close the syllable before them, unless they are one themselves. */
  private endOfCoda(word: string, start: number): number {
    const end = this.endOfConsonants(word, start);
    if (end === start || this.continuesWithVowel(word, start, end)) return start;
    return this.beginsName(word, start) || this.endOfSyllabic(word, start) === end ? start : end;
  }

  private continuesWithVowel(word: string, start: number, at: number): boolean {
    return this.soundAt(word, at) === VOWEL && (at === start || !this.beginsName(word, at));
  }

  private beginsName(word: string, at: number): boolean {
    return !this.settings.plain && classAt(word, at) === UPPER && classAt(word, at - 1) === LOWER;
  }

  private isLetterApostrophe(word: string, at: number): boolean {
    if (this.settings.plain || classAt(word, at) !== APOSTROPHE || !(classAt(word, at + 1) & LETTER)) return false;
    return this.settings.apostropheAfter.some((letters) => this.spells(word, at - letters.length, letters));
  }

  /** The length of the first of `choices` that is written at `at`, or 0. */
  private matchAt(word: string, at: number, choices: readonly string[]): number {
    for (const letters of choices) if (this.spells(word, at, letters)) return letters.length;
    return 0;
  }

  private spells(word: string, start: number, letters: string): boolean {
    for (let index = 0; index < letters.length; index++) {
      if (this.soundAt(word, start + index) === NO_LETTER) return false;
      if (this.lowerCase[word.charCodeAt(start + index)] !== letters.charCodeAt(index)) return false;
    }
    return true;
  }

  private soundAt(word: string, at: number): number {
    if (at < 0 || at >= word.length) return NO_LETTER;
    const unit = word.charCodeAt(at);
    return this.sounds[unit] || this.learnSound(unit);
  }

  private learnSound(unit: number): number {
    const character = String.fromCharCode(unit);
    const sound = isVowel(character, this.settings.syllables) ? VOWEL : CONSONANT;
    this.lowerCase[unit] = character.toLowerCase().charCodeAt(0);
    this.sounds[unit] = classAt(character, 0) & LETTER ? sound : NO_LETTER;
    return this.sounds[unit];
  }
}
