import { IzwiError } from "../core/errors.ts";
import { unquote } from "../text/cells.ts";
import { nameOf, readLines, type Text } from "../text/lines.ts";
import type { Correction } from "./learn.ts";

const WRONG_HEADING = /^(# ?)?(wrong|incorrect|typos?|typed|errors?|mistakes?|misspel\w+|ocr|original)\b/i;
const RIGHT_HEADING = /^(# ?)?(right|correct\w*|meant|fixed|truth|gold|reference)\b/i;
/** A title may stand above a header that is no further down than this. */
const HEADER_ROWS = 10;
const LONGEST_HEADING = 24;

/** The columns of the wrong and the right text, if this row names them. */
function columnsIn(cells: string[]): [wrong: number, right: number] | undefined {
  const [wrong, right] = [WRONG_HEADING, RIGHT_HEADING].map((heading) =>
    cells.findIndex((cell) => cell.length <= LONGEST_HEADING && heading.test(cell)),
  );
  return wrong >= 0 && right >= 0 ? [wrong, right] : undefined;
}

/** Rows of `wrong TAB right`, of words or whole lines. A header may name the columns; any others are ignored. */
export async function readCorrections(text: Text): Promise<Correction[]> {
  const rows = (await readLines(text))
    .map((row, index) => ({ line: index + 1, cells: row.split("\t").map((cell) => unquote(cell.trim())) }))
    .filter(({ cells }) => cells.some(Boolean) && !(cells[0].startsWith("#") && !cells[1]));
  const header = rows.slice(0, HEADER_ROWS).findIndex(({ cells }) => columnsIn(cells));
  const [wrong, right] = (header >= 0 && columnsIn(rows[header].cells)) || [0, 1];
  return rows.slice(header + 1).flatMap(({ line, cells }) => {
    if (header >= 0 && columnsIn(cells)) return [];
    if (cells.length > Math.max(wrong, right)) return { wrong: cells[wrong], right: cells[right] };
    throw new IzwiError(
      "this row lacks a column; write the wrong text, a tab (not a comma or semicolon) and the right text, or give the right text's file with --right",
      { file: nameOf(text), line },
    );
  });
}

/** A text and its correction, line for line. */
export async function pairLines(wrongText: Text, rightText: Text): Promise<Correction[]> {
  let [wrong, right] = [await readLines(wrongText), await readLines(rightText)];
  // Recognisers put blank lines between paragraphs.
  if (wrong.length !== right.length)
    [wrong, right] = [wrong, right].map((lines) => lines.filter((line) => line.trim() !== ""));
  if (wrong.length !== right.length) {
    throw new IzwiError(
      `the wrong text has ${wrong.length} lines and the right text has ${right.length}; make them match line for line`,
      { file: nameOf(rightText) },
    );
  }
  return wrong
    .map((line, index) => ({ wrong: line, right: right[index] }))
    .filter((pair) => (pair.wrong + pair.right).trim() !== "");
}
