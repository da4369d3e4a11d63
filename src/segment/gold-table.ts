// Finds the rows in a file of labelled words, whichever layout it has and however it was saved.
import { IzwiError } from "../core/errors.ts";
import { unquote } from "../text/cells.ts";
import { fold } from "./letter-runs.ts";

export interface Row {
  line: number;
  /** The word, its morphs, and any further columns. */
  cells: string[];
}

const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]/g;
const WORD_HEADING = /^(# ?)?(words?|wordforms?|tokens?|forms?|surface)\b/;
const MORPHS_HEADING = /morph|segment|analys|gold|split/;
/** A title may stand above a header that is no further down than this. */
const HEADER_ROWS = 10;

function cellsOf(line: string): string[] {
  const cells = fold(line.replace(INVISIBLE, "").normalize()).trim().split("\t");
  const bare = cells.map((cell) => unquote(cell.trim()));
  return bare.slice(0, bare.findLastIndex(Boolean) + 1);
}

/** A word may itself begin with `#`, but then its morphs follow. */
const isComment = (cells: string[]): boolean =>
  cells[0].startsWith("# ") || (cells[0].startsWith("#") && cells.length === 1);

const isHeader = ({ cells }: Row): boolean => WORD_HEADING.test(cells[0]) && MORPHS_HEADING.test(cells[1] ?? "");

/** Says why a row that should have a tab, and has none, cannot be read. */
export function noTab({ line, cells }: Row): IzwiError {
  const mark = /^[^,;\s]+ ?([,;])/.exec(cells[0])?.[1];
  const reason = mark
    ? `a ${mark === "," ? "comma" : "semicolon"} stands where a tab should; save the file with tabs between its columns`
    : "this row has no second column; write the word, a tab and its morphs, or begin the line with # if it is a title";
  return new IzwiError(reason, { line });
}

/** Morfessor's annotations: `word morph morph, morph morph`. */
function asAnnotation(row: Row): Row {
  const [text] = row.cells;
  const space = text.search(/\s/);
  return space < 0 ? row : { ...row, cells: [text.slice(0, space), text.slice(space).trim()] };
}

/** Morfessor's segmentations: `count morph + morph`. */
function asSegmentation({ line, cells }: Row): Row {
  const [count, ...parts] = cells[0].split(/\s+/);
  if (!/^\d+$/.test(count) || parts.length % 2 === 0 || parts.some((part, at) => at % 2 === 1 && part !== "+")) {
    throw new IzwiError('this row is not "count morph + morph", as the others are; mend or remove it', { line });
  }
  const morphs = parts.filter((_, at) => at % 2 === 0);
  return { line, cells: [morphs.join(""), morphs.join(" ")] };
}

function belowHeader(rows: Row[]): Row[] {
  return rows.slice(rows.slice(0, HEADER_ROWS).findIndex(isHeader) + 1).filter((row) => !isHeader(row));
}

/** The rows that hold words, in NFC and folded, and whether tabs part their columns. */
export function readTable(lines: readonly string[]): { rows: Row[]; hasTabs: boolean } {
  const rows = lines
    .map((text, index) => ({ line: index + 1, cells: cellsOf(text) }))
    .filter(({ cells }) => cells.length > 0 && !isComment(cells));
  if (rows.some(({ cells }) => cells.length > 1)) return { rows: belowHeader(rows), hasTabs: true };
  const hasCounts = rows.some(({ cells }) => /^\d+\s+\S+\s+\+\s/.test(cells[0]));
  return { rows: hasCounts ? rows.map(asSegmentation) : belowHeader(rows.map(asAnnotation)), hasTabs: false };
}
