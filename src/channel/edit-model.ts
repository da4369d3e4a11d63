// How a word that was meant comes to be written otherwise, as the bits of each edit at a place where it could happen.
import * as v from "valibot";
import { IzwiError } from "../core/errors.ts";
import { type Model, type Stored, settingsOf } from "../core/model.ts";
import type { LanguageProfile } from "../text/language.ts";

export const LONGEST_RULE = 3;

const Bits = v.pipe(v.number(), v.minValue(0.01));
const Side = v.pipe(v.string(), v.maxLength(LONGEST_RULE));
const Rule = v.pipe(
  v.object({ meant: Side, typed: Side, bits: Bits }),
  v.check(({ meant, typed }) => meant !== typed),
);
const EditBits = v.object({
  /** A letter left out. */
  drop: Bits,
  /** One particular letter put in; and one that is beside its neighbour on the keyboard, or doubles it. */
  add: Bits,
  addNear: Bits,
  /** One particular letter for another; and for the one beside it on the keyboard. */
  replace: Bits,
  replaceNear: Bits,
  /** Two letters in the wrong order. */
  swap: Bits,
  /** A space put into a word, and one left out between two. */
  split: Bits,
  join: Bits,
});
const Settings = v.object({ bits: EditBits, rules: v.array(Rule), caution: v.optional(v.number()) });

/** Letters in look-up form. Either side may be empty. */
export type EditRule = v.InferOutput<typeof Rule>;
export type EditBits = v.InferOutput<typeof EditBits>;

/** About one slip in a hundred letters, the four kinds alike, and a third of wrong letters from a neighbouring key. */
export const TYPING: EditBits = {
  drop: 8.5,
  add: 13.7,
  addNear: 12.4,
  replace: 13.7,
  replaceNear: 12.4,
  swap: 8.5,
  split: 13,
  join: 9,
};
/** Most text has far fewer slips than that. */
export const TYPING_CAUTION = 6;
const DROPPED_MARK_BITS = 4;
const CONFUSION_BITS = 8;

const KEY_ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
/** Each row of keys stands half a key to the right of the one above. */
const KEYS = new Map(
  KEY_ROWS.flatMap((keys, row) => Array.from(keys, (key, column) => [key, { row, x: column + row / 2 }] as const)),
);

/** Whether two letters are the same or side by side on a QWERTY keyboard. */
export function areNear(first: string, second: string): boolean {
  const [a, b] = [KEYS.get(first), KEYS.get(second)];
  return (
    first === second || (a !== undefined && b !== undefined && Math.abs(a.row - b.row) <= 1 && Math.abs(a.x - b.x) <= 1)
  );
}

/** Bits for each kind of edit, and rules for particular edits that are likelier than their kind. */
export class EditModel implements Model {
  readonly kind = "channel";
  readonly bits: EditBits;
  readonly rules: readonly EditRule[];
  /** The bits by which it may overstate how often words are wrong. A correction must outweigh them. */
  readonly caution: number;

  constructor(bits: EditBits, rules: readonly EditRule[] = [], caution = TYPING_CAUTION) {
    this.caution = caution;
    this.bits = bits;
    this.rules = rules;
  }

  /** Typing on a keyboard that may lack the language's marks. `letters` serve if its profile has no alphabet. */
  static typing({ alphabet, apostropheAfter, confusions }: LanguageProfile, letters: string): EditModel {
    const bare = [...(alphabet || letters)].map((meant) => ({ meant, typed: meant.normalize("NFD")[0] }));
    const apostrophes = apostropheAfter
      .map((before) => before.slice(1 - LONGEST_RULE))
      .map((typed) => ({ meant: `${typed}'`, typed }));
    const marks = [...bare, ...apostrophes].filter(({ meant, typed }) => meant !== typed);
    const confused = confusions.flatMap((pair) => {
      const [a, b] = pair.split("/");
      return [
        { meant: a, typed: b },
        { meant: b, typed: a },
      ];
    });
    return new EditModel(TYPING, [
      ...marks.map((rule) => ({ ...rule, bits: DROPPED_MARK_BITS })),
      ...confused.map((rule) => ({ ...rule, bits: CONFUSION_BITS })),
    ]);
  }

  static load(stored: Stored): EditModel {
    if (stored.kind !== "channel") {
      throw new IzwiError(`this is a model of kind "${stored.kind}", not a channel; make one with "izwi spell learn"`);
    }
    const { bits, rules, caution } = settingsOf(stored, Settings);
    return new EditModel(bits, rules, caution);
  }

  store(): Stored {
    return { kind: this.kind, settings: { bits: this.bits, rules: this.rules, caution: this.caution } };
  }
}
