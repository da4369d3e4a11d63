import { IzwiError } from "../../core/errors.ts";
import { readHuggingFace } from "./huggingface-read.ts";
import { ImportedSegmenter } from "./model.ts";
import { FIRST_BYTE, readSentencePiece } from "./sentencepiece.ts";
import type { Pieces, Tokenizer } from "./tokenizer.ts";

const CROSSES_WORDS = /\p{L}[▁ ]+\p{L}/u;

const fitsInWord = (text: string) => /^\P{White_Space}+$/u.test(text);

/** A segmenter that cuts as a tokenizer.json or a SentencePiece .model does. The bytes say which they are. */
export function importTokenizer(bytes: Uint8Array): ImportedSegmenter {
  const tokenizer = read(bytes);
  const crossing = tokenizer.model.pieces.find((piece) => CROSSES_WORDS.test(piece));
  if (crossing) {
    throw new IzwiError(
      `the piece "${crossing}" spans two words, and izwi cuts each word alone; train a model that splits at white space`,
    );
  }
  const model = withinWords(tokenizer.model);
  if (model.pieces.length === 0) throw new IzwiError("this tokenizer has no pieces; train it first");
  if (new Set(model.pieces).size < model.pieces.length) {
    throw new IzwiError("this tokenizer lists a piece twice, so it is damaged; copy it again");
  }
  return new ImportedSegmenter({ ...tokenizer, model, addedTokens: tokenizer.addedTokens.filter(fitsInWord) });
}

function read(bytes: Uint8Array): Tokenizer {
  const text = new TextDecoder().decode(bytes);
  if (/^\s*\{\s*["}]/.test(text)) return readHuggingFace(text);
  if (bytes[0] === FIRST_BYTE) return readSentencePiece(bytes);
  throw new IzwiError("this is neither a tokenizer.json in UTF-8 nor a SentencePiece .model; give one of those");
}

/** Without the pieces that hold white space, which no word does. */
function withinWords(model: Pieces): Pieces {
  const pieces = model.pieces.filter(fitsInWord);
  if (model.method === "unigram") {
    return { ...model, pieces, scores: model.scores.filter((_, index) => fitsInWord(model.pieces[index])) };
  }
  const known = new Set(pieces);
  const merges = model.merges.filter((merge) => [...merge, merge.join("")].every((piece) => known.has(piece)));
  return { ...model, pieces, merges };
}
