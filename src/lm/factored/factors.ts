// Gives every unit its factors.
import { sum } from "../../core/arrays.ts";
import { IzwiError, requireOneOf } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { trainSegmenter, UNLABELLED_METHODS } from "../../segment/methods.ts";
import { requireSurface } from "../../segment/segmenter.ts";
import { LINE_END } from "../../text/scanner.ts";
import { commonest } from "../classes/class-file.ts";
import { checkClustering, learnClasses, lookUp, sizesOf } from "../classes/clustering.ts";
import { bigramsOf, type Items, itemsOf } from "../classes/items.ts";
import { mapped } from "../classes/members.ts";
import { countNgrams } from "../ngram/count.ts";
import type { CountedLevel } from "../ngram/levels.ts";
import { withoutJoiners } from "../tokenization.ts";
import { newUnits, UnitCoder } from "../unit-coder.ts";
import { UNKNOWN } from "../unit-model.ts";
import { AFFIX_FACTORS, affixesOf } from "./affixes.ts";
import { type FactorFile, readFactorFile } from "./factor-file.ts";
import type { FactorOptions } from "./options.ts";
import type { Factor } from "./stepper.ts";

export type { Factor };

/** Pieces for `bpe` and `unigram`: enough for common stems to be whole. */
const VOCABULARY_SIZE = 8000;
/** A factor file that has less of the text than this is likelier a mistake than a choice. */
const LEAST_COVERAGE = 0.1;

/** The options, checked and with their file read. It can be used for several coders, as a stream cannot. */
export interface FactorSources extends Omit<FactorOptions, "factorFile"> {
  listing?: FactorFile;
}

export async function readFactorSources(options: FactorOptions): Promise<FactorSources> {
  const { classes, clustering, factorSegmenter, factorFile, language } = options;
  checkClustering(options);
  if (typeof factorSegmenter === "string") requireOneOf("the factor segmenter", factorSegmenter, UNLABELLED_METHODS);
  else if (factorSegmenter) requireSurface(factorSegmenter);
  const sources = { classes, clustering, factorSegmenter, language };
  if (factorFile === undefined) return sources;
  return { ...sources, listing: await readFactorFile(factorFile, factorNames(sources, true)) };
}

const classSizes = (sources: FactorSources) => [...new Set(sizesOf(sources))];

/** In the order of the factors. Only `whole` words have openings and affixes. */
export function factorNames(sources: FactorSources, whole: boolean): string[] {
  const classes = classSizes(sources).map((most) => `class${most}`);
  return ["word", ...classes, ...(whole ? ["common", ...AFFIX_FACTORS] : []), ...(sources.listing?.names ?? [])];
}

/**
 * The factors of every unit of a coder, with or without openings, learnt from whole lines of its units. The first
 * factor is the unit itself. For several coders, pass what `readFactorSources` gave in place of the options.
 */
export async function unitFactors(
  coder: UnitCoder,
  text: Int32Array,
  options: FactorOptions & FactorSources & Job,
): Promise<Factor[]> {
  const sources = { listing: options.listing, ...(await readFactorSources(options)) };
  const names = coder.units.words();
  const units = newUnits();
  const plainOf = Int32Array.from(names, (name, unit) => (coder.isUnknown(unit) ? UNKNOWN : units.add(name)));
  const plain = new UnitCoder(units, coder.cutting);
  const plainText = mapped(text, plainOf);
  const items = itemsOf(plain, plainText);
  const levels = await countNgrams(plainText, units.size, { order: 2, signal: options.signal });
  const [word, ...rest] = await learnFactors(items, levels, plain.cutting, sources, options);
  const own = Int32Array.from(names, (name) => (items.units.idOf(name) < 0 ? UNKNOWN : items.units.idOf(name)));
  return [
    { name: word.name, ids: own.map((_, unit) => unit), size: own.length },
    ...rest.map((factor) => ({ ...factor, ids: mapped(own, factor.ids) })),
  ];
}

