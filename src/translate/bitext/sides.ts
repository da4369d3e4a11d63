// The two sides of a bitext as numbers. A word is known by its features: itself, and its runs of a few letters.
import { PairTable } from "../../core/pair-table.ts";
import { HASH_START, hashStep, Vocabulary } from "../../core/vocabulary.ts";
import { type Lists, SetsBuilder } from "./lists.ts";

export interface Side {
  /** The characters of each sentence other than spaces. */
  lengths: Int32Array;
  /** The kind of mark that ends each sentence, below ENDINGS. */
  endings: Uint8Array;
  /** The distinct words, numbers and marks of each sentence. */
  words: Lists;
  /** The features of each word, the first of which is the word itself. */
  wordFeatures: Lists;
  wordKinds: Uint8Array;
  /** The distinct features of each sentence. */
  features: Lists;
}

/** The sides share their features' ids, so a name or a number has the same id on both. */
export interface Sides {
  source: Side;
  target: Side;
  featureCount: number;
}

const WORD_KINDS = { long: 0, short: 1, number: 2, mark: 3 };
const RUN_LENGTH = 4;
const LONGEST_WORD = 40;
const SHORT_WORD = 3;
/** A capital inside a word begins a name, as in eThekwini. Scripts without spaces give a word for each sign. */
const TERM = /\p{sc=Han}|\p{Lu}*(?:(?!\p{sc=Han})[\p{Ll}\p{Lo}\p{Lm}\p{M}])+|\p{L}+|\p{N}+|\S/gu;
const IGNORED = /[\u0300-\u036f\p{Cf}]/gu;
const QUOTES = /["“”„«»‹›<>]/g;
const APOSTROPHES = /[‘’ʼ]/g;
const ENDING_MARKS = [".。।።", "?？؟", "!！", ":：", ";；", ",，"];
export const ENDINGS = ENDING_MARKS.length + 1;

export function indexSides(source: readonly string[], target: readonly string[]): Sides {
  const features = new FeatureIds();
  return { source: indexSide(source, features), target: indexSide(target, features), featureCount: features.size };
}

function indexSide(sentences: readonly string[], featureIds: FeatureIds): Side {
  const [written, vocabulary] = [new Vocabulary(), new Vocabulary()];
  const termsOfWritten: number[][] = [];
  const lengthOfWritten: number[] = [];
  const lengths = new Int32Array(sentences.length);
  const sentenceWords = new SetsBuilder();
  for (const [index, sentence] of sentences.entries()) {
    for (const text of sentence.split(/\s+/)) {
      const id = written.add(text);
      if (id === termsOfWritten.length) {
        const terms = termsOf(text);
        termsOfWritten.push(terms.map((term) => vocabulary.add(term)));
        lengthOfWritten.push(terms.reduce((length, term) => length + term.length, 0));
      }
      lengths[index] += lengthOfWritten[id];
      for (const term of termsOfWritten[id]) sentenceWords.add(term);
    }
    sentenceWords.endList();
  }

  const terms = vocabulary.words();
  const words = sentenceWords.build();
  const wordFeatures = featureIds.ofWords(terms);
  const features = new SetsBuilder();
  for (let sentence = 0; sentence < sentences.length; sentence++) {
    for (let at = words.starts[sentence]; at < words.starts[sentence + 1]; at++) {
      features.addLists(wordFeatures, words.items[at]);
    }
    features.endList();
  }
  const [endings, wordKinds] = [Uint8Array.from(sentences, endingOf), Uint8Array.from(terms, kindOf)];
  return { lengths, endings, words, wordFeatures, wordKinds, features: features.build() };
}

function termsOf(text: string): string[] {
  if (/^[a-z]+$/.test(text)) return [text];
  const plain = text.normalize("NFKD").replace(IGNORED, "").replace(QUOTES, '"').replace(APOSTROPHES, "'");
  return (plain.match(TERM) ?? []).map((term) => term.toLowerCase());
}

function kindOf(term: string): number {
  if (/\p{L}/u.test(term)) return term.length > SHORT_WORD ? WORD_KINDS.long : WORD_KINDS.short;
  return /\p{N}/u.test(term) ? WORD_KINDS.number : WORD_KINDS.mark;
}

function endingOf(sentence: string): number {
  const last = sentence
    .trimEnd()
    .slice(-8)
    .replace(/[\s"'”’»«>)\]]+$/, "")
    .at(-1);
  return last === undefined ? 0 : ENDING_MARKS.findIndex((marks) => marks.includes(last)) + 1;
}

/** Numbers features by their hash and length, so no string is made for one. */
class FeatureIds {
  size = 0;
  private readonly table = new PairTable(1024);

  ofWords(words: readonly string[]): Lists {
    const features = new SetsBuilder();
    for (const word of words) {
      const bounded = ` ${word} `;
      features.add(this.idOf(bounded, 0, bounded.length));
      if (word.length <= LONGEST_WORD && kindOf(word) === WORD_KINDS.long) {
        for (let at = 0; at + RUN_LENGTH <= bounded.length; at++) features.add(this.idOf(bounded, at, RUN_LENGTH));
      }
      features.endList();
    }
    return features.build();
  }

  private idOf(text: string, start: number, length: number): number {
    let hash = HASH_START;
    for (let at = start; at < start + length; at++) hash = hashStep(hash, text.charCodeAt(at));
    const id = this.table.add(hash, length + 256 * text.charCodeAt(start + 1), this.size + 1) - 1;
    if (id === this.size) this.size++;
    return id;
  }
}
