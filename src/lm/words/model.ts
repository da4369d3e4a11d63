import * as v from "valibot";
import type { Automaton } from "../../channel/automaton.ts";
import { Letters, LONGEST_WORD } from "../../channel/letters.ts";
import { type Model, partOf, type Stored, settingsOf } from "../../core/model.ts";
import { NgramModel } from "../ngram/model.ts";
import { letterAutomaton } from "./letter-automaton.ts";
import { Lexicon } from "./lexicon.ts";

const Settings = v.looseObject({ letters: v.string(), newWordBits: v.number(), manner: v.optional(v.string(), "") });

/** The bits of the sum of two probabilities. */
export const eitherBits = (a: number, b: number): number =>
  a === Infinity ? b : Math.min(a, b) - Math.log2(1 + 2 ** -Math.abs(a - b));

/**
 * A probability for any word in its look-up form, out of context: from its count in the lexicon, and from how known
 * words are spelt. Its parts are unpacked when they are first used.
 */
export class WordModel implements Model {
  readonly kind = "words";
  /** What it costs to spell a word out. */
  readonly newWordBits: number;
  /** How the training text types apostrophes and marked letters: see `mannerOf`. */
  readonly manner: string;
  private readonly stored: Stored;
  private unpacked: { lexicon: Lexicon; spelling: Automaton } | undefined;
  private readonly symbols = new Uint8Array(LONGEST_WORD + 1);

  constructor(stored: Stored) {
    this.stored = stored;
    ({ newWordBits: this.newWordBits, manner: this.manner } = settingsOf(stored, Settings));
  }

  static load(stored: Stored): WordModel {
    return new WordModel(stored);
  }

  store(): Stored {
    return this.stored;
  }

  get lexicon(): Lexicon {
    return this.unpack().lexicon;
  }

  /** An n-gram model of the letters of distinct words. */
  get spelling(): Automaton {
    return this.unpack().spelling;
  }

  /** Infinite only for a form that is longer than any word. */
  cost(form: string): number {
    if (form.length > LONGEST_WORD) return Infinity;
    const { lexicon, spelling } = this.unpack();
    lexicon.letters.spell(form, this.symbols);
    const spelt = this.newWordBits + spelling.cost(this.symbols, form.length + 1);
    return eitherBits(lexicon.automaton.cost(this.symbols, form.length + 1), spelt);
  }

  private unpack() {
    const { stored } = this;
    this.unpacked ??= {
      lexicon: new Lexicon(partOf(stored, "lexicon"), new Letters(settingsOf(stored, Settings).letters)),
      spelling: letterAutomaton(NgramModel.load(partOf(stored, "spelling"))),
    };
    return this.unpacked;
  }
}
