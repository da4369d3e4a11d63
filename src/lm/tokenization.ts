// A text model predicts a line token by token. Each line has exactly one list of tokens and can be rebuilt from it, so
// the tokens' probability is the text's.
import * as v from "valibot";
import { Expansion } from "../core/expansion.ts";
import { Vocabulary } from "../core/vocabulary.ts";
import { type Corpus, normalWords } from "../text/corpus.ts";
import { LINE_END } from "../text/scanner.ts";

export const TokenStyle = v.object({
  /** Punctuation at a word's edge is a token of its own. Otherwise tokens are what white space separates. */
  splitPunctuation: v.boolean(),
  /** Swap the case of each sentence's first letter, so that `Ngiyabonga` and `UJesu` count as `ngiyabonga` and `uJesu`. */
  foldCase: v.boolean(),
});
export type TokenStyle = v.InferOutput<typeof TokenStyle>;

/** Stands on the side of a punctuation token that touches a word. */
const JOINER = "￭";
/** Stands for a JOINER in the text itself. It is white space, so no word holds it. */
const LITERAL_JOINER = "\u2003";
const PLAIN_WORD = /^[a-z]+$/i;
const WORD_CHARACTER = /[\p{L}\p{M}\p{N}]/u;
const TO_LAST_WORD_CHARACTER = /^.*[\p{L}\p{M}\p{N}]/su;

export const isPunctuation = (token: string): boolean => !WORD_CHARACTER.test(token);

export const withoutJoiners = (token: string): string => token.replaceAll(JOINER, "");

function withPunctuationApart(written: string): string[] {
  const word = written.includes(JOINER) ? written.replaceAll(JOINER, LITERAL_JOINER) : written;
  const start = word.search(WORD_CHARACTER);
  if (start < 0) return [word];
  const end = TO_LAST_WORD_CHARACTER.exec(word)?.[0].length ?? word.length;
  const tokens = start > 0 ? [word.slice(0, start) + JOINER, word.slice(start, end)] : [word.slice(0, end)];
  if (end < word.length) tokens.push(JOINER + word.slice(end));
  return tokens;
}

/** Its own inverse: a letter without a one-to-one partner, such as ß, stays. */
export function swapFirstCase(token: string): string {
  const swap = (letter: string) => (letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase());
  const [first] = token;
  const swapped = swap(first);
  return swapped.length === first.length && swap(swapped) === first ? swapped + token.slice(first.length) : token;
}

const WORD = 0;
const SENTENCE_END = 1;
const OTHER = 2;
const roleOf = (token: string) => (isPunctuation(token) ? (/^$|[.?!]/.test(token) ? SENTENCE_END : OTHER) : WORD);

/** The tokens of what white space separates, before any case is folded. */
function unfoldedTokens(word: string, style: TokenStyle): string[] {
  if (PLAIN_WORD.test(word)) return [word];
  const normal = normalWords(word);
  return style.splitPunctuation ? normal.flatMap(withPunctuationApart) : normal;
}

/** One word's tokens, given whether it opens a sentence, and whether the next word then does. */
export function tokensOfWord(word: string, style: TokenStyle, opensSentence: boolean) {
  const tokens = unfoldedTokens(word, style);
  let nextOpensSentence = opensSentence;
  for (let at = 0; at < tokens.length; at++) {
    const role = roleOf(tokens[at]);
    if (role === WORD && nextOpensSentence && style.foldCase) tokens[at] = swapFirstCase(tokens[at]);
    if (role !== OTHER) nextOpensSentence = role === SENTENCE_END;
  }
  return { tokens, nextOpensSentence };
}

/** Turns a stream of word ids into one of token ids. */
export class Tokenization {
  /** By id. The first is the empty token of LINE_END. */
  readonly tokens: string[] = [];
  private readonly style: TokenStyle;
  private readonly ids = new Vocabulary();
  private readonly ofWord = new Expansion();
  private readonly roles: number[] = [];
  private readonly swapped = new Map<number, number>();

  constructor(style: TokenStyle) {
    this.style = style;
    this.ofWord.push([this.idOf("")]);
  }

  /** Introduces the words with the next ids, from 1 on. */
  addWords(words: readonly string[]): void {
    for (let index = 0; index < words.length; index++) this.addWord(words[index]);
  }

  /** The tokens of whole lines. */
  apply(words: Int32Array): Int32Array {
    const tokens = this.ofWord.apply(words);
    return this.style.foldCase ? this.swapCase(tokens) : tokens;
  }

  /** The line that has these tokens. */
  textOf(tokens: readonly string[]): string {
    const ids = Int32Array.from(tokens, (token) => this.idOf(token));
    const line = Array.from(this.style.foldCase ? this.swapCase(ids) : ids, (id) => this.tokens[id]).join(" ");
    if (!this.style.splitPunctuation) return line;
    return line.replaceAll(new RegExp(` ?${JOINER} ?`, "g"), "").replaceAll(LITERAL_JOINER, JOINER);
  }

  private addWord(word: string): void {
    this.ofWord.push(unfoldedTokens(word, this.style).map((token) => this.idOf(token)));
  }

  private idOf(token: string): number {
    const id = this.ids.add(token);
    if (id === this.tokens.length) {
      this.tokens.push(token);
      if (this.style.foldCase) this.roles.push(roleOf(token));
    }
    return id;
  }

  private swapCase(tokens: Int32Array): Int32Array {
    for (let at = 0, opensSentence = true; at < tokens.length; at++) {
      const role = this.roles[tokens[at]];
      if (role === WORD && opensSentence) tokens[at] = this.swappedId(tokens[at]);
      if (role !== OTHER) opensSentence = role === SENTENCE_END;
    }
    return tokens;
  }

  private swappedId(id: number): number {
    const swapped = this.swapped.get(id) ?? this.idOf(swapFirstCase(this.tokens[id]));
    this.swapped.set(id, swapped);
    return swapped;
  }
}

/** The same text with tokens for words. */
export function tokenizeCorpus(corpus: Corpus, style: TokenStyle): Corpus {
  if (!style.splitPunctuation && !style.foldCase) return corpus;
  const tokenization = new Tokenization(style);
  tokenization.addWords(corpus.words.slice(1));
  return { ids: tokenization.apply(corpus.ids), words: tokenization.tokens };
}

/** Whether most lines open with a capital, so that folding case would join more tokens than it parts. */
export function hasSentenceCase({ words, ids }: Corpus): boolean {
  let balance = 0;
  for (let at = 0; at < ids.length; at = ids.indexOf(LINE_END, at) + 1) {
    const letter = /[\p{Lu}\p{Ll}]/u.exec(words[ids[at]])?.[0];
    if (letter) balance += letter === letter.toLowerCase() ? -1 : 1;
  }
  return balance > 0;
}
