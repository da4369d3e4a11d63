// What prediction needs to know of the text around a word. The tokenizer says what a word is.
import { APOSTROPHE, ATTACHED, classAt, DIGIT, INVISIBLE, LETTER, skip } from "../text/characters.ts";
import type { Span } from "../text/orthography.ts";
import { isSign, opensQuotes, type Tokenizer } from "../text/tokens.ts";

const STOP = /^[.?!]/;
const LINE_BREAK = /[\r\n]/;

export interface Word extends Span {
  opensSentence: boolean;
}

export const lastLine = (text: string): string =>
  text.slice(Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1);

/** A stretch without the marks at its end, as words are offered: uMnu for uMnu. */
export function withoutFinalMarks(text: string): string {
  let end = text.length;
  while (end > 0 && !(classAt(text, end - 1) & (LETTER | DIGIT | ATTACHED))) end--;
  return text.slice(0, end);
}

/** The words of a text, without the marks at their ends. */
export function wordsOf(text: string, tokenizer: Tokenizer): Word[] {
  const words: Word[] = [];
  let [opensSentence, previousEnd] = [true, 0];
  for (const { kind, text: token, start, end } of tokenizer.tokens(text)) {
    opensSentence ||= LINE_BREAK.test(text.slice(previousEnd, start));
    previousEnd = end;
    if (kind === "word") {
      const first = skip(text, start, INVISIBLE);
      const word = withoutFinalMarks(text.slice(first, end));
      words.push({ text: word, start: first, end: first + word.length, opensSentence });
    }
    opensSentence = isSign({ kind }) ? opensSentence || STOP.test(token) : false;
  }
  return words;
}

/** Whether a line ends with a single quotation mark that closes an earlier one, and cannot be a letter as in ng'. */
export function endsQuotation(line: string, tokenizer: Tokenizer): boolean {
  if (classAt(line, line.length - 1) !== APOSTROPHE) return false;
  const { orthography } = tokenizer;
  const before = orthography.lookupForm(line.slice(0, -1));
  if (orthography.profile.apostropheAfter.some((letters) => before.endsWith(letters))) return false;
  const marks = [...tokenizer.tokens(line)].filter(({ start }) => classAt(line, start) === APOSTROPHE);
  const [opening, closing] = marks.slice(-2);
  return closing?.end === line.length && opensQuotes(line, opening.start);
}

/** The abbreviation, with its full stop, that is the last token of a line. */
export function finalAbbreviation(line: string, tokenizer: Tokenizer): Span | undefined {
  if (!line.trimEnd().endsWith(".")) return undefined;
  const last = [...tokenizer.tokens(line)].at(-1);
  return last?.kind === "word" ? last : undefined;
}
