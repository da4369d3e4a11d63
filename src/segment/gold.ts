import { IzwiError, inFile } from "../core/errors.ts";
import type { Job } from "../core/job.ts";
import { nameOf, readLines, type Text } from "../text/lines.ts";
import { noTab, type Row, readTable } from "./gold-table.ts";
import { LONGEST_RUN } from "./letter-runs.ts";

/** A labelled word. Its text is in NFC and folded to lower case. */
export interface GoldWord {
  word: string;
  /** The right ways to divide it into morphs: one at least. */
  analyses: string[][];
}

export interface Gold {
  /** One for each row, so a word may come more than once. */
  words: GoldWord[];
  /** Whether the morphs are underlying forms, which need not spell the word. If not, every analysis spells its word. */
  canonical: boolean;
}

/** Underlying forms may take more letters than their word does. */
const LONGEST_ANALYSIS = 2 * LONGEST_RUN;
/** If a smaller share of the rows than this fails to spell, they are slips and not underlying forms. */
const LEAST_CANONICAL_SHARE = 0.01;
/** Below this share they may still be slips, so the user is told. */
const DOUBTFUL_CANONICAL_SHARE = 0.05;
/** So may this many, whatever their share, if any other row does spell its word. */
const MOST_DOUBTFUL_ROWS = 3;
/** What people put between morphs in place of a space. */
const JOINERS = /[-‐‑–|+,;:/\\_.·•=~*>]/g;

export const spells = (morphs: readonly string[], word: string): boolean => morphs.join("") === word;

/** Where each morph but the first begins. */
export function cutsOf(morphs: readonly string[]): number[] {
  const cuts: number[] = [];
  for (const { length } of morphs.slice(0, -1)) cuts.push((cuts.at(-1) ?? 0) + length);
  return cuts;
}

/** Several sets of labelled words as one, which is canonical if any of them is. */
export const poolGold = (golds: readonly Gold[]): Gold => ({
  words: golds.flatMap(({ words }) => words),
  canonical: golds.some(({ canonical }) => canonical),
});

/** Reads rows of `word TAB morph morph, morph morph`, or Morfessor's annotations or segmentations. */
export function readGold(text: Text, job: Job = {}): Promise<Gold> {
  const file = nameOf(text);
  const warn = (reason: string, line: number) => job.onWarning?.(new IzwiError(reason, { file, line }).message);
  return inFile(file, async () => parseGold(await readLines(text), warn));
}

function parseGold(lines: string[], warn: (reason: string, line: number) => void): Gold {
  const { rows, hasTabs } = readTable(lines);
  if (rows.length === 0) throw new IzwiError("there are no labelled words; give rows of a word, a tab and its morphs");
  if (!hasTabs) requireSpelling(rows);
  const words = rows.map(parseRow);
  // A header in a language other than English can be told only by its shape.
  if (words.length > 1 && isMisspelt(words[0]) && isUndivided(words[0])) {
    warn("this row is taken for a header and left out, since its one morph is not its word", rows[0].line);
    rows.shift();
    words.shift();
  }
  const misspelt = rows.filter((_, index) => isMisspelt(words[index]));
  if (misspelt.length === 0) return { words, canonical: false };
  const { line } = misspelt[0];
  const misfits = `in ${misspelt.length} of ${rows.length} rows, this one first, the morphs do not spell the word`;
  if (misspelt.length < LEAST_CANONICAL_SHARE * rows.length) {
    warn(`${misfits}; those rows are left out`, line);
    return { words: words.filter((word) => !isMisspelt(word)), canonical: false };
  }
  if (words.every(isUndivided)) {
    const mend = "put the word in the first column and its morphs, with spaces between them, in the second";
    throw new IzwiError(`the second column neither spells the word nor divides it; ${mend}`, { line });
  }
  const areFew = misspelt.length <= MOST_DOUBTFUL_ROWS && misspelt.length < rows.length;
  if (areFew || misspelt.length < DOUBTFUL_CANONICAL_SHARE * rows.length) {
    warn(`${misfits}, so the file is taken as canonical; if they are slips, mend them`, line);
  }
  return { words, canonical: true };
}

const isMisspelt = ({ word, analyses }: GoldWord): boolean => analyses.some((morphs) => !spells(morphs, word));
const isUndivided = ({ analyses }: GoldWord): boolean => analyses.every((morphs) => morphs.length === 1);

/** With no tabs, only their spelling tells labelled words from running text or from a table with commas. */
function requireSpelling(rows: Row[]): void {
  const misfits = rows.filter(({ cells: [word, morphs = ""] }) => isMisspelt({ word, analyses: divide(morphs, word) }));
  if (misfits.length >= LEAST_CANONICAL_SHARE * rows.length) throw noTab(misfits[0]);
}

/** Every analysis has the commas of its word, so the comma after those is the one that ends it. */
function divide(morphs: string, word: string): string[][] {
  const parts = (word.includes("@@") ? morphs : morphs.replaceAll("@@", " ")).split(",");
  const step = word.split(",").length;
  const analyses: string[][] = [];
  for (let at = 0; at < parts.length; at += step) {
    const analysis = parts.slice(at, at + step).join(",");
    analyses.push(analysis.match(/\S+/g) ?? []);
  }
  return analyses;
}

function parseRow(row: Row): GoldWord {
  if (row.cells.length === 1) throw noTab(row);
  const [word, morphs] = row.cells;
  const parsed = { word, analyses: divide(morphs, word) };
  const fault = faultInShape(parsed) ?? (isMisspelt(parsed) ? faultInJoining(parsed, row) : undefined);
  if (fault) throw new IzwiError(fault, { line: row.line });
  return parsed;
}

function faultInShape({ word, analyses }: GoldWord): string | undefined {
  if (word === "") return "this row has no word; put it in the first column";
  if (/\s/.test(word)) return "the first column has a space in it; put one word there, and its morphs in the second";
  if (word.length > LONGEST_RUN) return `this word is longer than ${LONGEST_RUN} characters; remove the row`;
  if (analyses.some((morphs) => morphs.length === 0)) {
    return analyses.length > 1
      ? "one of this row's alternatives is empty; remove the spare comma"
      : "this row has no morphs; put them in the second column";
  }
  if (analyses.some((morphs) => morphs.join("").length > LONGEST_ANALYSIS)) {
    return `these morphs are longer than ${LONGEST_ANALYSIS} characters in all; remove the row`;
  }
  return undefined;
}

/** Morphs that are parted by anything but spaces would pass for underlying forms. */
function faultInJoining({ word, analyses }: GoldWord, { cells }: Row): string | undefined {
  if (spells(cells.slice(1), word)) return "each morph has a column of its own; put them in one, with spaces between";
  const lettersOf = (text: string) => text.replace(JOINERS, "").replace(/\s/g, "");
  for (const written of [...analyses.map((morphs) => morphs.join(" ")), cells[1]]) {
    const marks = [...new Set(written.match(JOINERS))];
    const joiner = marks.find((mark) => written.split(mark).length > word.split(mark).length);
    if (joiner && (!/\s/.test(written) || lettersOf(written) === lettersOf(word))) {
      return `these morphs are joined by "${joiner}"; put only spaces between them`;
    }
  }
  return undefined;
}
