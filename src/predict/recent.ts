import { LONGEST_WORD } from "../channel/letters.ts";
import type { Orthography } from "../text/orthography.ts";

/** In UTF-16 units: how much of the text before the cursor is looked at. */
export const RECENT_LENGTH = 2000;
/** The probability that the word just written comes again; and after how many words it is half that. */
const REPEAT = 1e-3;
const HALF_LIFE = 20;
/** Words whose last so many letters agree mostly share a stem: the prefixes are what changes. */
const ENDING = 5;

const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}\u00ad]*(?:['’ʼ-][\p{L}\p{N}][\p{L}\p{M}\p{N}\u00ad]*)*/gu;
const ENDS_SENTENCE = /[.?!\r\n]/;

export interface RecentWord {
  form: string;
  /** Its latest use inside a sentence or, failing that, at the start of one. */
  written: string;
  opensSentence: boolean;
  probability: number;
}

/** A cache model: the words of the text just written are likelier to come again than the text model thinks. */
export class RecentWords {
  readonly text: string;
  readonly words = new Map<string, RecentWord>();
  private readonly endings = new Set<string>();

  constructor(text: string, orthography: Orthography) {
    this.text = text;
    const matches = [...text.matchAll(WORD)];
    let end = 0;
    matches.forEach(({ 0: written, index }, count) => {
      const opensSentence = count === 0 || ENDS_SENTENCE.test(text.slice(end, index));
      end = index + written.length;
      // The text may have been cut inside its first word.
      if ((index === 0 && text.length >= RECENT_LENGTH) || written.length > LONGEST_WORD) return;
      const form = orthography.lookupForm(written);
      const word = this.words.get(form) ?? { form, written, opensSentence, probability: 0 };
      if (!opensSentence) Object.assign(word, { written, opensSentence });
      word.probability += REPEAT / (1 + (matches.length - count) / HALF_LIFE);
      this.words.set(form, word);
      this.endings.add(form.slice(-ENDING));
    });
  }

  /** Whether a look-up form seems to have the stem of one of them. */
  sharesStem(form: string): boolean {
    return form.length > ENDING && this.endings.has(form.slice(-ENDING));
  }
}
