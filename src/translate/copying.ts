// How likely a stretch of the source is to stand unchanged in its translation, as a name, a number or a loanword does.
// This is counted in the training pairs: for each form that was seen, and for each kind of form by those seen once.
import { arrayOf, type Stored } from "../core/model.ts";
import { hashPair } from "../core/pair-table.ts";
import { Vocabulary } from "../core/vocabulary.ts";
import { isSign } from "../text/tokens.ts";
import type { SourceToken, Tail } from "./units/source.ts";

/** No letters, a code, capitals, a name, any other. A form that still has its prefix is one more. */
const SHAPES = [/^\P{L}*$/u, /\d/, /^\P{Ll}{2,}$/u, /^\p{Lu}/u, /(?:)/];
const PLACES = ["space", "hyphen", "capital", "prefix", "opening"] as const;
/** Bounds on how much more like the target language than the source a form is spelt, in nats for each letter. */
const FOREIGNNESS = [-1.5, -0.7, 0, 0.7];
const BANDS = FOREIGNNESS.length + 1;
/** The kinds that differ only in their place lie side by side, and lend each other counts. */
const KINDS = (SHAPES.length + 1) * 2 * BANDS * PLACES.length;
const TRIGRAM_BITS = 16;
/** What a broader estimate counts for, in sightings. */
const PRIOR = 2;

export interface CopyExample {
  tokens: readonly SourceToken[];
  /** The translation's units, without case or marks. */
  translation: ReadonlySet<string>;
}

interface CopyArrays {
  /** By hashed trigram of letters: the log of how much likelier it is in the target language. */
  trigrams: Float32Array;
  /** The chance for each kind. */
  chances: Float32Array;
  /** For each form: how often it was seen, and how often copied. */
  counts: Int32Array;
}

/** Whether a token opens a sentence, so that its capital says nothing. */
export function opensSentence(tokens: readonly SourceToken[], index: number): boolean {
  if (index === 0) return true;
  const before = tokens[index - 1];
  return isSign(before) && (/^[.!?:“‘]$/.test(before.atoms[0].letters) || index === 1);
}

export class CopyModel {
  private readonly arrays: CopyArrays;
  private readonly forms: Vocabulary;
  private readonly isTargetWord: (form: string) => boolean;

  private constructor(arrays: CopyArrays, forms: Vocabulary, isTargetWord: (form: string) => boolean) {
    this.arrays = arrays;
    this.forms = forms;
    this.isTargetWord = isTargetWord;
  }

  static train(
    examples: Iterable<CopyExample>,
    words: { source: Iterable<string>; target: Iterable<string> },
    isTargetWord: (form: string) => boolean,
  ): CopyModel {
    const [source, target] = [words.source, words.target].map(trigramShares);
    const trigrams = target.map((share, at) => Math.log(share / source[at]));
    const forms = new Vocabulary();
    const counts: number[] = [];
    const firsts: { tail: Tail; isOpening: boolean }[] = [];
    for (const { tokens, translation } of examples) {
      tokens.forEach(({ tails }, index) => {
        for (const tail of tails) {
          const form = forms.add(tail.form);
          if (form === firsts.length) {
            firsts.push({ tail, isOpening: opensSentence(tokens, index) });
            counts.push(0, 0);
          }
          counts[2 * form]++;
          if (isIn(tail.form, translation)) counts[2 * form + 1]++;
        }
      });
    }
    const model = new CopyModel(
      { trigrams, chances: new Float32Array(KINDS), counts: Int32Array.from(counts) },
      forms,
      isTargetWord,
    );
    const [seen, copied] = [new Float64Array(KINDS), new Float64Array(KINDS)];
    firsts.forEach(({ tail, isOpening }, form) => {
      const kind = model.kindOf(tail, isOpening);
      // Rare forms show best what a new one will do.
      const weight = 1 / counts[2 * form] ** 2;
      seen[kind] += weight * counts[2 * form];
      copied[kind] += weight * counts[2 * form + 1];
    });
    smooth(seen, copied, model.arrays.chances);
    return model;
  }

  static load(stored: Stored, isTargetWord: (form: string) => boolean): CopyModel {
    const arrays = {
      trigrams: arrayOf(stored, "trigrams", Float32Array),
      chances: arrayOf(stored, "chances", Float32Array),
      counts: arrayOf(stored, "counts", Int32Array),
    };
    return new CopyModel(arrays, Vocabulary.fromBytes(arrayOf(stored, "forms", Uint8Array)), isTargetWord);
  }

  store(): Stored {
    return { kind: "copying", settings: {}, arrays: { ...this.arrays, forms: this.forms.toBytes() } };
  }

  chanceOf(tail: Tail, isOpening: boolean): number {
    const { chances, counts } = this.arrays;
    const prior = chances[this.kindOf(tail, isOpening)];
    const form = this.forms.idOf(tail.form);
    return form < 0 ? prior : (counts[2 * form + 1] + PRIOR * prior) / (counts[2 * form] + PRIOR);
  }

  private kindOf({ text, form, after, hasPrefix }: Tail, isOpening: boolean): number {
    let total = 0;
    forEachTrigram(form, (trigram) => {
      total += this.arrays.trigrams[trigram];
    });
    const band = FOREIGNNESS.filter((bound) => total / (form.length + 1) > bound).length;
    const shape = hasPrefix ? SHAPES.length : SHAPES.findIndex((pattern) => pattern.test(text));
    const place = PLACES.indexOf(isOpening && after === "space" ? "opening" : after);
    return ((2 * shape + Number(this.isTargetWord(form))) * BANDS + band) * PLACES.length + place;
  }
}

/** A form with hyphens or apostrophes is several units in the translation. */
const isIn = (form: string, units: ReadonlySet<string>): boolean =>
  units.has(form) || (/.['-]./.test(form) && form.split(/-|(?=')/).every((part) => units.has(part)));

function forEachTrigram(form: string, visit: (trigram: number) => void): void {
  for (let at = 0; at <= form.length; at++) {
    const earlier = ((form.charCodeAt(at - 2) || 0) << 16) | (form.charCodeAt(at - 1) || 0);
    visit(hashPair(earlier, form.charCodeAt(at) || 0) >>> (32 - TRIGRAM_BITS));
  }
}

function trigramShares(words: Iterable<string>): Float32Array {
  const counts = new Float32Array(1 << TRIGRAM_BITS);
  let total = 1;
  for (const word of words) {
    forEachTrigram(word, (trigram) => {
      counts[trigram]++;
      total++;
    });
  }
  return counts.map((count) => count / total + 1e-5);
}

/** Each kind's share, drawn towards that of the same kind in all places. */
function smooth(seen: Float64Array, copied: Float64Array, chances: Float32Array): void {
  for (let first = 0; first < KINDS; first += PLACES.length) {
    const total = (counts: Float64Array) => counts.subarray(first, first + PLACES.length).reduce((a, b) => a + b);
    const anywhere = (total(copied) + 1) / (total(seen) + 2);
    for (let kind = first; kind < first + PLACES.length; kind++) {
      chances[kind] = (copied[kind] + PRIOR * anywhere) / (seen[kind] + PRIOR);
    }
  }
}
