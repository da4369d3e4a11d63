import { areNear, type EditBits, type EditModel } from "./edit-model.ts";
import { FIRST_LETTER, type Letters, LONGEST_WORD } from "./letters.ts";

/** A rule whose meant side is in symbols. */
export interface SpeltRule {
  meant: Uint8Array;
  typed: string;
  bits: number;
}

/** A rule this likely, such as a dropped accent, may be used any number of times in a word. */
export const UNCOUNTED_EDIT_BITS = 6;

/** The word in hand, with what each edit would cost at each place in it. */
export class TypedWord {
  readonly bits: EditBits;
  readonly letters: Letters;
  text = "";
  /** Whether any uncounted rule may fit. */
  hasUncounted = false;
  /** With END after them. */
  readonly symbols = new Uint8Array(LONGEST_WORD + 1);
  /** By place: the bits if the letter there was not meant at all, and the rules that fit there. */
  readonly addBits = new Float32Array(LONGEST_WORD + 1);
  readonly rules: SpeltRule[][] = [];
  /** By pair of symbols: whether their keys are near. */
  private readonly near = new Uint8Array(2 ** 16);
  /** By the UTF-16 unit that their typed side begins with. Those that fit anywhere are in every list. */
  private readonly rulesByUnit = new Map<number, SpeltRule[]>();
  private readonly rulesAnywhere: SpeltRule[] = [];

  constructor({ bits, rules }: EditModel, letters: Letters) {
    this.bits = bits;
    this.letters = letters;
    for (let a = FIRST_LETTER; a < letters.symbolCount; a++) {
      for (let b = FIRST_LETTER; b < letters.symbolCount; b++)
        this.near[(a << 8) | b] = +areNear(letters.letter(a), letters.letter(b));
    }
    for (const { meant, typed, bits } of rules.toSorted((a, b) => a.typed.length - b.typed.length)) {
      const symbols = new Uint8Array(meant.length + 1);
      if (!letters.spell(meant, symbols)) continue;
      const rule = { meant: symbols.subarray(0, meant.length), typed, bits };
      const unit = typed.charCodeAt(0);
      if (typed === "") this.rulesAnywhere.push(rule);
      else this.rulesByUnit.set(unit, [...(this.rulesByUnit.get(unit) ?? this.rulesAnywhere), rule]);
    }
  }

  set(text: string): void {
    const { symbols, near, bits } = this;
    this.text = text;
    this.hasUncounted = false;
    this.letters.spell(text, symbols);
    for (let at = 0; at < text.length; at++) {
      const row = symbols[at] << 8;
      this.addBits[at] =
        near[row | symbols[at + 1]] || (at > 0 && near[row | symbols[at - 1]]) ? bits.addNear : bits.add;
      this.rules[at] = this.rulesByUnit.get(text.charCodeAt(at)) ?? this.rulesAnywhere;
      for (const rule of this.rules[at])
        this.hasUncounted ||= rule.bits <= UNCOUNTED_EDIT_BITS && text.startsWith(rule.typed, at);
    }
    this.rules[text.length] = this.rulesAnywhere;
  }

  replaceBits(at: number, meant: number): number {
    return this.near[(this.symbols[at] << 8) | meant] ? this.bits.replaceNear : this.bits.replace;
  }
}
