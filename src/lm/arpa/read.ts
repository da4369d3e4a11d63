import { bucketStarts } from "../../core/arrays.ts";
import { IzwiError, inFile, requireOneOf } from "../../core/errors.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { fingerprintOf } from "../../core/model-file.ts";
import type { Segmenter } from "../../segment/segmenter.ts";
import { nameOf, type Text } from "../../text/lines.ts";
import { Component } from "../component.ts";
import { trainSpeller } from "../component-trainer.ts";
import { MARK_STYLES, marksOf, WORD_BOUNDARY } from "../marks.ts";
import { findNgram, unigramLevel, type WeightedLevel } from "../ngram/levels.ts";
import { NgramModel } from "../ngram/model.ts";
import { checkNgramOptions } from "../ngram/trainer.ts";
import { TextModel } from "../text-model.ts";
import { type Cutting, UnitCoder } from "../unit-coder.ts";
import type { Origin } from "./origin.ts";
import { parseArpa, Section } from "./parse.ts";

/** A file that izwi wrote names its own settings, and needs only its segmenter, if it has one. */
export interface ImportOptions extends Job {
  /** What the file's units are: "token" (the default), "word", or the pieces of a segmenter. */
  unit?: "token" | "word" | Segmenter;
  /** How the file marks a segmenter's pieces. */
  marks?: (typeof MARK_STYLES)[number];
  foldCase?: boolean;
  quantize?: number;
}

/** The text model in an ARPA file. */
export async function importArpa(text: Text, options: ImportOptions = {}): Promise<TextModel> {
  const { quantize } = options;
  checkNgramOptions({ order: 1, quantize });
  return inFile(nameOf(text), async () => {
    const { units, sections, origin } = await parseArpa(text, options);
    const {
      unit = origin?.splitPunctuation ? "word" : "token",
      marks = origin?.marks,
      foldCase = origin?.foldCase ?? false,
    } = options;
    const cutting = cuttingOf(unit, marks, origin);
    const coder = new UnitCoder(units, cutting);
    if (marks === "boundary" && coder.boundary < 0)
      throw new IzwiError(`it has no unigram ${WORD_BOUNDARY}; check --marks`);
    const seeming = marksOf(units.words());
    if (seeming !== (marks ?? "none")) {
      const kind = seeming === "none" ? "have no marks" : `be word pieces with "${seeming}" marks`;
      options.onWarning?.(`the file's units seem to ${kind}; check --unit and --marks`);
    }
    const recipe = { order: sections.length, smoothing: "imported", quantize };
    const ngrams = NgramModel.of(await arrange(sections, options), recipe);
    const speller = cutting ? undefined : await trainSpeller(coder, [], options);
    const component = new Component(typeof unit === "string" ? unit : unit.kind, coder, ngrams, speller);
    return new TextModel({ splitPunctuation: unit !== "token", foldCase }, [component]);
  });
}

function cuttingOf(
  unit: string | Segmenter,
  marks: string | undefined,
  origin: Origin | undefined,
): Cutting | undefined {
  if ((typeof unit === "string") !== (marks === undefined)) {
    throw new IzwiError("a file of word pieces needs both its segmenter (--unit) and its style of marks (--marks)");
  }
  if (typeof unit === "string") return undefined;
  if (origin?.segmenter && origin.segmenter !== fingerprintOf(unit.store())) {
    throw new IzwiError('its pieces are not those of this segmenter; get its own with "lm export --format segmenter"');
  }
  return { segmenter: unit, marks: requireOneOf("the marks", marks ?? "", MARK_STYLES) };
}

/** The sections as a trie. Pruning by other tools can drop an n-gram's context or suffix, and those are put back. */
async function arrange(sections: Section[], job: Job): Promise<WeightedLevel[]> {
  const [{ size, probabilities, backoffs }] = sections;
  const levels: WeightedLevel[] = [
    { ...unigramLevel(size), probabilities: probabilities.subarray(0, size), backoffs: Float32Array.of(1) },
  ];
  const backoffsOf = [backoffs.subarray(0, size)];
  while (levels.length < sections.length) {
    const depth = levels.length;
    await checkpoint(job, "sorting n-grams", depth, sections.length);
    const missing = new Section(depth);
    const links = findLinks(levels, sections[depth], missing);
    if (missing.size === 0) {
      const sorted = sortLevel(sections[depth], links, levels[depth - 1], backoffsOf[depth - 1]);
      levels.push(sorted.level);
      backoffsOf[depth] = sorted.backoffs;
    } else {
      for (let at = 0; at < missing.size; at++)
        sections[depth - 1].push(missing.units.subarray(at * depth), Number.NaN, 1);
      levels.pop();
    }
  }
  return levels;
}

type Links = { contexts: Int32Array; suffixes: Int32Array };

function findLinks(levels: WeightedLevel[], { size, order, units }: Section, missing: Section): Links {
  const locate = (start: number) => {
    let ngram = units[start];
    for (let depth = 1; depth < order - 1 && ngram >= 0; depth++)
      ngram = findNgram(levels[depth], ngram, units[start + depth]);
    if (ngram < 0) missing.push(units.subarray(start), Number.NaN, 1);
    return ngram;
  };
  return {
    contexts: new Int32Array(size).map((_, row) => locate(row * order)),
    suffixes: new Int32Array(size).map((_, row) => locate(row * order + 1)),
  };
}

function sortLevel(
  section: Section,
  { contexts, suffixes }: Links,
  below: WeightedLevel,
  contextBackoffs: Float32Array,
) {
  const contextCount = below.units.length;
  // The suffixes of one context's n-grams are in the order of their last units.
  const sorted = sortBy(
    contexts,
    contextCount,
    sortBy(
      suffixes,
      contextCount,
      contexts.map((_, row) => row),
    ),
  );
  const rows = sorted.filter((row, at) => {
    const repeats = at > 0 && contexts[row] === contexts[sorted[at - 1]] && suffixes[row] === suffixes[sorted[at - 1]];
    if (repeats && !Number.isNaN(section.probabilities[row]))
      throw new IzwiError(`a ${section.order}-gram is listed twice`);
    return !repeats;
  });
  const probabilityOf = (row: number) =>
    Number.isNaN(section.probabilities[row])
      ? contextBackoffs[contexts[row]] * below.probabilities[suffixes[row]]
      : section.probabilities[row];
  const level: WeightedLevel = {
    units: rows.map((row) => below.units[suffixes[row]]),
    starts: bucketStarts(
      rows.map((row) => contexts[row]),
      contextCount,
    ),
    suffixes: rows.map((row) => suffixes[row]),
    probabilities: new Float32Array(rows.length).map((_, at) => probabilityOf(rows[at])),
    backoffs: contextBackoffs,
  };
  return { level, backoffs: new Float32Array(rows.length).map((_, at) => section.backoffs[rows[at]]) };
}

/** A stable counting sort. */
function sortBy(keys: Int32Array, keyCount: number, rows: Int32Array): Int32Array {
  const next = bucketStarts(keys, keyCount);
  const sorted = new Int32Array(rows.length);
  for (const row of rows) sorted[next[keys[row]]++] = row;
  return sorted;
}
