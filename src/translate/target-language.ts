import { countKeys } from "../core/arrays.ts";
import type { Job } from "../core/job.ts";
import type { Vocabulary } from "../core/vocabulary.ts";
import { countNgrams } from "../lm/ngram/count.ts";
import type { NgramModel } from "../lm/ngram/model.ts";
import { estimateNgrams } from "../lm/ngram/trainer.ts";
import type { Corpus } from "../text/corpus.ts";
import { LINE_END } from "../text/scanner.ts";
import { NAME, NUMBER, RARE } from "./decoder/fluency.ts";

/** How often a unit must occur to be known as itself. New text is full of new names and numbers. */
const LEAST_COUNT = 3;

/** What a language model knows a unit as, if it does not know the unit itself. It takes the unit as written. */
export const rareClassOf = (unit: string): number =>
  /^(?:\P{L}*\p{Lu}{1,3})?[^\p{L}\d]*\d\P{L}*$/u.test(unit) ? NUMBER : /\p{Lu}/u.test(unit) ? NAME : RARE;

export interface TargetModel {
  model: NgramModel;
  /** The model's own number for each unit. */
  classes: Int32Array;
}

/** Whether the language model knows a form as a word of its own. */
export const wordTest =
  (units: Vocabulary, classes: Int32Array) =>
  (form: string): boolean =>
    classes[units.idOf(form)] > NUMBER;

/** An n-gram model of a text's units. `words` has the usual spelling of each. */
export async function modelUnits(
  { words, ids }: Corpus,
  { order, signal, onProgress }: Job & { order: number },
): Promise<TargetModel> {
  const counts = new Int32Array(words.length);
  countKeys(ids, counts);
  let classCount = NUMBER + 1;
  const classes = counts.map((count, unit) => {
    if (unit === LINE_END) return LINE_END;
    const rareClass = rareClassOf(words[unit]);
    return count < LEAST_COUNT || rareClass === NUMBER ? rareClass : classCount++;
  });
  const text = ids.map((unit) => classes[unit]);
  // Nobody could act on a warning about the discounts of an inner model.
  const quiet = { order, quantize: 8, signal, onProgress };
  const { model } = await estimateNgrams(await countNgrams(text, classCount, quiet), quiet);
  return { model, classes };
}
