import { sum } from "../../core/arrays.ts";
import { IzwiError } from "../../core/errors.ts";
import { endOfCharacter } from "../../text/characters.ts";
import { cutsOf, type Gold, spells } from "../gold.ts";
import { cutLetterRuns } from "../letter-runs.ts";
import { piecesAt, type Segmenter } from "../segmenter.ts";

/** Distinct runs of letters, each as its morphs. */
export type Labels = string[][];

/** The runs of letters in surface gold. Of a word's analyses, the one whose morphs are commonest is taken. */
export function labelsOf(gold: Gold): Labels {
  const analyses = new Map<string, string[][]>();
  const uses = new Map<string, number>();
  for (const { word, analyses: own } of gold.words) {
    if (!analyses.has(word)) analyses.set(word, []);
    for (const morphs of own) {
      if (!spells(morphs, word)) {
        throw new IzwiError(
          `morfessor learns from surface gold, but "${morphs.join(" ")}" does not spell "${word}"; mend it, or use the supervised method for canonical gold`,
        );
      }
      analyses.get(word)?.push(morphs);
      for (const morph of morphs) uses.set(morph, (uses.get(morph) ?? 0) + 1);
    }
  }
  const score = (morphs: string[]) => sum(morphs.map((morph) => Math.log(uses.get(morph) ?? 0))) / morphs.length;
  const labels = new Map<string, string[]>();
  for (const [word, choices] of analyses) {
    const best = choices.reduce((a, b) => (score(b) > score(a) ? b : a));
    for (const morphs of runsOf(word, new Set(cutsOf(best)))) labels.set(morphs.join(""), morphs);
  }
  return [...labels.values()];
}

function runsOf(word: string, cuts: Set<number>): Labels {
  const runs: Labels = [];
  let start = 0;
  cutLetterRuns(word, (run) => {
    start = word.indexOf(run, start);
    const inside: number[] = [];
    for (let at = endOfCharacter(run, 0); at < run.length; at = endOfCharacter(run, at)) {
      if (cuts.has(start + at)) inside.push(at);
    }
    runs.push(piecesAt(run, inside));
    start += run.length;
    return [];
  });
  return runs;
}

/** The boundary F1 of a segmenter on labels, from 0 to 1. */
export function agreement(segmenter: Segmenter, labels: Labels): number {
  let shared = 0;
  let total = 0;
  for (const morphs of labels) {
    const right = cutsOf(morphs);
    const found = segmenter.cuts(morphs.join(""));
    shared += found.filter((cut) => right.includes(cut)).length;
    total += found.length + right.length;
  }
  return total === 0 ? 1 : (2 * shared) / total;
}
