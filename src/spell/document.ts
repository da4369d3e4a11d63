// Checks and corrects whole texts, which may be Markdown.
import { IzwiError } from "../core/errors.ts";
import { checkpoint, type Job } from "../core/job.ts";
import { characterCount } from "../text/corpus.ts";
import { lineBlocks, type Text } from "../text/lines.ts";
import type { Mistake, SpellChecker } from "./checker.ts";

/** Lines and columns are counted from 1, and columns in characters (code points). */
export interface Finding {
  line: number;
  column: number;
  word: string;
  suggestions: string[];
}

export interface FixOptions extends Job {
  /** From 0 to 1: how sure a change must be. The default is 0.95. About 0.6 leaves the fewest errors in OCR output. */
  confidence?: number;
  /** Is told of each change. Its one suggestion is what was put in. */
  onFix?: (finding: Finding) => void;
}

/** `fix` leaves a word alone unless the chance that its first suggestion is right is at least this. */
const SURE = 0.95;
const LINES_BETWEEN_CHECKPOINTS = 64;
const LINE = /([^\r\n]*)(\r\n?|\n|$)/g;
const FENCE = /^[ \t>]{0,16}(`{3,}|~{3,})([^`]*)$/;
/** Code spans, link targets, and HTML tags and entities. */
const NOT_PROSE =
  /(?<!`)(`{1,4})[^`].{0,2000}?(?<!`)\1(?!`)|\]\([^\s)]{1,2000}|<\/?[a-z][a-z\d]*(?:\s[^<>=]{1,40}=[^<>]{0,2000})?\/?>|&[a-z]{2,8};/g;
const MAY_HAVE_MARKUP = /[`\]<&]/;

interface CheckedLine {
  number: number;
  text: string;
  ending: string;
  mistakes: Mistake[];
}

/** Gives the lines a few at a time, so that a caller can show what is found while the rest is checked. */
async function* checkLines(checker: SpellChecker, text: Text, job: Job): AsyncGenerator<CheckedLine[]> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let number = 0;
  let bytes = 0;
  let openFence: string | undefined;
  for await (const block of lineBlocks(text)) {
    let lines: CheckedLine[] = [];
    for (const { 0: whole, 1: text, 2: ending, index } of decoder.decode(block).matchAll(LINE)) {
      if (whole === "") break;
      const [, fence, label] = text.match(FENCE) ?? [];
      const isCode = openFence !== undefined || fence !== undefined;
      if (openFence === undefined) openFence = fence;
      else if (fence?.startsWith(openFence) && label.trim() === "") openFence = undefined;
      lines.push({ number: ++number, text, ending, mistakes: isCode ? [] : checker.check(proseOf(text)) });
      if (lines.length < LINES_BETWEEN_CHECKPOINTS) continue;
      yield lines;
      lines = [];
      await checkpoint(job, "checking", bytes + index, Infinity);
    }
    bytes += block.length;
    if (lines.length > 0) yield lines;
  }
}

const proseOf = (line: string): string =>
  MAY_HAVE_MARKUP.test(line) ? line.replace(NOT_PROSE, (markup) => " ".repeat(markup.length)) : line;

function findingsOf({ number, text }: CheckedLine, mistakes: readonly Mistake[]): Finding[] {
  let column = 1;
  return mistakes.map(({ word, start, suggestions }, index) => {
    column += characterCount(text.slice(mistakes[index - 1]?.start ?? 0, start));
    return { line: number, column, word, suggestions };
  });
}

/** The mistakes in a text, in order. Markdown's code and link targets are passed over. */
export async function* checkText(checker: SpellChecker, text: Text, job: Job = {}): AsyncGenerator<Finding> {
  for await (const lines of checkLines(checker, text, job)) {
    for (const line of lines) if (line.mistakes.length > 0) yield* findingsOf(line, line.mistakes);
  }
}

/** The text with the mistakes that the checker is sure of put right. All else stays as it is, but a byte order mark. */
export async function* fixText(checker: SpellChecker, text: Text, options: FixOptions = {}): AsyncGenerator<string> {
  const { confidence = SURE } = options;
  if (!(confidence >= 0 && confidence <= 1))
    throw new IzwiError(`the confidence must be from 0 to 1, not ${confidence}`);
  for await (const lines of checkLines(checker, text, options)) {
    yield lines.map((line) => fixLine(line, options)).join("");
  }
}

const sureAt =
  (least: number) =>
  ({ confidence, suggestions }: Mistake): boolean =>
    confidence >= least && suggestions.length > 0;
export const isSure = sureAt(SURE);

function fixLine(line: CheckedLine, { onFix, confidence = SURE }: FixOptions): string {
  const sure = line.mistakes.filter(sureAt(confidence));
  for (const finding of findingsOf(line, sure)) onFix?.({ ...finding, suggestions: finding.suggestions.slice(0, 1) });
  const pieces = sure.map(
    ({ start, suggestions }, index) => line.text.slice(sure[index - 1]?.end ?? 0, start) + suggestions[0],
  );
  return pieces.join("") + line.text.slice(sure.at(-1)?.end ?? 0) + line.ending;
}
