import { classAt, INVISIBLE, LOWER, skip } from "./characters.ts";
import type { Span } from "./orthography.ts";
import { isSign, type Token, type Tokenizer } from "./tokens.ts";

const STOP = /^[.!?…]/;
const CONTINUES = /^[,;:]/;
const ENDS_CLAUSE = /^[;:]/;
const CLOSES = /^[”’)\]]/;
const OPENS = /^[([]/;
const LINE = /[^\r\n]+/g;

export interface SentenceOptions {
  /** Also ends a sentence at a semicolon or a colon, whatever follows. */
  clauses?: boolean;
}

/** The sentences of a text, which hold all its tokens. A line's end always ends one. */
export function* sentencesOf(
  text: string,
  tokenizer: Tokenizer,
  { clauses = false }: SentenceOptions = {},
): Generator<Span> {
  for (const { 0: line, index } of text.matchAll(LINE)) {
    for (const [start, end] of boundsIn(line, tokenizer, clauses)) {
      yield { text: line.slice(start, end), start: index + start, end: index + end };
    }
  }
}

function* boundsIn(line: string, tokenizer: Tokenizer, clauses: boolean): Generator<[start: number, end: number]> {
  const hasCapitals = line.toLowerCase() !== line;
  let start = -1;
  let previous: Token | undefined;
  let hasWord = false;
  // The end of the last stop and its closing marks, while we wait to see what follows; and where that begins.
  let stop = -1;
  let next = -1;
  let endsClause = false;

  for (const token of tokenizer.tokens(line)) {
    if (start < 0) start = token.start;
    if (!isSign(token)) {
      if (stop >= 0 && (endsClause || !hasCapitals || beginsSentence(token, line[stop - 1] === ".", tokenizer))) {
        yield [start, stop];
        start = next < 0 ? token.start : next;
        hasWord = false;
      }
      stop = -1;
      endsClause = false;
      hasWord ||= token.kind !== "number";
    } else if (STOP.test(token.text)) {
      // The number of a list item is no sentence, and tokenised text has a space in "Dkt ."
      const isAbbreviation =
        previous && token.start > previous.end && tokenizer.orthography.isAbbreviation(previous.text);
      if (hasWord && !(token.text === "." && isAbbreviation)) [stop, next] = [token.end, -1];
    } else if (clauses && hasWord && ENDS_CLAUSE.test(token.text)) {
      [stop, next, endsClause] = [token.end, -1, true];
    } else if (CONTINUES.test(token.text)) stop = -1;
    else if (stop >= 0 && next < 0) {
      if (CLOSES.test(token.text) || (token.start === stop && !OPENS.test(token.text))) stop = token.end;
      else next = token.start;
    }
    previous = token;
  }
  if (previous) yield [start, previous.end];
}

/** Lower case begins no sentence, unless it is a name's prefix straight after a full stop. */
function beginsSentence({ text }: Token, afterFullStop: boolean, { orthography }: Tokenizer): boolean {
  const first = skip(text, 0, INVISIBLE);
  if (classAt(text, first) !== LOWER) return true;
  const parts = orthography.partsOf(text);
  return afterFullStop && parts[0].role === "prefix" && parts.some(({ role }) => role === "name");
}
