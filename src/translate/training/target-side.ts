import { concatenate, countKeys } from "../../core/arrays.ts";
import { Vocabulary } from "../../core/vocabulary.ts";
import type { Segmenter } from "../../segment/segmenter.ts";
import { type Corpus, readCorpus } from "../../text/corpus.ts";
import { LINE_END, lineStartsOf } from "../../text/scanner.ts";
import type { CasedText } from "../casing.ts";
import { modelUnits, type TargetModel } from "../target-language.ts";
import { rewrite, TargetCutter } from "../units/target.ts";
import type { Settled } from "./options.ts";
import { segmenterFor, stemsOf } from "./segmenters.ts";

/** All the text in the target language, cut into units. The translations come first. */
export interface TargetSide extends CasedText {
  segmenter?: Segmenter;
  units: Vocabulary;
  /** The translations alone, without case. */
  translations: Corpus;
  /** Trains the language model, the first time it is asked for. */
  model(): Promise<TargetModel>;
}

export async function cutTarget(lines: string[], mono: Corpus | undefined, options: Settled): Promise<TargetSide> {
  const { targetLanguage: language, targetUnit, order } = options;
  const own = await readCorpus(lines, options);
  const segmenter =
    targetUnit === "word" ? undefined : await segmenterFor(targetUnit, stemsOf(own, language), language, options);
  const cutter = new TargetCutter(language, segmenter);
  const cased = rewrite(mono ? followedBy(own, mono) : own, (word) => cutter.unitsOf(word));
  const units = new Vocabulary();
  const folded = Int32Array.from(cased.words, (unit) => units.add(cutter.fold(unit)));
  const all = { words: units.words(), ids: cased.ids.map((unit) => folded[unit]) };
  const ids = all.ids.slice(0, lineStartsOf(all.ids)[lines.length]);
  // Units are numbered as they are met, so those of the translations come first.
  const words = all.words.slice(0, 1 + ids.reduce((a, b) => Math.max(a, b)));
  let model: Promise<TargetModel> | undefined;
  return {
    segmenter,
    units,
    cased,
    folded,
    translations: { words, ids },
    model: () => (model ??= modelUnits({ words: usualSpellings(cased, folded), ids: all.ids }, { ...options, order })),
  };
}

function usualSpellings({ words, ids }: Corpus, folded: Int32Array): string[] {
  const counts = new Int32Array(words.length);
  countKeys(ids, counts);
  const usual: number[] = [];
  folded.forEach((unit, spelling) => {
    if (unit === usual.length || counts[spelling] > counts[usual[unit]]) usual[unit] = spelling;
  });
  return usual.map((spelling) => words[spelling]);
}

function followedBy(first: Corpus, second: Corpus): Corpus {
  const shifted = second.ids.map((id) => (id === LINE_END ? id : first.words.length + id));
  return { words: first.words.concat(second.words), ids: concatenate(Int32Array, [first.ids, shifted]) };
}
