// A unigram vocabulary that cuts as nearly like another segmenter as it can.
import { sum } from "../../core/arrays.ts";
import { IzwiError } from "../../core/errors.ts";
import { checkpoint } from "../../core/job.ts";
import { seededRandom, shuffle } from "../../core/random.ts";
import { APART } from "../alphabet.ts";
import { piecesAt } from "../segmenter.ts";
import { type VocabularyOptions, vocabularySizeOf } from "../vocabulary-size.ts";
import type { CutWord } from "./agreement.ts";
import { PieceSearch } from "./piece-search.ts";
import { WORD_MARK } from "./prepare.ts";
import { BASE_CHARACTERS, DEFAULT_FITTED_SIZE, RESERVED_TOKENS, type UnigramPieces } from "./tokenizer.ts";

const EPOCHS = 8;
/** How far a mistake in a word seen once moves a piece's score, in nats. */
const STEP = 0.3;
/** Frequent words matter more, but new words are like the rare ones, so counts are dampened by this power. */
const DAMPENING = 0.5;
/** In UTF-16 units. A longer piece is spelled from shorter ones. */
const LONGEST_PIECE = 32;
/** The count of a character that is never a piece alone. */
const LEAST_COUNT = 0.1;

/** The wanted pieces of a word, the first with the mark. */
interface MarkedWord {
  pieces: string[];
  count: number;
}

interface Example {
  symbols: Int32Array;
  /** The wanted pieces that are in the vocabulary. */
  labels: number[];
  /** The others, spelled with APART between them. Any way to cut inside them is right. */
  rest: Int32Array;
  weight: number;
}

/** Keeps the commonest pieces, scores them by frequency, and corrects the scores with an averaged perceptron. */
export async function imitate(words: CutWord[], options: VocabularyOptions): Promise<UnigramPieces> {
  const marked = words.map(({ word, cuts, count }) => ({
    pieces: piecesAt(word, cuts).map((piece, index) => (index === 0 ? WORD_MARK + piece : piece)),
    count: count ** DAMPENING,
  }));
  const size = vocabularySizeOf({ vocabularySize: options.vocabularySize ?? DEFAULT_FITTED_SIZE });
  const counts = commonestPieces(marked, size - RESERVED_TOKENS.length);
  const needed = RESERVED_TOKENS.length + counts.size;
  if (needed > size) {
    throw new IzwiError(`the special tokens, bytes and characters alone take ${needed} ids; raise the vocabulary size`);
  }
  const pieces = [...counts.keys()];
  const search = new PieceSearch(pieces);
  const total = sum([...counts.values()]);
  const scores = new Float64Array(search.labels.size + 1);
  for (const [piece, label] of search.labels) scores[label] = Math.log((counts.get(piece) as number) / total);
  const examples = marked.map((word) => exampleOf(word, search));
  const learned = belowZero(await correct(scores, examples, search, options), search);
  const scoreOf = (piece: string) => Math.fround(learned[search.labels.get(piece) as number]);
  return { method: "unigram", pieces, scores: Float64Array.from(pieces, scoreOf) };
}

/** Every character and, up to `size` in all, the commonest longer pieces, with their counts. */
function commonestPieces(words: MarkedWord[], size: number): Map<string, number> {
  const tally = new Map<string, number>();
  for (const { pieces, count } of words) for (const piece of pieces) tally.set(piece, (tally.get(piece) ?? 0) + count);
  const kept = new Map<string, number>();
  for (const text of [...BASE_CHARACTERS, ...tally.keys()]) {
    for (const character of text) kept.set(character, tally.get(character) ?? LEAST_COUNT);
  }
  for (const [piece, count] of [...tally].sort((a, b) => b[1] - a[1])) {
    if (kept.size >= size) break;
    const isUsable = piece.length <= LONGEST_PIECE && !piece.includes(WORD_MARK, 1) && !RESERVED_TOKENS.includes(piece);
    if (isUsable) kept.set(piece, count);
  }
  return kept;
}

function exampleOf({ pieces, count }: MarkedWord, search: PieceSearch): Example {
  const { labels } = search;
  // The mark alone is no cut in the word.
  const plain = pieces[0].slice(WORD_MARK.length);
  const wanted = !labels.has(pieces[0]) && labels.has(plain) ? [WORD_MARK, plain, ...pieces.slice(1)] : pieces;
  return {
    symbols: search.spell(pieces.join("")),
    labels: wanted.flatMap((piece) => labels.get(piece) ?? []),
    rest: search.spell(wanted.filter((piece) => !labels.has(piece)).join(" ")),
    weight: count,
  };
}

async function correct(scores: Float64Array, examples: Example[], search: PieceSearch, job: VocabularyOptions) {
  const random = seededRandom(job.seed);
  // Each change times the steps before it, from which the average follows at the end.
  const lateness = new Float64Array(scores.length);
  let steps = 0;
  const move = (labels: number[], change: number) => {
    for (const label of labels) {
      if (label === APART) continue;
      scores[label] += change;
      lateness[label] += change * steps;
    }
  };
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    await checkpoint(job, "fitting", epoch, EPOCHS);
    shuffle(examples, random);
    for (const { symbols, labels, rest, weight } of examples) {
      const wanted = rest.length === 1 ? labels : labels.concat(search.best(rest, scores));
      const found = search.best(symbols, scores);
      // The pieces that both have go up and down again.
      move(wanted, STEP * weight);
      move(found, -STEP * weight);
      steps++;
    }
  }
  return scores.map((score, label) => score - lateness[label] / steps);
}

/** Scores are read as logarithms of probabilities. The same cost for each character makes them so, and moves no cut. */
function belowZero(scores: Float64Array, search: PieceSearch): Float64Array {
  const cost = scores.reduce((most, score, label) => Math.max(most, score / search.lengthOf(label)), 0);
  return scores.map((score, label) => score - cost * search.lengthOf(label));
}
