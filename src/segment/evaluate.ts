import { IzwiError, requireInteger } from "../core/errors.ts";
import { checkpoint, type Job } from "../core/job.ts";
import {
  differingStretches,
  mistakesIn,
  type Overlap,
  overlapOf,
  type PrecisionRecall,
  precisionRecall,
} from "../metrics/segmentation.ts";
import { cutsOf, type Gold } from "./gold.ts";
import { fold } from "./letter-runs.ts";
import { piecesAt } from "./segmenter.ts";

/** A model that cuts words, or one that gives their underlying forms. It may know which words it learned from. */
export type MorphFinder = ({ cuts(word: string): number[] } | { morphs(word: string): string[] }) & {
  hasSeen?(word: string): boolean;
};

export interface SegmentationOptions extends Job {
  /** The words that count as seen, in place of those that the model remembers. */
  seen?: Iterable<string>;
  /** How many wrong words, and how many confusions, to list. */
  errors?: number;
}

export interface SegmentationScores {
  words: number;
  /** Left out if either side is canonical, since underlying forms have no place in the word. */
  boundaries?: PrecisionRecall;
  morphemes: PrecisionRecall;
  wordAccuracy: number;
}

export interface Confusion {
  guess: string[];
  gold: string[];
  count: number;
  /** The first word that has it. */
  word: string;
}

export interface SegmentationEvaluation {
  all: SegmentationScores;
  /** Each of these is left out if it has no words, or if nothing says which words were seen. */
  seen?: SegmentationScores;
  unseen?: SegmentationScores;
  /** Whole analyses, the commonest first. */
  wrongWords: Confusion[];
  /** The stretches of morphs that differ, the commonest first. */
  confusions: Confusion[];
}

/** A guess beside the closest of its word's right analyses. */
interface Comparison {
  word: string;
  guess: string[];
  gold: string[];
  boundaries?: Overlap;
  morphemes: Overlap;
  isRight: boolean;
}

export const DEFAULT_ERRORS = 10;
const MOST_ERRORS = 1e6;
const WORDS_BETWEEN_CHECKPOINTS = 1024;

/** Scores a model on labelled words, each row counting once. */
export async function evaluateSegmenter(
  model: MorphFinder,
  gold: Gold,
  options: SegmentationOptions = {},
): Promise<SegmentationEvaluation> {
  const analyze = (word: string) => ("cuts" in model ? piecesAt(word, model.cuts(word)) : model.morphs(word).map(fold));
  warnOfMismatch("the model is", !("cuts" in model), gold, options);
  const known = new Map<string, string[]>();
  const guesses: string[][] = [];
  for (const [index, { word }] of gold.words.entries()) {
    if (index % WORDS_BETWEEN_CHECKPOINTS === 0) await checkpoint(options, "segmenting", index, gold.words.length);
    const guess = known.get(word) ?? analyze(word);
    known.set(word, guess);
    guesses.push(guess);
  }
  return summarize(compareAll(guesses, gold, !("cuts" in model)), options, model.hasSeen?.bind(model));
}

/** Scores another tool's output, in any order. A word's rows are paired in turn, and its last guess serves any more. */
export function evaluateGuesses(guessed: Gold, gold: Gold, options: SegmentationOptions = {}): SegmentationEvaluation {
  const waiting = new Map(guessed.words.map(({ word }) => [word, [] as string[][]]));
  for (const { word, analyses } of guessed.words.toReversed()) waiting.get(word)?.push(analyses[0]);
  const missing = gold.words.filter(({ word }) => !waiting.has(word));
  if (missing.length === gold.words.length) {
    throw new IzwiError("the guesses have none of the gold's words; give the tool's output for those words");
  }
  if (missing.length > 0) {
    const share = `${missing.length} of ${gold.words.length}`;
    options.onWarning?.(`words with no guess are scored as left whole (${share}); the first is "${missing[0].word}"`);
  }
  warnOfMismatch("the guesses are", guessed.canonical, gold, options);
  const guesses = gold.words.map(({ word }) => {
    const left = waiting.get(word) ?? [[word]];
    return (left.length > 1 && left.pop()) || left[0];
  });
  return summarize(compareAll(guesses, gold, guessed.canonical), options);
}

