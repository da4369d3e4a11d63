import { IzwiError, requireOneOf } from "../../core/errors.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { seededRandom, shuffle } from "../../core/random.ts";
import type { WordCounts } from "../../text/corpus.ts";
import type { Segmenter } from "../segmenter.ts";
import { type Agreement, agreementOf, type CutWord } from "./agreement.ts";
import { convert, exportsExactly } from "./convert.ts";
import { writeHuggingFace } from "./huggingface-write.ts";
import { imitate } from "./imitate.ts";
import { importTokenizer } from "./import.ts";
import { writeSentencePiece } from "./sentencepiece.ts";
import { type Pieces, RESERVED_TOKENS, TOKENIZER_FORMATS, type TokenizerFormat } from "./tokenizer.ts";

const WRITERS: Record<TokenizerFormat, (model: Pieces) => Uint8Array> = {
  huggingface: (model) => new TextEncoder().encode(writeHuggingFace(model)),
  sentencepiece: writeSentencePiece,
};

/** In UTF-16 units. Anything longer is no word, and is neither fitted nor measured. */
const LONGEST_WORD = 256;
const HELD_OUT_SHARE = 0.1;
const MOST_HELD_OUT = 2000;
const WORDS_PER_CHECKPOINT = 4096;

export interface ExportOptions extends Job {
  format: TokenizerFormat;
  /** Of the text that the tokenizer is for. An approximation needs them. */
  words?: WordCounts;
  /** The most ids of an approximation. */
  vocabularySize?: number;
}

export interface ExportedTokenizer {
  bytes: Uint8Array;
  method: Pieces["method"];
  /** The number of ids, reserved ones included. */
  vocabularySize: number;
  isApproximation: boolean;
  /** On all of the given words. */
  agreement?: Agreement;
  /** On the rare words that an approximation was not fitted to. */
  heldOutAgreement?: Agreement;
}

/** A segmenter as a file for Hugging Face's tokenizers or SentencePiece, and how nearly that file cuts like it. */
export async function exportTokenizer(segmenter: Segmenter, options: ExportOptions): Promise<ExportedTokenizer> {
  const write = WRITERS[requireOneOf("the format", options.format, TOKENIZER_FORMATS)];
  const words = options.words && (await cutAll(segmenter, options.words, options));
  if (words?.length === 0) {
    throw new IzwiError(
      `the text has no word of up to ${LONGEST_WORD} characters; give text with spaces between words`,
    );
  }
  const isApproximation = !exportsExactly(segmenter);
  let heldOut: CutWord[] = [];
  let model: Pieces;
  if (!isApproximation) {
    if (options.vocabularySize !== undefined) {
      throw new IzwiError(
        `this ${segmenter.kind} segmenter is exported with its own vocabulary; for another size, train it again`,
      );
    }
    model = convert(segmenter, words);
  } else if (words) {
    heldOut = someRarest(words, options.seed);
    const isHeldOut = new Set(heldOut);
    const fitted = words.filter((word) => !isHeldOut.has(word));
    model = await imitate(fitted, options);
  } else {
    throw new IzwiError(
      `the format cannot hold this ${segmenter.kind} segmenter, only a vocabulary fitted to its cuts on some text; give that text too, as in "izwi segment export corpus.txt ..."`,
    );
  }
  const bytes = write(model);
  // Read back, so that what is measured is the file.
  const exported = importTokenizer(bytes);
  return {
    bytes,
    method: model.method,
    vocabularySize: RESERVED_TOKENS.length + model.pieces.length,
    isApproximation,
    agreement: agreementOf(exported, words ?? []),
    heldOutAgreement: agreementOf(exported, heldOut),
  };
}

async function cutAll(segmenter: Segmenter, { words, counts }: WordCounts, job: Job): Promise<CutWord[]> {
  const cut: CutWord[] = [];
  for (const [index, word] of words.entries()) {
    if (index % WORDS_PER_CHECKPOINT === 0) await checkpoint(job, "cutting", index, words.length);
    if (word.length <= LONGEST_WORD) cut.push({ word, cuts: segmenter.cuts(word), count: counts[index] });
  }
  return cut;
}

/** The rarest words are most like those that the text lacks, and the fit misses them least. */
function someRarest(words: CutWord[], seed?: number): CutWord[] {
  const least = words.reduce((least, { count }) => Math.min(least, count), Infinity);
  const rarest = words.filter(({ count }) => count === least);
  shuffle(rarest, seededRandom(seed));
  return rarest.slice(0, Math.min(MOST_HELD_OUT, Math.floor(HELD_OUT_SHARE * rarest.length)));
}
