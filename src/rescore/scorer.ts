import { LONGEST_WORD } from "../channel/letters.ts";
import type { Job } from "../core/job.ts";
import { scoreLines } from "../lm/score.ts";
import type { TextModel } from "../lm/text-model.ts";
import { restoreCase, sentenceCase } from "../text/casing.ts";
import {
  conventionsOf,
  conventionsOfUnits,
  type ModelConventions,
  reducedTo,
  unknownWordsIn,
  withoutMarkers,
} from "./conventions.ts";
import { type NbestList, oneLine } from "./nbest.ts";

/** What `<unk>` costs: about as much as a word that the model has not seen. */
const UNKNOWN_WORD_BITS = 30;
/** In letters. A name's capital follows its prefix, as in eThekwini and ngaseThekwini. */
const LONGEST_PREFIX = 6;
const MOST_REMEMBERED_WORDS = 2 ** 20;

/** In small letters, in capitals, and with one capital in each place where a name may begin. */
function casingsOf(lower: string): string[] {
  if (lower.length > LONGEST_WORD) return [lower];
  const patterns = Array.from({ length: LONGEST_PREFIX + 1 }, (_, prefix) => `${"x".repeat(prefix)}X`);
  return [...new Set([lower, ...["X*", ...patterns].map((pattern) => restoreCase({ lower, pattern }))])];
}

/** Gives hypotheses their bits, after writing them as the model's training text was written. */
export class HypothesisScorer {
  private readonly model: TextModel;
  private readonly job: Job;
  /** The model's. There are none if hypotheses are to be scored as they are written. */
  private readonly conventions: ModelConventions | undefined;
  private readonly likeliestCasing = new Map<string, string>();

  constructor(model: TextModel, options: Job & { asWritten?: boolean }) {
    this.model = model;
    this.job = options;
    this.conventions = options.asWritten ? undefined : conventionsOfUnits(model.components[0].coder.units.words());
  }

  /** For each list, the bits of each hypothesis. */
  async bits(lists: readonly NbestList[]): Promise<number[][]> {
    const written = lists.map(({ hypotheses, place }) => hypotheses.map(({ text }) => oneLine(text, place)));
    const { conventions } = this;
    const forms = conventions
      ? await this.formsOf(written, conventions)
      : written.map((texts) => texts.map((text) => [text]));
    const bitsOf = await this.score(forms.flat(2));
    return forms.map((list, index) =>
      list.map((ways, rank) => {
        const unknownWords = conventions ? unknownWordsIn(written[index][rank]) : 0;
        return Math.min(...ways.map(bitsOf)) + UNKNOWN_WORD_BITS * unknownWords;
      }),
    );
  }

  /** For each hypothesis of each list, the ways in which the training text might have had it. */
  private async formsOf(written: string[][], model: ModelConventions): Promise<string[][][]> {
    const lists = written.map((texts) => {
      const spoken = texts.map(withoutMarkers);
      const given = conventionsOf(spoken);
      const shared = { ...model, hasCase: model.hasCase && given.hasCase };
      return {
        texts: spoken.map((text) => reducedTo(shared, text)),
        needsCase: model.hasCapitals && !shared.hasCase,
        needsStop: model.hasPunctuation && !given.hasPunctuation,
      };
    });
    await this.learnCasings(lists.flatMap(({ texts, needsCase }) => (needsCase ? texts : [])));
    return lists.map(({ texts, needsCase, needsStop }) =>
      texts.map((text) => {
        const cased = needsCase ? text.replace(/\S+/g, (word) => this.likeliestCasing.get(word) ?? word) : text;
        const opened = needsCase ? [cased, sentenceCase(cased)] : [cased];
        return needsStop ? opened.flatMap((form) => [form, `${form.trimEnd()}.`]) : opened;
      }),
    );
  }

  private async learnCasings(texts: string[]): Promise<void> {
    const known = this.likeliestCasing;
    if (known.size > MOST_REMEMBERED_WORDS) known.clear();
    const words = [...new Set(texts.flatMap((text) => text.match(/\S+/g) ?? []))].filter((word) => !known.has(word));
    const casings = words.map(casingsOf);
    // After a number, which any language has, a word is not at a sentence's start.
    const inSentence = (word: string) => `1 ${word}`;
    const bitsOf = await this.score(casings.flat().map(inSentence));
    words.forEach((word, index) => {
      known.set(
        word,
        casings[index].reduce((a, b) => (bitsOf(inSentence(b)) < bitsOf(inSentence(a)) ? b : a)),
      );
    });
  }

  private async score(lines: string[]): Promise<(line: string) => number> {
    const distinct = [...new Set(lines)];
    // Progress is counted in lists, by the caller.
    const bits = await scoreLines(this.model, distinct, { ...this.job, onProgress: undefined });
    const bitsOf = new Map(distinct.map((line, index) => [line, bits[index]]));
    return (line) => bitsOf.get(line) as number;
  }
}
