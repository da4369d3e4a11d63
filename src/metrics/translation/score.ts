import { IzwiError, requireInteger } from "../../core/errors.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { DEFAULT_SEED } from "../../core/random.ts";
import { type Interval, intervalOf, pairedPValue, resampler } from "../bootstrap.ts";
import { type BleuParts, bleuPartsOf } from "./bleu.ts";
import { type ByMeasure, byMeasure, MEASURE_NAMES, MEASURES } from "./measures.ts";
import { notesOn } from "./notes.ts";

export const DEFAULT_RESAMPLES = 1000;
/** In UTF-16 code units. It bounds TER's time and memory. */
export const LONGEST_SCORED_LINE = 1_000_000;

type Lines = readonly string[];

export interface TranslationScoreOptions extends Job {
  /** Resamples of the sentences, for intervals and p-values. */
  resamples?: number;
  /** Also give each sentence's own scores. */
  bySentence?: boolean;
  /** For messages: the systems' names, then the references'. */
  names?: Lines;
}

export interface TranslationScores extends ByMeasure<number> {
  /** 95% bootstrap intervals. */
  intervals: ByMeasure<Interval>;
  /** Against the first system, which has none. */
  pValues?: ByMeasure<number>;
  bleuParts: BleuParts;
  sentences: number;
  bySentence?: ByMeasure<number>[];
  /** How each figure was made. */
  signatures: ByMeasure<string>;
  /** Reasons not to take the figures at face value. */
  notes: string[];
}

/** chrF, BLEU and TER of raw text. `references` holds whole texts, each matching `hypotheses` line for line. */
export async function scoreTranslations(
  hypotheses: Lines,
  references: readonly Lines[],
  options: TranslationScoreOptions = {},
): Promise<TranslationScores> {
  return (await compareTranslations([hypotheses], references, options))[0];
}

/** Scores each system, and tests each later one against the first with a paired bootstrap. */
export async function compareTranslations(
  systems: readonly Lines[],
  references: readonly Lines[],
  options: TranslationScoreOptions = {},
): Promise<TranslationScores[]> {
  const { resamples = DEFAULT_RESAMPLES, seed = DEFAULT_SEED } = options;
  requireInteger("the number of resamples", resamples, 40, 1_000_000);
  checkTexts(systems, references, options.names);
  const sentences = references[0].length;
  const tables = await countStatistics(systems, references, options);
  const resampled = await resampleScores(tables, sentences, resamples, options);
  const everyLine = Int32Array.from(references[0].keys());
  const totals = tables.map((table) => sumRows(table, everyLine));
  const scores = totals.map(scoresOf);
  const method = `nrefs:${references.length}|bs:${resamples}|seed:${seed}`;
  return scores.map((score, system) => ({
    ...score,
    intervals: byMeasure((name) => intervalOf(resampled[system][name])),
    ...(system > 0 && {
      pValues: byMeasure((name) =>
        pairedPValue(resampled[0][name], resampled[system][name], score[name] - scores[0][name]),
      ),
    }),
    bleuParts: bleuPartsOf(totals[system].bleu),
    sentences,
    ...(options.bySentence && {
      bySentence: Array.from(everyLine, (line) => scoresOf(sumRows(tables[system], Int32Array.of(line)))),
    }),
    signatures: byMeasure((name) => `${method}|${MEASURES[name].settings}|tool:izwi`),
    notes: notesOn(systems[system], references, totals[system].bleu),
  }));
}

function checkTexts(systems: readonly Lines[], references: readonly Lines[], names?: Lines): void {
  if (systems.length === 0 || references.length === 0) {
    throw new IzwiError("give at least one translation and one reference");
  }
  const texts = [...systems, ...references];
  const nameOf = (text: number) =>
    names?.[text] ?? (text < systems.length ? `translation ${text + 1}` : `reference ${text - systems.length + 1}`);
  for (const [text, lines] of texts.entries()) {
    if (lines.length !== texts[0].length) {
      throw new IzwiError(
        `${nameOf(0)} has ${texts[0].length} lines and ${nameOf(text)} has ${lines.length}; they must match line for line`,
      );
    }
    const long = lines.findIndex((line) => line.length > LONGEST_SCORED_LINE);
    if (long >= 0) {
      throw new IzwiError(`a line is longer than ${LONGEST_SCORED_LINE} characters; give one sentence a line`, {
        file: nameOf(text),
        line: long + 1,
      });
    }
  }
  if (texts[0].length === 0) throw new IzwiError("there are no lines to score", { file: nameOf(0) });
}

/** Rows of statistics, one after another. */
type Table = ByMeasure<Float64Array>;

async function countStatistics(systems: readonly Lines[], references: readonly Lines[], job: Job): Promise<Table[]> {
  const sentences = references[0].length;
  const tables = systems.map(() => byMeasure((name) => new Float64Array(sentences * MEASURES[name].width)));
  for (let line = 0; line < sentences; line++) {
    await checkpoint(job, "scoring", line, sentences);
    const alternatives = references.map((lines) => lines[line]);
    for (const name of MEASURE_NAMES) {
      const { References, width } = MEASURES[name];
      const ready = new References(alternatives);
      for (const [system, lines] of systems.entries()) {
        tables[system][name].set(ready.statistics(lines[line]), line * width);
      }
    }
  }
  return tables;
}

async function resampleScores(
  tables: readonly Table[],
  sentences: number,
  resamples: number,
  job: Job,
): Promise<ByMeasure<Float64Array>[]> {
  const resample = resampler(sentences, job.seed);
  const resampled = tables.map(() => byMeasure(() => new Float64Array(resamples)));
  for (let done = 0; done < resamples; done++) {
    await checkpoint(job, "resampling", done, resamples);
    const lines = resample();
    for (const [system, table] of tables.entries()) {
      const scores = scoresOf(sumRows(table, lines));
      for (const name of MEASURE_NAMES) resampled[system][name][done] = scores[name];
    }
  }
  return resampled;
}

const scoresOf = (sums: Table) => byMeasure((name) => MEASURES[name].scoreOf(sums[name]));

const sumRows = (table: Table, lines: Int32Array): Table =>
  byMeasure((name) => sumColumns(table[name], MEASURES[name].width, lines));

function sumColumns(rows: Float64Array, width: number, lines: Int32Array): Float64Array {
  const sums = new Float64Array(width);
  for (let at = 0; at < lines.length; at++) {
    const start = lines[at] * width;
    for (let column = 0; column < width; column++) sums[column] += rows[start + column];
  }
  return sums;
}
