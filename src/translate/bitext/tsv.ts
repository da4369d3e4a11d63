// Sentence pairs in tab-separated columns, as scripts and spreadsheets write them.
import { IzwiError } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { unquote } from "../../text/cells.ts";
import { builtInProfiles } from "../../text/language.ts";
import { type Bitext, type LanguagePair, onOneLine } from "./bitext.ts";
import { chooseLanguages, englishName, shortCode } from "./language-names.ts";

type Columns = [source: number, target: number];

/** A title may stand above a header that is no further down than this. */
const HEADER_ROWS = 10;
const LONGEST_HEADING = 40;
const FILLER = /^(texts?|sentences?|segments?|side|za|zw|ke|tz|us|gb|latn)$/;
const ROLES = [/^(source|src|original)$/, /^(target|tgt|trg|translation|translated)$/];
const CELL = /("[^"]*(?:""[^"]*)*"|[^"\t\n]*)(\t|\n|$)/y;
/** A spreadsheet would take a cell that begins so for a formula, or for a quoted cell. */
const NOT_PLAIN = /^["=+\-@]/;

export function parseTsv(lines: readonly string[], options: LanguagePair & Job): Bitext {
  const rows = (quotedRows(lines) ?? lines.map((line) => line.split("\t")))
    .map((cells) => cells.map((cell) => onOneLine(cell).trim()))
    .filter((cells) => cells.some(Boolean));
  if (rows.length === 0) return { source: [], target: [] };
  const first = rows.findIndex((cells) => cells.filter(Boolean).length > 1);
  if (first < 0) {
    throw new IzwiError(
      "no row has two columns; put a tab (not a comma or semicolon) between a sentence and its translation, or give two files with --source and --target",
    );
  }

  const header = findHeader(rows.slice(first, first + HEADER_ROWS), options);
  const heading = header && rows[first + header.row].join("\t");
  const body = header
    ? rows.slice(first + header.row + 1).filter((cells) => cells.join("\t") !== heading)
    : rows.slice(first);
  const columns = header?.columns ?? textColumns(body, options);
  const [source, target] = columns.map((column) => body.map((cells) => cells[column] ?? ""));
  return { source, target };
}

/** The rows, if every quotation mark stands where a spreadsheet would put it. If one does not, all of them are text. */
function quotedRows(lines: readonly string[]): string[][] | undefined {
  if (!lines.some((line) => line.includes('"'))) return undefined;
  const rows: string[][] = [[]];
  const text = lines.join("\n");
  for (CELL.lastIndex = 0; ; ) {
    const [, cell, end] = CELL.exec(text) ?? [];
    // A quotation that opens in one row and closes in a later one is no cell.
    if (cell === undefined || (cell.includes("\t") && cell.includes("\n"))) return undefined;
    rows[rows.length - 1].push(unquote(cell));
    if (end === "") return rows;
    if (end === "\n") rows.push([]);
  }
}

/** A header names two columns, by their languages or else as source and target. */
function findHeader(rows: string[][], pair: LanguagePair): { row: number; columns: Columns } | undefined {
  const wanted = [pair.sourceLang, pair.targetLang].map((name) => name && shortCode(name));
  const codes = [
    ...builtInProfiles().map(({ code }) => shortCode(code)),
    ...wanted.filter((code) => code !== undefined),
  ];
  const names = new Map(codes.flatMap((code) => [code, englishName(code)].map((name) => [name, code])));

  for (const [row, cells] of rows.entries()) {
    const headings = cells.map((cell) => headingOf(cell, names));
    const languages = headings.map(({ language }) => language);
    const [byLanguage, byRole] = [
      wanted.map((code) => (code ? languages.indexOf(code) : -1)),
      [0, 1].map((side) => headings.findIndex(({ role }) => role === side)),
    ];
    const named = [byLanguage, byRole].find(([source, target]) => source >= 0 && target >= 0 && source !== target);
    if (named) return { row, columns: named as Columns };
    const distinct = [...new Set(languages.filter((language) => language !== undefined))];
    if (distinct.length < 2) continue;
    return { row, columns: chooseLanguages(distinct, pair).map((code) => languages.indexOf(code)) as Columns };
  }
  return undefined;
}

/** What a cell such as `Source text (zu-ZA)` says of its column. A cell with any other word in it says nothing. */
function headingOf(cell: string, names: Map<string, string>): { language?: string; role?: number } {
  if (cell.length > LONGEST_HEADING) return {};
  const heading: { language?: string; role?: number } = {};
  const words =
    cell
      .toLowerCase()
      .normalize()
      .match(/\p{L}+/gu) ?? [];
  // Some names have two words, as Northern Sotho and Isi Zulu do.
  const named = names.get(words.join(" ")) ?? names.get(shortCode(words.join("")));
  if (named) return { language: named };
  for (const word of words.filter((word) => !FILLER.test(word))) {
    const role = ROLES.findIndex((pattern) => pattern.test(word));
    const language = role < 0 ? names.get(shortCode(word)) : undefined;
    if (role >= 0) heading.role = role;
    else if (language) heading.language ??= language;
    else return {};
  }
  return heading;
}

/** Without a header, the first two columns that hold words: numbers and scores are passed over. */
function textColumns(rows: string[][], job: Job): Columns {
  const sample = rows.slice(0, 1000);
  const width = Math.max(...sample.map((cells) => cells.length));
  const columns = Array.from({ length: width }, (_, column) => column).filter(
    (column) => 2 * sample.filter((cells) => /\p{L}/u.test(cells[column] ?? "")).length >= sample.length,
  );
  const [source, target] = columns.length < 2 ? [0, 1] : columns;
  if (columns.length > 2) {
    job.onWarning?.(
      `taking columns ${source + 1} and ${target + 1} as source and target; to take others, head them "source" and "target"`,
    );
  }
  return [source, target];
}

/** A row for each pair, with no header and no quoting. A space before a cell keeps it text in a spreadsheet. */
export const tsvRow = (cells: readonly string[]): string =>
  cells.map((cell) => cell.replaceAll("\t", " ").replace(NOT_PLAIN, " $&")).join("\t");
