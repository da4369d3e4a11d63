import { mapValues } from "../core/model.ts";
import { ticksOf } from "./automaton.ts";
import { areNear, type EditBits, type EditModel } from "./edit-model.ts";
import { FIRST_LETTER, type Letters, LONGEST_WORD } from "./letters.ts";
import { Endings } from "./word-filter.ts";

/** A rule whose meant side is in symbols, and whose cost is in ticks. */
export interface SpeltRule {
  meant: Uint8Array;
  typed: string;
  cost: number;
  isCounted: boolean;
}

/** A rule this likely, such as a dropped accent, may be used any number of times in a word. */
const UNCOUNTED_EDIT_BITS = 6;

/** The word in hand, with what each edit would cost at each place in it, in ticks. */
export class TypedWord {
  readonly costs: EditBits;
  /** Of any edit that counts towards a search's limit. */
  readonly leastCost: number;
  readonly letters: Letters;
  text = "";
  /** With END after them. */
  readonly symbols = new Uint8Array(LONGEST_WORD + 2);
  readonly endings = new Endings(LONGEST_WORD);
  /** By place: the cost if the letter there was not meant at all. */
  readonly addCosts = new Int32Array(LONGEST_WORD + 1);
  /** The rules that fit, place by place, and where each place's begin. */
  readonly rules: SpeltRule[] = [];
  readonly firstRules = new Int32Array(LONGEST_WORD + 2);
  /** From this place on, no uncounted rule fits. */
  plainFrom = 0;
  /** By pair of symbols: whether their keys are near. */
  private readonly near = new Uint8Array(2 ** 16);
  /** By the UTF-16 unit that their typed side begins with. Those that fit anywhere are in every list. */
  private readonly rulesByUnit = new Map<number, SpeltRule[]>();
  private readonly rulesAnywhere: SpeltRule[] = [];

  constructor({ bits, rules }: EditModel, letters: Letters) {
    this.costs = mapValues(bits, ticksOf);
    this.letters = letters;
    const { split, join, ...withinWords } = bits;
    const counted = rules.map((rule) => rule.bits).filter((bits) => bits > UNCOUNTED_EDIT_BITS);
    this.leastCost = ticksOf([...Object.values(withinWords), ...counted].reduce((a, b) => Math.min(a, b)));
    for (let a = FIRST_LETTER; a < letters.symbolCount; a++) {
      for (let b = FIRST_LETTER; b < letters.symbolCount; b++)
        this.near[(a << 8) | b] = +areNear(letters.letter(a), letters.letter(b));
    }
    for (const { meant, typed, bits } of rules.toSorted((a, b) => a.typed.length - b.typed.length)) {
      const symbols = new Uint8Array(meant.length + 1);
      if (!letters.spell(meant, symbols)) continue;
      const rule = {
        meant: symbols.subarray(0, meant.length),
        typed,
        cost: ticksOf(bits),
        isCounted: bits > UNCOUNTED_EDIT_BITS,
      };
      const unit = typed.charCodeAt(0);
      if (typed === "") this.rulesAnywhere.push(rule);
      else this.rulesByUnit.set(unit, [...(this.rulesByUnit.get(unit) ?? this.rulesAnywhere), rule]);
    }
  }

  set(text: string): void {
    const { symbols, near, costs } = this;
    this.text = text;
    this.plainFrom = 0;
    this.letters.spell(text, symbols);
    this.endings.set(symbols, text.length);
    let ruleCount = 0;
    for (let at = 0; at <= text.length; at++) {
      const row = symbols[at] << 8;
      this.addCosts[at] =
        near[row | symbols[at + 1]] || (at > 0 && near[row | symbols[at - 1]]) ? costs.addNear : costs.add;
      for (const rule of (at < text.length && this.rulesByUnit.get(text.charCodeAt(at))) || this.rulesAnywhere) {
        if (rule.typed.length > 1 && !text.startsWith(rule.typed, at)) continue;
        this.rules[ruleCount++] = rule;
        if (!rule.isCounted) this.plainFrom = at + 1;
      }
      this.firstRules[at + 1] = ruleCount;
    }
  }

  replaceCost(at: number, meant: number): number {
    return this.near[(this.symbols[at] << 8) | meant] ? this.costs.replaceNear : this.costs.replace;
  }
}
