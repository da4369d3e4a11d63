import { IzwiError } from "../../core/errors.ts";
import type { Gold } from "../gold.ts";
import { cutLetterRuns } from "../letter-runs.ts";
import type { Analysis } from "./grammar.ts";
import { type Inventory, tally } from "./inventory.ts";
import { between, EDGE, type Letters } from "./letters.ts";
import type { Template } from "./template.ts";

/** A grammar grows as the square of its affixes, so labelled words with rarer ones than these are passed over. */
const MOST_AFFIXES = 500;

function isOneRun(word: string): boolean {
  let whole = false;
  cutLetterRuns(word, (run) => {
    whole = run === word;
    return [];
  });
  return whole;
}

/** The first analysis of each distinct labelled word that is all letters. */
export function labelledRuns(gold: Gold | undefined): Map<string, string[]> {
  if (gold?.canonical) {
    throw new IzwiError(
      'the slots method needs morphs that spell their words, but this gold is canonical; give surface gold, or use the "supervised" method',
    );
  }
  const runs = new Map<string, string[]>();
  for (const { word, analyses } of gold?.words ?? []) {
    if (!runs.has(word) && isOneRun(word)) runs.set(word, analyses[0].filter(Boolean));
  }
  return runs;
}

/** Puts labelled morphs into slots, and their affixes into the inventory. A word's stem is its rarest, longest morph. */
export function placeLabelled(
  words: readonly string[][],
  template: Template,
  letters: Letters,
  inventory: Inventory,
): Analysis[] {
  const counts = new Map(tally(words.flat()));
  const stems = words.map((morphs) => {
    const scores = morphs.map((morph) => morph.length - Math.log(counts.get(morph) as number));
    return scores.lastIndexOf(Math.max(...scores));
  });
  const affixes = words.map((morphs, word) => morphs.toSpliced(stems[word], 1));
  const common = new Map(tally(affixes.flat()).slice(0, MOST_AFFIXES));
  return words.flatMap((morphs, word) => {
    if (!affixes[word].every((affix) => common.has(affix))) return [];
    const stem = stems[word];
    const sounds = morphs.map((morph) => letters.soundsOf(morph));
    const fillers = morphs.map((morph, index) =>
      inventory.add({
        slot: template.slotOf(morphs, index, stem),
        text: index === stem ? "" : morph,
        places: between(sounds[index - 1]?.at(-1) ?? EDGE, sounds[index + 1]?.[0] ?? EDGE),
        prior: 1 / words.length,
      }),
    );
    return { fillers, stem: morphs[stem] };
  });
}
