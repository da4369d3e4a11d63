// Checks and corrects whole texts, which may be Markdown.
import { IzwiError } from "../core/errors.ts";
import { checkpoint, type Job } from "../core/job.ts";
import { characterCount, countWords } from "../text/corpus.ts";
import { foreignLineTest, languageWarning } from "../text/fit.ts";
import { lineBlocks, nameOf, type Text } from "../text/lines.ts";
import type { Mistake, SpellChecker } from "./checker.ts";
import { Prose } from "./prose.ts";

/** Lines and columns are counted from 1, and columns in characters (code points). */
export interface Finding {
  line: number;
  column: number;
  word: string;
  suggestions: string[];
}

export interface FixOptions extends Job {
  /** From 0 to 1: how sure a change must be. The default is 0.95. In OCR output, 0 leaves the fewest errors. */
  confidence?: number;
  /** Is told of each change. Its one suggestion is what was put in. */
  onFix?: (finding: Finding) => void;
}

/** `fix` leaves a word alone unless the chance that its first suggestion is right is at least this. */
const SURE = 0.95;
const LINES_BETWEEN_CHECKPOINTS = 64;
/** So much of a text is enough to tell its language. */
const OPENING_LINES = 200;
const OPENING_LINE_LENGTH = 1000;
const LINE = /([^\r\n]*)(\r\n?|\n|$)/g;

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
  const prose = new Prose();
  const opening: string[] = [];
  for await (const block of lineBlocks(text)) {
    let lines: CheckedLine[] = [];
    for (const { 0: whole, 1: text, 2: ending, index } of decoder.decode(block).matchAll(LINE)) {
      if (whole === "") break;
      lines.push({ number: ++number, text, ending, mistakes: checker.check(prose.of(text, number)) });
      if (number <= OPENING_LINES) opening.push(text.slice(0, OPENING_LINE_LENGTH));
      if (lines.length < LINES_BETWEEN_CHECKPOINTS) continue;
      yield lines;
      lines = [];
      await checkpoint(job, "checking", bytes + index, Infinity);
    }
    bytes += block.length;
    if (lines.length > 0) yield lines;
  }
  const warn = (reason: string, line?: number) =>
    job.onWarning?.(new IzwiError(reason, { file: nameOf(text), line }).message);
  const misfit =
    job.onWarning &&
    /\p{L}/u.test(opening.join()) &&
    languageWarning(await countWords(opening), checker.language, "check the pack");
  if (misfit) warn(misfit);
  if (prose.openSince) warn("this opens code that is never closed, so nothing after it was checked", prose.openSince);
}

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
  const isForeign = foreignLineTest(checker.language);
  for await (const lines of checkLines(checker, text, options)) {
    const fixed = lines.map((line) => {
      const sure = line.mistakes.filter(sureAt(confidence));
      return fixLine(line, sure.length > 0 && isForeign(line.text) ? [] : sure, options);
    });
    yield fixed.join("");
  }
}

const sureAt =
  (least: number) =>
  ({ confidence, suggestions }: Mistake): boolean =>
    confidence >= least && suggestions.length > 0;
export const isSure = sureAt(SURE);

function fixLine(line: CheckedLine, sure: readonly Mistake[], { onFix }: FixOptions): string {
  for (const finding of findingsOf(line, sure)) onFix?.({ ...finding, suggestions: finding.suggestions.slice(0, 1) });
  const pieces = sure.map(
    ({ start, suggestions }, index) => line.text.slice(sure[index - 1]?.end ?? 0, start) + suggestions[0],
  );
  return pieces.join("") + line.text.slice(sure.at(-1)?.end ?? 0) + line.ending;
}
