import { APOSTROPHE, ATTACHED, classAt, DIGIT, HYPHEN, INVISIBLE, LETTER, SPACE, skip } from "./characters.ts";
import { isVowel, type LanguageProfile } from "./language.ts";
import { Orthography, type Span } from "./orthography.ts";

export interface Token extends Span {
  /** A word has a letter in it, as ngo-2010 does. An address is a URL, an e-mail address, an @name or a #tag. */
  kind: "word" | "number" | "address" | "punctuation" | "symbol";
}

export const isSign = ({ kind }: Pick<Token, "kind">): boolean => kind === "punctuation" || kind === "symbol";

const ALPHANUMERIC = LETTER | DIGIT;
const INSIDE_NUMBERS = ".,:/\u00a0\u202f";
const INSIDE_ADDRESSES = ".:@_+";
const LETTER_APOSTROPHE = "ʼ";

// Whatever can fail repeats a bounded number of times, so no text makes these slow.
const PATH = String.raw`[^\s<>"“”]*[\p{L}\p{N}/]`;
const HOST = String.raw`(?:[\p{L}\p{N}-]{1,63}\.){1,8}`;
const ADDRESS = new RegExp(
  [
    String.raw`(?:\p{L}{1,16}-)?(?:\p{L}{2,16}://|www\.)${PATH}`,
    String.raw`[\p{L}\p{N}._%+-]{1,64}@${HOST}\p{L}{2,24}`,
    String.raw`${HOST}(?:com|org|net|gov|edu|info|(?:co|ac|or|go|org|gov)\.[a-z]{2})(?![\p{L}\p{N}])(?:/${PATH})?`,
  ].join("|"),
  "uy",
);
const HANDLE = /[@#]\p{L}[\p{L}\p{M}\p{N}_]{0,99}/uy;
const DOTTED_LETTERS = /\p{Ll}{0,8}(?:\p{Lu}\.){2,8}|(?:\p{Ll}\.){2,8}/uy;
const SIGN = /\.+|-+|\p{RI}{2}|.(?:[\p{M}\p{Cf}\p{EMod}]|(?<=\u200d)\p{ExtPict}){0,32}/suy;
const PUNCTUATION = /\p{P}|ʼ/u;
const HAS_LETTER = /\p{L}/u;

function endOfMatch(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

/** Cuts text into tokens, which hold every character but the white space between them. */
export class Tokenizer {
  readonly orthography: Orthography;

  constructor(profile: LanguageProfile) {
    this.orthography = new Orthography(profile);
  }

  *tokens(text: string): Generator<Token> {
    let inQuotes = false;
    for (let start = skip(text, 0, SPACE); start < text.length; ) {
      const token = this.tokenAt(text, start, inQuotes);
      if (classAt(text, start) === APOSTROPHE) inQuotes = opensQuotes(text, start);
      yield token;
      start = skip(text, token.end, SPACE);
    }
  }

  /** A line's tokens with one space between them. */
  spaced(line: string): string {
    let spaced = "";
    let copied = 0;
    let previousEnd = 0;
    for (const { start, end } of this.tokens(line)) {
      const gap = previousEnd === 0 ? "" : " ";
      // Most tokens already have their one space, and are copied many at a time.
      if (start - previousEnd !== gap.length || (gap && line[previousEnd] !== gap)) {
        spaced += line.slice(copied, previousEnd) + gap;
        copied = start;
      }
      previousEnd = end;
    }
    return spaced + line.slice(copied, previousEnd);
  }

  private tokenAt(text: string, start: number, inQuotes: boolean): Token {
    const token = (kind: Token["kind"], end: number): Token => ({ kind, text: text.slice(start, end), start, end });
    const first = skip(text, start, INVISIBLE);
    const firstClass = classAt(text, first);
    if (firstClass === SPACE) return token("symbol", first);
    if (!(firstClass & ALPHANUMERIC)) {
      const handleEnd = endOfMatch(HANDLE, text, first);
      if (handleEnd > first) return token("address", handleEnd);
      return token(PUNCTUATION.test(text[first]) ? "punctuation" : "symbol", endOfMatch(SIGN, text, first));
    }

    const end = endOfWord(text, first);
    if (classAt(text, end + 1) !== SPACE && INSIDE_ADDRESSES.includes(text[end])) {
      const addressEnd = endOfMatch(ADDRESS, text, first);
      if (addressEnd > end) return token("address", addressEnd);
      const dottedEnd = endOfMatch(DOTTED_LETTERS, text, first);
      if (dottedEnd > end) return token("word", dottedEnd);
    }
    if (firstClass === DIGIT && !HAS_LETTER.test(text.slice(first, end))) return token("number", end);
    return token("word", this.keepsNextMark(text, first, end, inQuotes) ? end + 1 : end);
  }

  /** Whether the mark after a word belongs to it, as in uMnu. and u- and ufun’. */
  private keepsNextMark(text: string, start: number, end: number, inQuotes: boolean): boolean {
    const next = classAt(text, end);
    if (next === SPACE) return false;
    if (next === APOSTROPHE) return text[end] === LETTER_APOSTROPHE || this.isElision(text, end, inQuotes);
    if (text[end + 1] === text[end]) return false;
    if (next === HYPHEN) return this.orthography.isPrefix(text.slice(start, end));
    return text[end] === "." && this.orthography.isAbbreviation(text.slice(start, end));
  }

  private isElision(text: string, at: number, inQuotes: boolean): boolean {
    const { elision, syllables } = this.orthography.profile;
    if (!elision || !(classAt(text, at - 1) & LETTER) || isVowel(text[at - 1], syllables)) return false;
    if (!inQuotes) return true;
    // A vowel is lost before another, and the quotation must have something else to close it.
    const later = skip(text, at + 1, ~APOSTROPHE);
    return isVowel(text.charAt(at + 2), syllables) && later < text.length && !opensQuotes(text, later);
  }
}

/** Whether the single quotation mark at an offset opens a quotation. */
export const opensQuotes = (text: string, at: number): boolean =>
  text[at] === "‘" || (!(classAt(text, at - 1) & ALPHANUMERIC) && (classAt(text, at + 1) & ALPHANUMERIC) !== 0);

function endOfWord(text: string, start: number): number {
  let end = skip(text, start, ALPHANUMERIC | ATTACHED);
  while (joins(text, end)) end = skip(text, end + 1, ALPHANUMERIC | ATTACHED);
  return end;
}

/** Whether the character that follows some letters or digits ties more of them on. */
function joins(text: string, at: number): boolean {
  const after = classAt(text, at + 1);
  if (after === DIGIT && classAt(text, at - 1) === DIGIT && INSIDE_NUMBERS.includes(text[at])) return true;
  const between = classAt(text, at);
  if (between !== HYPHEN && between !== APOSTROPHE) return false;
  const visible = classAt(text, skip(text, at + 1, INVISIBLE));
  return between === HYPHEN ? (visible & ALPHANUMERIC) !== 0 : (visible & LETTER) !== 0 && text[at] !== "‘";
}
