import { EditModel } from "../channel/edit-model.ts";
import { checkpoint, type Job } from "../core/job.ts";
import { seededRandom } from "../core/random.ts";
import type { WordModel } from "../lm/words/model.ts";
import type { Corpus } from "../text/corpus.ts";
import type { LanguageProfile } from "../text/language.ts";
import { Orthography } from "../text/orthography.ts";
import { doubtOf, Judge } from "./judge.ts";
import { isLowerCaseWord, SHORTEST_MISTYPED, typoMaker } from "./typos.ts";

const THRESHOLDS = Array.from({ length: 33 }, (_, step) => -4 + step / 4);
/** Where dev text says little, the threshold stays near this. A bit away from it must save so many mistakes. */
const USUAL = -1.5;
const PULL = 4;
/** A point of right words flagged is as bad as so many points of typos missed. */
const FALSE_ALARM_WEIGHT = 2;
const MOST_WORDS = 30_000;
const WORDS_PER_TYPO = 5;
const BEAM = 5;

/** The doubt that best tells dev text's words from typos of them. The text is of tokens that the model has not seen. */
export async function fitThreshold(
  words: WordModel,
  dev: Corpus,
  options: Job & { language: LanguageProfile },
): Promise<number> {
  const { language } = options;
  const { lexicon } = words;
  const orthography = new Orthography(language);
  const judge = new Judge(words, EditModel.typing(language, lexicon.letters.text), orthography);
  const doubts = new Map<string, number>();
  const doubt = (form: string) => doubts.get(form) ?? doubtOf(judge.weigh(form, THRESHOLDS[0] - 1, BEAM));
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
  const loss = (threshold: number) =>
    (FALSE_ALARM_WEIGHT * right.filter((bits) => bits > threshold).length * wrong.length) / Math.max(1, right.length) +
    wrong.filter((bits) => bits <= threshold).length +
    PULL * (threshold - USUAL) ** 2;
  return THRESHOLDS.reduce((best, threshold) => (loss(threshold) < loss(best) ? threshold : best));
}
