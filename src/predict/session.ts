import { splitsPair } from "../text/characters.ts";
import type { Prediction, Predictor } from "./predictor.ts";

export interface SessionOptions {
  /** How many words to offer. The default is 3. */
  top?: number;
}

/** Follows a text as it is typed. A word that was offered and passed over makes room for another. */
export class TypingSession {
  /** The text left of the cursor. */
  text = "";
  private readonly predictor: Predictor;
  private readonly top: number | undefined;
  /** What was offered on the way to the cursor, inside the word that begins at `start`. */
  private offers: { cursor: number; words: string[] }[] = [];
  private start = 0;
  private gap = "";

  constructor(predictor: Predictor, { top }: SessionOptions = {}) {
    this.predictor = predictor;
    this.top = top;
  }

  /** Takes the whole text left of the cursor, however it came to change. */
  moveTo(text: string): Prediction {
    const start = this.predictor.startOfWord(text);
    const stillHolds = (cursor: number) => cursor < text.length && text.startsWith(this.text.slice(0, cursor));
    this.offers = start === this.start ? this.offers.filter(({ cursor }) => stillHolds(cursor)) : [];
    this.text = text;
    this.start = start;
    const passedOver = this.offers.flatMap(({ words }) => words);
    const prediction = this.predictor.predict(text, { top: this.top, passedOver });
    this.offers.push({ cursor: text.length, words: [...prediction.words] });
    this.gap = prediction.gap;
    return prediction;
  }

  type(keys: string): Prediction {
    return this.moveTo(this.text + keys);
  }

  /** Takes back one code point. */
  backspace(): Prediction {
    return this.moveTo(this.text.slice(0, splitsPair(this.text, this.text.length - 1) ? -2 : -1));
  }

  /** Puts a word and a space in place of the word being typed. */
  accept(word: string): Prediction {
    return this.moveTo(`${this.text.slice(0, this.start)}${this.gap}${word} `);
  }
}
