// Truecasing (Lita et al. 2003). Translation is done without case, which spares the counts. Then a language model of
// cased units chooses among the ways each unit has been written, helped by the capitals of the word it translates.
import { bucketStarts } from "../core/arrays.ts";
import type { Job } from "../core/job.ts";
import { arrayOf, partOf, type Stored } from "../core/model.ts";
import { Vocabulary } from "../core/vocabulary.ts";
import { NgramModel } from "../lm/ngram/model.ts";
import type { Corpus } from "../text/corpus.ts";
import { LINE_END } from "../text/scanner.ts";
import { opensSentence } from "./copying.ts";
import { Fluency, isRareClass } from "./decoder/fluency.ts";
import { modelUnits, rareClassOf } from "./target-language.ts";
import type { SourceToken } from "./units/source.ts";

/** How a unit or a source word is written. A source word may also be missing, or have its capital only from its place. */
const SMALL = 0;
const CAPITALISED = 1;
const CAPITALS = 2;
export const NO_HINT = 3;
const SHAPES = 3;
const HINTS = 4;

const shapeOf = (text: string): number =>
  !/\p{Lu}/u.test(text) ? SMALL : /\p{Ll}|^\P{Lu}*\p{Lu}\P{Lu}*$/u.test(text) ? CAPITALISED : CAPITALS;

/** Whether some tokens are a heading in capitals, and not just an acronym. */
export function isInCapitals(tokens: readonly SourceToken[]): boolean {
  const words = tokens.filter(({ kind }) => kind === "word");
  const isLong = words.length > 1 || /\p{Lu}{6}/u.test(words[0]?.text ?? "");
  return isLong && shapeOf(words.map(({ text }) => text).join("")) === CAPITALS;
}

/** What a source token's capitals say about those of its translation. */
export function hintOf(tokens: readonly SourceToken[], index: number): number {
  const { text, kind } = tokens[index];
  if (kind !== "word") return NO_HINT;
  const shape = shapeOf(text);
  if (shape === CAPITALS) return isInCapitals(tokens.slice(Math.max(0, index - 1), index + 2)) ? shape : NO_HINT;
  return shape === CAPITALISED && opensSentence(tokens, index) && shapeOf(text.slice(1)) === SMALL ? NO_HINT : shape;
}

interface CasingArrays {
  /** The spellings of each unit are those from its entry up to the next. */
  firstSpellings: Int32Array;
  /** For each spelling: the language model's number for it, and its shape. */
  classes: Int32Array;
  shapes: Uint8Array;
  /** The nats of each hint, given each shape. */
  hintCosts: Float32Array;
}

export interface CasedText {
  cased: Corpus;
  /** The unit that each cased one is a spelling of. */
  folded: Int32Array;
}

/** A unit to be cased, or one that is to stay as it is. */
export type Uncased = { unit: number; hint: number } | { fixed: string };

export class Casing {
  private readonly arrays: CasingArrays;
  private readonly spellings: Vocabulary;
  private readonly model: NgramModel;
  private fluency: Fluency | undefined;

  private constructor(arrays: CasingArrays, spellings: Vocabulary, model: NgramModel) {
    this.arrays = arrays;
    this.spellings = spellings;
    this.model = model;
  }

  /** `hints` is for the first positions of the text, which are translations. */
  static async train({ cased, folded }: CasedText, unitCount: number, hints: Uint8Array, job: Job): Promise<Casing> {
    const { model, classes } = await modelUnits(cased, { ...job, order: 3 });
    const firstSpellings = bucketStarts(folded, unitCount);
    const next = firstSpellings.slice();
    const order = new Int32Array(folded.length);
    folded.forEach((unit, spelling) => {
      order[next[unit]++] = spelling;
    });
    const shapes = Uint8Array.from(cased.words, shapeOf);
    const counts = new Float32Array(SHAPES * HINTS).fill(1);
    for (let at = 1; at < hints.length; at++) {
      // A line's first unit has its capital from its place.
      if (cased.ids[at - 1] !== LINE_END) counts[HINTS * shapes[cased.ids[at]] + hints[at]]++;
    }
    const hintCosts = counts.map((count, at) => {
      const row = at - (at % HINTS);
      return at % HINTS === NO_HINT ? 0 : Math.log((counts[row] + counts[row + 1] + counts[row + 2]) / count);
    });
    const arrays = {
      firstSpellings,
      classes: order.map((spelling) => classes[spelling]),
      shapes: Uint8Array.from(order, (spelling) => shapes[spelling]),
      hintCosts,
    };
    return new Casing(arrays, new Vocabulary(Array.from(order, (spelling) => cased.words[spelling])), model);
  }

  static load(stored: Stored): Casing {
    const arrays = {
      firstSpellings: arrayOf(stored, "firstSpellings", Int32Array),
      classes: arrayOf(stored, "classes", Int32Array),
      shapes: arrayOf(stored, "shapes", Uint8Array),
      hintCosts: arrayOf(stored, "hintCosts", Float32Array),
    };
    const spellings = Vocabulary.fromBytes(arrayOf(stored, "spellings", Uint8Array));
    return new Casing(arrays, spellings, NgramModel.load(partOf(stored, "model")));
  }

  store(): Stored {
    const arrays = { ...this.arrays, spellings: this.spellings.toBytes() };
    return { kind: "casing", settings: {}, arrays, parts: { model: this.model.store() } };
  }

  /** The likeliest spelling of each unit, by Viterbi search. `isOpening` says whether the first opens a sentence. */
  restore(units: readonly Uncased[], isOpening: boolean): string[] {
    this.fluency ??= new Fluency(this.model, this.arrays.classes);
    const { fluency } = this;
    fluency.tidy();
    type Choice = { cost: number; spelling: number; before?: Choice };
    let beam = new Map<number, Choice>([[isOpening ? fluency.start : fluency.nowhere, { cost: 0, spelling: -1 }]]);
    for (const unit of units) {
      const next = new Map<number, Choice>();
      for (const { spelling, known, cost: own } of this.choicesFor(unit)) {
        for (const [state, before] of beam) {
          const after = fluency.step(state, known);
          const cost = before.cost + fluency.cost + own;
          if (cost < (next.get(after)?.cost ?? Infinity)) next.set(after, { cost, spelling, before });
        }
      }
      beam = next;
    }
    let choice = [...beam.values()].reduce((a, b) => (b.cost < a.cost ? b : a));
    const written = new Array<string>(units.length);
    for (let at = units.length - 1; choice.before; at--, choice = choice.before) {
      const unit = units[at];
      written[at] = "fixed" in unit ? unit.fixed : this.spellings.word(choice.spelling);
    }
    return written;
  }

  private choicesFor(unit: Uncased): { spelling: number; known: number; cost: number }[] {
    const { firstSpellings, classes, shapes, hintCosts } = this.arrays;
    if ("fixed" in unit) {
      const spelling = this.spellings.idOf(unit.fixed);
      return [{ spelling, known: spelling < 0 ? rareClassOf(unit.fixed) : classes[spelling], cost: 0 }];
    }
    const choices = [];
    for (let spelling = firstSpellings[unit.unit]; spelling < firstSpellings[unit.unit + 1]; spelling++) {
      const cost = hintCosts[HINTS * shapes[spelling] + unit.hint];
      choices.push({ spelling, known: classes[spelling], cost });
    }
    // The rare spellings share one probability, which is far too high for any one of them.
    const common = choices.filter(({ known }) => !isRareClass(known));
    return common.length > 0 ? common : choices;
  }
}
