import type { Correction } from "../channel/learn.ts";
import { IzwiError } from "../core/errors.ts";
import { checkpoint, type Job } from "../core/job.ts";
import { seededRandom } from "../core/random.ts";
import { nameOf, readLines, type Text } from "../text/lines.ts";
import { type Token, Tokenizer } from "../text/tokens.ts";
import { SpellChecker, type SpellingModels, type SpellOptions } from "./checker.ts";
import { isSure } from "./document.ts";
import { isLowerCaseWord, SHORTEST_MISTYPED, typoMaker } from "./typos.ts";

/** A word typed wrongly in a line. */
export interface TypoCase {
  line: string;
  start: number;
  typo: string;
  meant: string;
}

/** All but `typos` are shares of them, from 0 to 1. */
export interface TypoScores {
  typos: number;
  caught: number;
  /** Flagged, with the right word first; and with it among the suggestions. */
  first: number;
  suggested: number;
  /** Changed by `fix` to the right word; and to another. */
  fixed: number;
  misfixed: number;
}

export interface SpellingEvaluation {
  words: number;
  /** The shares not flagged: of words in lower case, and of all. */
  accepted: number;
  allAccepted: number;
  /** The share of all words that `fix` changes. */
  changed: number;
  oneEdit: TypoScores;
  twoEdits: TypoScores;
  /** If any were given. */
  corrections?: TypoScores;
}

const CASES_BETWEEN_CHECKPOINTS = 32;
/** A typo is checked with about so many characters on each side, so that a long line costs no more than a short one. */
const AROUND = 200;

/** Measures a checker on text that is taken to be right, and on the same text with one seeded typo in each line. */
export async function evaluateSpelling(
  models: SpellingModels,
  text: Text,
  options: SpellOptions & Job & { corrections?: readonly Correction[] } = {},
): Promise<SpellingEvaluation> {
  const checker = new SpellChecker(models, options);
  const lines = await readLines(text);
  const tally = { words: 0, lower: 0, flagged: 0, lowerFlagged: 0, changed: 0 };
  const tokenizer = new Tokenizer(models.language);
  for (const [index, line] of lines.entries()) {
    if (index % CASES_BETWEEN_CHECKPOINTS === 0) await checkpoint(options, "checking", index, lines.length);
    const words = wordsOf(line, tokenizer).map(({ text }) => text.normalize());
    const mistakes = checker.check(line);
    tally.words += words.length;
    tally.lower += words.filter(isLowerCaseWord).length;
    tally.flagged += mistakes.length;
    tally.lowerFlagged += mistakes.filter(({ word }) => isLowerCaseWord(word.normalize())).length;
    tally.changed += mistakes.filter(isSure).length;
  }
  if (tally.words === 0) throw new IzwiError("there are no words to measure on", { file: nameOf(text) });
  const scoresFor = (slips: number) => scoreTypos(checker, seedTypos(models, lines, slips, options.seed), options);
  return {
    words: tally.words,
    accepted: 1 - tally.lowerFlagged / Math.max(1, tally.lower),
    allAccepted: 1 - tally.flagged / tally.words,
    changed: tally.changed / tally.words,
    oneEdit: await scoresFor(1),
    twoEdits: await scoresFor(2),
    corrections: options.corrections && (await scoreTypos(checker, options.corrections.map(alone), options)),
  };
}

const alone = ({ wrong, right }: Correction): TypoCase => ({
  line: wrong,
  start: 0,
  typo: wrong,
  meant: right.normalize(),
});

const wordsOf = (line: string, tokenizer: Tokenizer): Token[] =>
  [...tokenizer.tokens(line)].filter(({ kind }) => kind === "word");

/** For each line that has a long enough word in lower case: one such word, mistyped into something that is no word. */
export function seedTypos(
  { language, words: { lexicon } }: SpellingModels,
  lines: readonly string[],
  slips: number,
  seed?: number,
): TypoCase[] {
  const tokenizer = new Tokenizer(language);
  const random = seededRandom(seed);
  const rows = lines.map((line) => line.normalize()).map((line) => ({ line, words: wordsOf(line, tokenizer) }));
  const inText = new Set(rows.flatMap(({ words }) => words.map(({ text }) => text.toLowerCase())));
  const isWord = (form: string) => inText.has(form) || lexicon.cost(form) < Infinity || lexicon.isSlip(form);
  const mistype = typoMaker(language.alphabet || lexicon.letters.text, isWord, random);
  return rows.flatMap(({ line, words }) => {
    const fit = words.filter(({ text }) => text.length >= SHORTEST_MISTYPED && isLowerCaseWord(text));
    const word = fit[Math.floor(random() * fit.length)];
    const typo = word && mistype(word.text, slips);
    if (!typo) return [];
    const before = line.slice(Math.max(0, word.start - AROUND), word.start);
    return {
      line: before + typo + line.slice(word.end, word.end + AROUND),
      start: before.length,
      typo,
      meant: word.text,
    };
  });
}

export async function scoreTypos(
  checker: SpellChecker,
  cases: readonly TypoCase[],
  job: Job = {},
): Promise<TypoScores> {
  const counts = { caught: 0, first: 0, suggested: 0, fixed: 0, misfixed: 0 };
  for (const [index, { line, start, meant }] of cases.entries()) {
    if (index % CASES_BETWEEN_CHECKPOINTS === 0) await checkpoint(job, "checking typos", index, cases.length);
    const mistake = checker.check(line).find((found) => found.start <= start && start < found.end);
    if (!mistake) continue;
    const rank = mistake.suggestions.findIndex((suggestion) => suggestion.normalize() === meant);
    counts.caught++;
    if (rank === 0) counts.first++;
    if (rank >= 0) counts.suggested++;
    if (isSure(mistake)) counts[rank === 0 ? "fixed" : "misfixed"]++;
  }
  const share = (count: number) => count / Math.max(1, cases.length);
  const { caught, first, suggested, fixed, misfixed } = counts;
  return {
    typos: cases.length,
    caught: share(caught),
    first: share(first),
    suggested: share(suggested),
    fixed: share(fixed),
    misfixed: share(misfixed),
  };
}
