// Factors as text: on each row a word and its lemma, tags or whatever else. CoNLL-U is read too.
import { IzwiError, inFile } from "../../core/errors.ts";
import { unquote } from "../../text/cells.ts";
import { nameOf, readLines, type Text } from "../../text/lines.ts";
import { commonest } from "../classes/class-file.ts";

export interface FactorFile {
  names: string[];
  /** Each word's value in each column, where it has one. */
  rows: Map<string, (string | undefined)[]>;
  file?: string;
}

interface Row {
  line: number;
  cells: string[];
}

const MOST_COLUMNS = 6;
/** A title may stand above a header that is no further down than this. */
const HEADER_ROWS = 10;
const WORD_HEADING = /^(# ?)?(words?|word[ _-]?forms?|tokens?|forms?|surface)$/i;
const FACTOR_HEADING = /^(lemma|tag|[ux]?pos|stem|class)/i;
const CONLLU_ROW = /^\d+([-.]\d+)?(\t[^\t]*){9}$/;

/** `taken` has the names of the other factors. A word on several rows takes its commonest value in each column. */
export async function readFactorFile(text: Text, taken: readonly string[]): Promise<FactorFile> {
  const file = nameOf(text);
  const lines = (await readLines(text)).map((line) => line.normalize().replace(/[\u200b\ufeff]/g, ""));
  const isConllu = lines.some((line) => CONLLU_ROW.test(line.trim()));
  const { headings, rows } = await inFile(file, () => (isConllu ? conlluTable(lines) : plainTable(lines)));
  const names: string[] = [];
  const columns = headings.flatMap((heading, at) => {
    const given = rows
      .map(({ cells }) => [cells[0], cells[at + 1]] as const)
      .filter(([, cell]) => cell && cell !== "_");
    if (given.length === 0) return [];
    const name = heading
      .toLowerCase()
      .match(/\p{L}[\p{L}\p{M}\p{N}]*/gu)
      ?.join("_");
    let free = name ?? `column${at + 2}`;
    while (taken.includes(free) || names.includes(free)) free = `file_${free}`;
    names.push(free);
    return [commonest(given)];
  });
  if (columns.length === 0 || columns.length > MOST_COLUMNS) {
    const reason = `it has ${columns.length} columns of factors; give a word and 1 to ${MOST_COLUMNS} more columns on each row`;
    throw new IzwiError(reason, { file });
  }
  const words = new Set(rows.map(({ cells }) => cells[0]));
  return { names, rows: new Map(Array.from(words, (word) => [word, columns.map((column) => column.get(word))])), file };
}

function conlluTable(lines: readonly string[]) {
  const rows = lines.flatMap((text, index): Row[] => {
    if (text.trim() === "" || text.trim().startsWith("#")) return [];
    if (!CONLLU_ROW.test(text.trim()))
      throw new IzwiError("this row lacks the ten columns of CoNLL-U; mend or remove it", { line: index + 1 });
    const [id, ...cells] = text.split("\t").map((cell) => cell.trim());
    return /^\d+$/.test(id) ? [{ line: index + 1, cells }] : [];
  });
  return { headings: ["lemma", "upos", "xpos", "feats"], rows };
}

/** Tabs if half the rows have one; otherwise whichever of these most rows have, since a word or a tag may hold the others. */
function separatorOf(lines: readonly string[]): string {
  const having = (mark: string) => lines.filter((line) => line.trim().includes(mark, 1)).length;
  if (2 * having("\t") >= lines.filter((line) => line.trim() !== "").length) return "\t";
  return ["\t", ";", ",", "|", " "].reduce((best, mark) => (having(mark) > having(best) ? mark : best));
}

function cellsOf(line: string, separator: string): string[] {
  const cell =
    separator === " "
      ? /("(?:[^"]|"")+"|\S+)(?:\s+|$)/g
      : `( *"(?:[^"\\t]|"")*" *|[^${separator}]*)(?:[${separator}]|$)`;
  const cells = Array.from(line.matchAll(new RegExp(cell, "g")), ([, text]) => unquote(text.trim()));
  return cells.slice(0, cells.findLastIndex(Boolean) + 1);
}

/** Where a header has the word, or -1 for any other row. A later column needs more proof, as "form" may be a lemma. */
function wordColumnIn(cells: readonly string[]): number {
  const column = cells.findIndex((cell) => WORD_HEADING.test(cell));
  return cells.length > 1 && (column === 0 || cells.some((cell) => FACTOR_HEADING.test(cell))) ? column : -1;
}

function plainTable(lines: readonly string[]) {
  const separator = separatorOf(lines);
  const all = lines
    .map((text, index) => ({ line: index + 1, text, cells: cellsOf(text, separator) }))
    .filter(({ cells }) => cells.length > 0);
  // A spreadsheet may have empty columns to the left.
  const margin = all.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Number.POSITIVE_INFINITY);
  for (const { cells } of all) cells.splice(0, margin);
  const header = all.slice(0, HEADER_ROWS).find(({ cells }) => wordColumnIn(cells) >= 0);
  const rows = all.filter(({ line, text, cells }) => {
    const isComment =
      separator === " " ? text.startsWith("# ") && cells.length > 2 : /^#./.test(text) && cells.length === 1;
    return line > (header?.line ?? 0) && !isComment && !/^sep=.$/.test(text) && cells.join() !== header?.cells.join();
  });
  const width = header?.cells.length ?? rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  for (const { line, text, cells } of rows) {
    if (cells.length > width) {
      throw new IzwiError(`this row has ${cells.length} columns, and the header ${width}; put tabs between columns`, {
        line,
      });
    }
    if (cells.length === 1 && (separator === " " || !text.includes(separator))) {
      throw new IzwiError("this row has one column; give a word and its factors, parted as on the other rows", {
        line,
      });
    }
    // Spaces cannot show which column is empty.
    if (separator === " " && cells.length < width) {
      throw new IzwiError(
        `this row has ${cells.length} columns, and another ${width}; write _ for an empty one, or use tabs`,
        { line },
      );
    }
  }
  if (header) {
    const column = wordColumnIn(header.cells);
    for (const { cells } of [header, ...rows]) cells.unshift(cells.splice(column, 1)[0] ?? "");
  }
  return { headings: header?.cells.slice(1) ?? Array.from({ length: width - 1 }, () => ""), rows };
}
