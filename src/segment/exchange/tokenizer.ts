// What Hugging Face's and SentencePiece's files have in common.
import { type Preparation, WORD_MARK } from "./prepare.ts";

export const TOKENIZER_FORMATS = ["huggingface", "sentencepiece"] as const;
export type TokenizerFormat = (typeof TOKENIZER_FORMATS)[number];

/** Twice the default of a vocabulary without marks, since many pieces come with and without one. */
export const DEFAULT_FITTED_SIZE = 16_000;

/** Every exported file gives its first ids to these, the next 256 to the bytes, and the rest to the pieces. */
export const SPECIAL_TOKENS = ["<unk>", "<s>", "</s>", "<pad>"];
export const BYTE_TOKENS = Array.from(
  { length: 256 },
  (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`,
);
export const RESERVED_TOKENS = [...SPECIAL_TOKENS, ...BYTE_TOKENS];

/** Pieces of every exported vocabulary, whatever its text had: the mark, and printable ASCII. */
export const BASE_CHARACTERS = [WORD_MARK, ...Array.from({ length: 94 }, (_, at) => String.fromCharCode(0x21 + at))];

export type Merge = [left: string, right: string];

export interface UnigramPieces {
  method: "unigram";
  pieces: string[];
  scores: Float64Array;
}

export interface BpePieces {
  method: "bpe";
  pieces: string[];
  /** Earliest first. */
  merges: Merge[];
}

/** The pieces that can spell text, in the order of their ids. Here a character is a code point. */
export type Pieces = UnigramPieces | BpePieces;

/** All that decides where another tool cuts a word. */
export interface Tokenizer extends Preparation {
  model: Pieces;
  /** Tokens that are cut out of a word before anything else is done to it. */
  addedTokens: string[];
  /** Whether unknown characters in a row are one piece. */
  fusesUnknown: boolean;
}
