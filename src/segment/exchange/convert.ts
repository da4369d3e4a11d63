// Vocabularies that the formats can hold as they are. Ours have no word mark, so a marked piece is added beside the
// plain one, in a way that moves no cut.
import { BpeSegmenter } from "../bpe/model.ts";
import type { Segmenter } from "../segmenter.ts";
import { UnigramSegmenter } from "../unigram/model.ts";
import type { CutWord } from "./agreement.ts";
import { ImportedSegmenter } from "./model.ts";
import { type StepName, WORD_MARK } from "./prepare.ts";
import { BASE_CHARACTERS, type Merge, type Pieces, RESERVED_TOKENS, SPECIAL_TOKENS } from "./tokenizer.ts";

/** A marked piece beats the mark and the piece apart by this: little, but enough for SentencePiece's 32-bit sums. */
const MARKED_BONUS = 2 ** -9;
/** What an exported file does to words anyway. */
const EXPORTED_STEPS: StepName[] = ["NFC", "mark", "markFirst"];

/** Whether a segmenter's own vocabulary can be exported, so that no text is needed. */
export function exportsExactly(segmenter: Segmenter): boolean {
  if (!(segmenter instanceof ImportedSegmenter)) {
    return segmenter instanceof UnigramSegmenter || segmenter instanceof BpeSegmenter;
  }
  const { steps, addedTokens } = segmenter.tokenizer;
  return (
    steps.some((step) => step !== "NFC") &&
    steps.every((step) => EXPORTED_STEPS.includes(step)) &&
    addedTokens.every((token) => SPECIAL_TOKENS.includes(token))
  );
}

/** For a segmenter that exports exactly. With `words`, only the pieces that begin one get a marked form. */
export function convert(segmenter: Segmenter, words?: CutWord[]): Pieces {
  if (segmenter instanceof ImportedSegmenter) return segmenter.tokenizer.model;
  const firsts = words && new Set(words.map(({ word, cuts }) => word.slice(0, cuts[0])));
  const beginsWords = (piece: string) => firsts?.has(piece) ?? true;
  return segmenter instanceof UnigramSegmenter
    ? convertUnigram(segmenter, beginsWords)
    : convertBpe(segmenter as BpeSegmenter, beginsWords);
}

const isExportable = (piece: string) => !piece.includes(WORD_MARK) && !RESERVED_TOKENS.includes(piece);

/** Every way to begin a word pays the same for the mark, so the best way stays the best. */
function convertUnigram(segmenter: UnigramSegmenter, beginsWords: (piece: string) => boolean): Pieces {
  const own = segmenter.pieces().filter(({ piece }) => isExportable(piece));
  const scores = new Map(own.map(({ piece, logProbability }) => [piece, logProbability]));
  const least = own.reduce((least, { logProbability }) => Math.min(least, logProbability), -1);
  scores.set(WORD_MARK, -MARKED_BONUS);
  for (const character of BASE_CHARACTERS) if (!scores.has(character)) scores.set(character, least);
  for (const { piece, logProbability } of own) if (beginsWords(piece)) scores.set(WORD_MARK + piece, logProbability);
  return { method: "unigram", pieces: [...scores.keys()], scores: Float64Array.from(scores.values()) };
}

/** First come merges that join each character of ours from its code points. The mark is merged last. */
function convertBpe(segmenter: BpeSegmenter, beginsWords: (piece: string) => boolean): Pieces {
  const own = segmenter.pieces().filter(isExportable);
  const learned = segmenter.mergedPairs().filter((merge) => isExportable(merge.join("")));
  const characters = own.slice(0, own.length - learned.length);
  const marked = own.filter(beginsWords).map((piece): Merge => [WORD_MARK, piece]);
  const merges = [...characters.flatMap(joining), ...learned, ...marked];
  const pieces = new Set([...characters.join(""), ...BASE_CHARACTERS, ...merges.map((merge) => merge.join(""))]);
  return { method: "bpe", pieces: [...pieces], merges };
}

function joining(character: string): Merge[] {
  const points = [...character];
  return points.slice(1).map((point, index) => [points.slice(0, index + 1).join(""), point]);
}