function warnOfMismatch(subject: string, isCanonical: boolean, gold: Gold, { onWarning }: Job): void {
  if (isCanonical === gold.canonical) return;
  const [own, other] = isCanonical ? ["canonical", "surface"] : ["surface", "canonical"];
  onWarning?.(
    `${subject} ${own} but the gold is ${other}, so a morph that changes its spelling counts as wrong; use ${own} gold`,
  );
}

function compareAll(guesses: string[][], { words, canonical }: Gold, guessesAreCanonical: boolean): Comparison[] {
  if (words.length === 0) throw new IzwiError("there are no labelled words; give at least one");
  const hasBoundaries = !canonical && !guessesAreCanonical;
  return words.map(({ word, analyses }, index) =>
    analyses.map((gold) => compare(word, guesses[index], gold, hasBoundaries)).reduce(closer),
  );
}

const compare = (word: string, guess: string[], gold: string[], hasBoundaries: boolean): Comparison => ({
  word,
  guess,
  gold,
  boundaries: hasBoundaries ? overlapOf(cutsOf(guess), cutsOf(gold)) : undefined,
  morphemes: overlapOf(guess, gold),
  isRight: guess.length === gold.length && guess.every((morph, at) => morph === gold[at]),
});

/** The one with fewer wrong boundaries or, failing that, fewer wrong morphemes. */
function closer(best: Comparison, next: Comparison): Comparison {
  const byBoundaries = best.boundaries && next.boundaries && mistakesIn(best.boundaries) - mistakesIn(next.boundaries);
  const gain = byBoundaries || mistakesIn(best.morphemes) - mistakesIn(next.morphemes);
  return next.isRight || gain > 0 ? next : best;
}

function summarize(
  comparisons: Comparison[],
  { seen, errors = DEFAULT_ERRORS }: SegmentationOptions,
  modelHasSeen?: (word: string) => boolean,
): SegmentationEvaluation {
  requireInteger("the number of errors to list", errors, 0, MOST_ERRORS);
  const listed = seen && new Set(Array.from(seen, (word) => fold(word.normalize())));
  const hasSeen = listed ? (word: string) => listed.has(word) : modelHasSeen;
  const scoresWhere = (isSeen: boolean) => {
    const part = comparisons.filter(({ word }) => hasSeen?.(word) === isSeen);
    return part.length > 0 ? scoresOf(part) : undefined;
  };
  const wrong = comparisons.filter(({ isRight }) => !isRight);
  const stretches = wrong.flatMap(({ word, guess, gold }) =>
    differingStretches(guess, gold).map(([guess, gold]) => ({ word, guess, gold })),
  );
  return {
    all: scoresOf(comparisons),
    seen: scoresWhere(true),
    unseen: scoresWhere(false),
    wrongWords: commonest(wrong, true).slice(0, errors),
    confusions: commonest(stretches, false).slice(0, errors),
  };
}

function scoresOf(comparisons: Comparison[]): SegmentationScores {
  const boundaries = comparisons.flatMap(({ boundaries }) => boundaries ?? []);
  return {
    words: comparisons.length,
    boundaries: boundaries.length > 0 ? precisionRecall(boundaries) : undefined,
    morphemes: precisionRecall(comparisons.map(({ morphemes }) => morphemes)),
    wordAccuracy: comparisons.filter(({ isRight }) => isRight).length / comparisons.length,
  };
}

function commonest(mistakes: Omit<Confusion, "count">[], keepsWordsApart: boolean): Confusion[] {
  const tally = new Map<string, Confusion>();
  for (const { word, guess, gold } of mistakes) {
    const key = JSON.stringify([guess, gold, keepsWordsApart && word]);
    const confusion = tally.get(key) ?? { guess, gold, count: 0, word };
    confusion.count++;
    tally.set(key, confusion);
  }
  return [...tally.values()].sort((a, b) => b.count - a.count);
}
