import { requireInteger } from "../core/errors.ts";
import type { Job } from "../core/job.ts";
import type { Alphabet } from "./alphabet.ts";

export const DEFAULT_VOCABULARY_SIZE = 8000;
const MAX_VOCABULARY_SIZE = 1_000_000;

export interface VocabularyOptions extends Job {
  /** The most pieces to learn, single characters included. */
  vocabularySize?: number;
}

export function vocabularySizeOf({ vocabularySize = DEFAULT_VOCABULARY_SIZE }: VocabularyOptions): number {
  requireInteger("the vocabulary size", vocabularySize, 1, MAX_VOCABULARY_SIZE);
  return vocabularySize;
}

/** Warns if a trainer ended with another number of pieces than was asked for. */
export function reportSize(reached: number, alphabet: Alphabet, options: VocabularyOptions): void {
  const asked = vocabularySizeOf(options);
  if (asked < alphabet.size) {
    options.onWarning?.(
      `the text has ${alphabet.size} different characters, more than the vocabulary size of ${asked}, so every piece is one character; raise the size`,
    );
  } else if (reached < asked) {
    options.onWarning?.(`the vocabulary reached ${reached} pieces, not ${asked}: the text repeats too little for more`);
  }
}
