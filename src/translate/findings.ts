// What a comparison shows beside its scores.

import { ChrfReferences, chrfOf } from "../metrics/translation/index.ts";
import type { Corpus } from "../text/corpus.ts";
import { lineStartsOf } from "../text/scanner.ts";
import { type Symmetrization, symmetrize } from "./align/index.ts";
import type { Bitext } from "./bitext/bitext.ts";
import type { Translation } from "./draft.ts";
import type { SourceSide } from "./training/source-side.ts";
import type { TargetSide } from "./training/target-side.ts";
import { withoutJoins, wordsOf } from "./units/joins.ts";

export interface Example {
  source: string;
  reference: string;
  translations: { unit: string; translation: Translation }[];
}

export interface AlignedPair {
  unit: string;
  symmetrization: Symmetrization;
  source: string[];
  target: string[];
  links: [source: number, target: number][];
}

const GAINS_SHOWN = 4;
const LOSSES_SHOWN = 2;
/** In characters. */
const EXAMPLE_LENGTHS = { least: 25, most: 110 };
const SHOWCASE_LENGTH = 50;

/** The share of the words with letters, between spaces, that have a phrase of unknown origin. */
export function unknownShare(lines: readonly string[], translations: readonly Translation[]): number {
  let [words, unknown] = [0, 0];
  for (const [line, { phrases }] of translations.entries()) {
    const failures = phrases.filter(({ origin }) => origin === "unknown");
    for (const { 0: word, index } of wordsOf(lines[line])) {
      if (!/\p{L}/u.test(word)) continue;
      words++;
      if (failures.some(({ sourceStart }) => sourceStart >= index && sourceStart < index + word.length)) unknown++;
    }
  }
  return unknown / Math.max(1, words);
}

/** The short sentences on which the last system gains most chrF over the first, then those on which it loses most. */
export function examplesOf(test: Bitext, systems: readonly { name: string; translations: Translation[] }[]): Example[] {
  const fitting = [...test.source.keys()].filter((line) => {
    const { length } = test.source[line];
    return length >= EXAMPLE_LENGTHS.least && length <= EXAMPLE_LENGTHS.most;
  });
  const ranked = (fitting.length > 0 ? fitting : [0])
    .map((line) => {
      const reference = new ChrfReferences([test.target[line]]);
      const scores = systems.map(({ translations }) => chrfOf(reference.statistics(translations[line].text)));
      return { line, gain: scores[scores.length - 1] - scores[0] };
    })
    .sort((a, b) => b.gain - a.gain);
  return [...ranked.slice(0, GAINS_SHOWN), ...ranked.slice(GAINS_SHOWN).slice(-LOSSES_SHOWN)].map(({ line }) => ({
    source: test.source[line],
    reference: test.target[line],
    translations: systems.map(({ name, translations }) => ({ unit: name, translation: translations[line] })),
  }));
}

/** The first training pair of the right size for a picture, or the nearest to it. */
export function showcasePair({ source, target }: Bitext): number {
  const misfit = (pair: number) =>
    Math.abs(source[pair].length - SHOWCASE_LENGTH) + Math.abs(target[pair].length - SHOWCASE_LENGTH);
  return source.reduce((best, _, pair) => (misfit(pair) < misfit(best) ? pair : best), 0);
}

/** Of a lattice, its last path is shown. */
export function alignedPair(
  unit: string,
  { paths }: SourceSide,
  { translations }: TargetSide,
  pair: number,
  symmetrization: Symmetrization,
): AlignedPair {
  const lineOf = ({ words, ids }: Corpus) => {
    const starts = lineStartsOf(ids);
    return Array.from(ids.subarray(starts[pair], starts[pair + 1] - 1), (id) => withoutJoins(words[id]));
  };
  const { units, alignment } = paths[paths.length - 1];
  const { starts, sources, targets } = symmetrize(alignment, symmetrization);
  const links = Array.from(sources.subarray(starts[pair], starts[pair + 1]), (source, link): [number, number] => [
    source,
    targets[starts[pair] + link],
  ]);
  return { unit, symmetrization, source: lineOf(units), target: lineOf(translations), links };
}
