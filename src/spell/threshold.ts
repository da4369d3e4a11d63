import { checkpoint, type Job } from "../core/job.ts";
import { seededRandom } from "../core/random.ts";
import type { WordModel } from "../lm/words/model.ts";
import type { Corpus } from "../text/corpus.ts";
import type { LanguageProfile } from "../text/language.ts";
import { Orthography } from "../text/orthography.ts";
import { doubtOf, Judge } from "./judge.ts";
import { isLowerCaseWord, SHORTEST_MISTYPED, typoMaker } from "./typos.ts";

/** In bits. The usual threshold serves where dev text is too short to say. */
const THRESHOLDS = { least: -4, usual: -2, most: 4 };
const LEAST_TYPOS = 50;
/** Both are shares out of context. The sentence then removes about a third of each kind of error. */
const TYPOS_MISSED = 0.025;
const MOST_WORDS_FLAGGED = 0.024;
const MOST_WORDS = 30_000;
const WORDS_PER_TYPO = 3;

/**
 * The highest threshold that catches nearly all seeded typos in dev text or, if that would flag too many of its words,
 * the lowest that does not. The text is of tokens that the model has not seen.
 */
export async function fitThreshold(
  words: WordModel,
  dev: Corpus,
  options: Job & { language: LanguageProfile },
): Promise<number> {
  const { language } = options;
  const { lexicon } = words;
  const orthography = new Orthography(language);
  const judge = new Judge(words, orthography);
  const doubts = new Map<string, number>();
  const doubt = (form: string) => doubts.get(form) ?? doubtOf(judge.suspect(form, THRESHOLDS.least - 1));
  const forms = dev.words.map((word) => (isLowerCaseWord(word) ? orthography.lookupForm(word) : ""));
  const inDev = new Set(forms);
  const isWord = (form: string) => inDev.has(form) || lexicon.cost(form) < Infinity;
  const mistype = typoMaker(language.alphabet || lexicon.letters.text, isWord, seededRandom(options.seed));

  const stride = Math.ceil(dev.ids.length / MOST_WORDS);
  const right: number[] = [];
  const wrong: number[] = [];
  for (let at = 0; at < dev.ids.length; at += stride) {
    if (at % (1024 * stride) === 0) await checkpoint(options, "setting the threshold", at, dev.ids.length);
    const form = forms[dev.ids[at]];
    if (form === "") continue;
    right.push(doubt(form));
    doubts.set(form, right[right.length - 1]);
    const typo = right.length % WORDS_PER_TYPO === 0 && form.length >= SHORTEST_MISTYPED && mistype(form, 1);
    if (typo) wrong.push(doubt(typo));
  }
  if (wrong.length < LEAST_TYPOS) return THRESHOLDS.usual;
  const threshold = Math.max(quantile(wrong, TYPOS_MISSED), quantile(right, 1 - MOST_WORDS_FLAGGED), THRESHOLDS.least);
  return Math.round(100 * Math.min(threshold, THRESHOLDS.most)) / 100;
}

const quantile = (values: number[], share: number): number =>
  Float64Array.from(values).sort()[Math.floor(share * values.length)];
