import { LONGEST_WORD } from "../channel/letters.ts";
import type { Tokenizer } from "../text/tokens.ts";
import { wordsOf } from "./words.ts";

/** In UTF-16 units: how much of the text before the cursor is looked at. */
export const RECENT_LENGTH = 2000;
/** The probability that the word just written comes again; and after how many words it is half that. */
const REPEAT = 1e-3;
const HALF_LIFE = 20;
/** Words whose last so many letters agree mostly share a stem: the prefixes are what changes. */
const ENDING = 5;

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

  constructor(text: string, tokenizer: Tokenizer) {
    this.text = text;
    const words = wordsOf(text, tokenizer);
    words.forEach(({ text: written, start, opensSentence }, count) => {
      // The text may have been cut inside its first word.
      if ((start === 0 && text.length >= RECENT_LENGTH) || written.length > LONGEST_WORD) return;
      const form = tokenizer.orthography.lookupForm(written);
      const word = this.words.get(form) ?? { form, written, opensSentence, probability: 0 };
      if (!opensSentence) Object.assign(word, { written, opensSentence });
      word.probability += REPEAT / (1 + (words.length - count) / HALF_LIFE);
      this.words.set(form, word);
      this.endings.add(form.slice(-ENDING));
    });
  }

  /** Whether a look-up form seems to have the stem of one of them. */
  sharesStem(form: string): boolean {
    return form.length > ENDING && this.endings.has(form.slice(-ENDING));
  }
}
