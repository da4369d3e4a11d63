import { requireOneOf } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import type { WordCounts } from "../../text/corpus.ts";
import { letterRunCounts } from "../letter-runs.ts";
import { Affixes, type Layer, SIDES, type Side, type Signature } from "./affixes.ts";
import { SignatureSegmenter } from "./model.ts";
import { type Analysis, findSignatures } from "./search.ts";

export interface SignatureOptions extends Job {
  /** Where affixes are looked for. By default, description length chooses. */
  side?: Side | "both";
}

/** Prefixes stack, but the ending is kept in one piece, which is the unit that suits an inflective language. */
const MOST_LAYERS: Record<Side, number> = { prefix: 3, suffix: 1 };
/** Any layer saves something. A later one is kept if its saving is more than this share of the first's. */
const LEAST_SHARE = 0.3;
/** A word that is seen this often, and fits no signature of the first layer, is taken to have no affix there. */
const WHOLE_WORD_COUNT = 10;
/** Only between letters is an apostrophe a letter. */
const LOOSE_APOSTROPHE = /^'|'$/;

/** Finds stems, affixes and signatures on the side where they save most, and then does the same to the stems. */
export async function trainSignatures(words: WordCounts, options: SignatureOptions = {}): Promise<SignatureSegmenter> {
  const asked = options.side === undefined ? undefined : requireOneOf("the side", options.side, [...SIDES, "both"]);
  const sides = asked === "prefix" || asked === "suffix" ? [asked] : SIDES;
  const runs = letterRunCounts(words);
  const [first] = await analyse(runs.words, sides, options);
  const layers: Layer[] = [{ side: first.side, signatures: first.signatures.concat(wholeWords(runs, first)) }];
  const layersOn = (side: Side) => layers.filter((layer) => layer.side === side).length;
  const isWanted = ({ side, saving }: Analysis) =>
    saving > LEAST_SHARE * first.saving || (asked === "both" && layersOn(side) === 0);
  for (let stems = runs.words; ; ) {
    const open = sides.filter((side) => layersOn(side) < MOST_LAYERS[side]);
    if (open.length === 0) break;
    stems = stemsOf(stems, layers[layers.length - 1]);
    const next = (await analyse(stems, open, options)).find(isWanted);
    if (!next) break;
    layers.push(next);
  }
  return new SignatureSegmenter(layers);
}

/** The signatures of each side, the side that saves most first. */
async function analyse(words: string[], sides: readonly Side[], job: Job): Promise<Analysis[]> {
  const analyses: Analysis[] = [];
  for (const side of sides) analyses.push(await findSignatures(words, side, job));
  return analyses.sort((a, b) => b.saving - a.saving);
}

function stemsOf(words: string[], layer: Layer): string[] {
  const affixes = new Affixes(layer);
  return [...new Set(words.map((word) => affixes.stemOf(word)))].filter((stem) => !LOOSE_APOSTROPHE.test(stem));
}

function wholeWords({ words, counts }: WordCounts, { side, signatures }: Layer): Signature[] {
  const taken = new Set<string>();
  for (const { affixes, stems } of signatures) {
    for (const stem of stems) for (const affix of affixes) taken.add(side === "prefix" ? affix + stem : stem + affix);
  }
  const stems = words.filter((word, index) => counts[index] >= WHOLE_WORD_COUNT && !taken.has(word)).sort();
  return stems.length > 0 ? [{ affixes: [""], stems }] : [];
}