/** The factors of the items' units, given their unigrams and bigrams. */
export async function learnFactors(
  items: Items,
  levels: CountedLevel[],
  cutting: UnitCoder["cutting"],
  sources: FactorSources,
  job: Job,
): Promise<Factor[]> {
  const { counts } = levels[0];
  const words = items.units.words().slice(UNKNOWN + 1, counts.length);
  const wordCounts = Float64Array.from(counts.subarray(UNKNOWN + 1));
  if (cutting && sources.factorSegmenter !== undefined) {
    job.onWarning?.("pieces of words have no prefix or suffix, so --factor-segmenter serves only whole words");
  }
  const listed = sources.listing ? listedColumns(words, wordCounts, cutting, sources.listing, job) : [];
  const bigrams = bigramsOf(items, levels[1]);
  const [sets, affixes] = await Promise.all([
    Promise.all(classSizes(sources).map((most) => learnClasses(items, bigrams, most, { ...job, ...sources }))),
    cutting
      ? []
      : cutWords(
          words.map((word) => withoutJoiners(word) || word),
          sources,
          job,
        ),
  ]);
  const all = [
    items.itemOf.map((_, unit) => unit),
    ...sets.map(({ classOf }) => classOf),
    ...(cutting ? [] : [items.itemOf]),
    ...[...affixes, ...listed].map((column) => numbered(column, items)),
  ];
  return factorNames(sources, !cutting).map((name, at) => ({
    name,
    ids: all[at],
    size: all[at].reduce((largest, id) => Math.max(largest, id)) + 1,
  }));
}

async function cutWords(words: string[], sources: FactorSources, job: Job) {
  const { factorSegmenter: method = "unigram", language } = sources;
  if (typeof method !== "string") return affixesOf(words, method, job);
  const lower = words.map((word) => word.toLowerCase().normalize());
  // Each word counts once, or the common ones would stay whole and share no stem with the rare.
  const types = [...new Set(lower)];
  if (types.length === 0) return AFFIX_FACTORS.map(() => words);
  const { seed, signal, onProgress, executor } = job;
  const segmenter = await trainSegmenter(
    { words: types, counts: new Float64Array(types.length).fill(1) },
    { method, language, vocabularySize: VOCABULARY_SIZE, seed, signal, onProgress, executor },
  );
  return affixesOf(lower, segmenter, job);
}

function listedColumns(
  words: string[],
  counts: Float64Array,
  cutting: UnitCoder["cutting"],
  listing: FactorFile,
  job: Job,
) {
  const rows = words.map((word) => lookUp(listing.rows, word, cutting?.marks));
  if (rows.every((row) => row === undefined)) {
    throw new IzwiError("none of its words is in the text; put a word first on each row, and then its factors", {
      file: listing.file,
    });
  }
  const coverage = sum(counts.filter((_, at) => rows[at] !== undefined)) / sum(counts);
  if (coverage < LEAST_COVERAGE) {
    job.onWarning?.(
      `the factor file has only ${(100 * coverage).toFixed(1)}% of the text's units; check its first column`,
    );
  }
  return listing.names.map((_, column) => rows.map((row) => row?.[column]));
}

/**
 * Numbers a value for each unit after UNKNOWN. An opening takes the value that most of its rare words have, if there is
 * one. All units without a value share one.
 */
function numbered(values: readonly (string | undefined)[], { groupOf }: Items): Int32Array {
  const none = LINE_END + 1;
  const numbers = new Map<string, number>();
  const ids = new Int32Array(groupOf.length).fill(none, UNKNOWN);
  const votes: [number, number][] = [];
  for (const [at, value] of values.entries()) {
    const unit = UNKNOWN + 1 + at;
    if (value === undefined) continue;
    if (!numbers.has(value)) numbers.set(value, none + 1 + numbers.size);
    ids[unit] = numbers.get(value) as number;
    if (groupOf[unit] !== unit) votes.push([groupOf[unit], ids[unit]]);
  }
  const winners = commonest(votes);
  const leads = new Int32Array(groupOf.length);
  for (const [opening, id] of votes) leads[opening] += id === winners.get(opening) ? 1 : -1;
  for (const [opening, id] of winners) if (leads[opening] > 0) ids[opening] = id;
  return ids;
}
