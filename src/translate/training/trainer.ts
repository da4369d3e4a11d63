import { fingerprintOf } from "../../core/model-file.ts";
import { DEFAULT_SEED } from "../../core/random.ts";
import type { Corpus } from "../../text/corpus.ts";
import type { Bitext } from "../bitext/bitext.ts";
import { STARTING_WEIGHTS } from "../features.ts";
import type { TranslationModel } from "../model.ts";
import { tuneWeights } from "../tune/tuner.ts";
import { assemble } from "./assemble.ts";
import { gatherData } from "./data.ts";
import { recipeOf, type Settled, settle, type TranslationOptions } from "./options.ts";
import { holdOut } from "./pairs.ts";
import { alignSource } from "./source-side.ts";
import { cutTarget } from "./target-side.ts";

/**
 * Makes a translation system from raw parallel text. Without dev pairs, some training pairs are held out to tune on,
 * and the system is then made again from them all.
 */
export async function trainTranslation(raw: Bitext, given: TranslationOptions = {}): Promise<TranslationModel> {
  const options = settle(given, raw);
  const { bitext, counts, dev, mono } = await gatherData(raw, options);
  const build = async ({ source, target }: Bitext) => {
    const targetSide = await cutTarget(target, mono, options);
    return assemble(await alignSource(source, targetSide, options), targetSide, options);
  };

  const held = options.tuningRounds > 0 && !dev ? holdOut(bitext, options) : undefined;
  const tuning = dev ?? held?.chosen;
  if (!tuning) return (await build(bitext)).with(STARTING_WEIGHTS, { pairs: counts, tuningPairs: 0 });

  const run = options.checkpoints && fingerprintOfRun(bitext, tuning, mono, options);
  let first: TranslationModel | undefined;
  const untuned = async () => {
    const model = await build(held?.others ?? bitext);
    if (!held) first = model;
    return model;
  };
  const weights = await tuneWeights(untuned, tuning, { ...options, run });
  const recipe = { pairs: counts, tuningPairs: tuning.source.length, mostTuningRounds: options.tuningRounds };
  return (first ?? (await build(bitext))).with(weights, recipe);
}

function fingerprintOfRun(bitext: Bitext, tuning: Bitext, mono: Corpus | undefined, options: Settled): string {
  const { sourceLanguage, targetLanguage, units, targetUnit, phraseWords, seed = DEFAULT_SEED } = options;
  const segmenters = [...units, targetUnit].flatMap((unit, at) =>
    typeof unit === "string" ? [] : [[at, unit.store()]],
  );
  const sides = [bitext.source, bitext.target, tuning.source, tuning.target, mono?.words ?? []];
  return fingerprintOf({
    kind: "run",
    settings: { ...recipeOf(options), sourceLanguage, targetLanguage, phraseWords, seed, weights: STARTING_WEIGHTS },
    arrays: {
      ...Object.fromEntries(sides.map((lines, side) => [side, new TextEncoder().encode(lines.join("\n"))])),
      mono: mono?.ids ?? new Int32Array(),
    },
    parts: Object.fromEntries(segmenters),
  });
}
