// The experiment of Wolff and Kotzé (2014): a system for each source unit and each symmetrisation.
import { IzwiError } from "../core/errors.ts";
import { compareTranslations, type TranslationScores } from "../metrics/translation/index.ts";
import { SYMMETRIZATIONS, type Symmetrization } from "./align/index.ts";
import { type Bitext, requireEqualSides } from "./bitext/bitext.ts";
import type { Translation } from "./draft.ts";
import { type AlignedPair, alignedPair, type Example, examplesOf, showcasePair, unknownShare } from "./findings.ts";
import { assemble } from "./training/assemble.ts";
import { gatherData } from "./training/data.ts";
import { latticeFor, settle, type TranslationOptions, type TranslationUnit } from "./training/options.ts";
import { warnIfTrainedOn } from "./training/pairs.ts";
import { alignSource } from "./training/source-side.ts";
import { cutTarget } from "./training/target-side.ts";
import { translateLines } from "./translate.ts";
import { tuneWeights } from "./tune/tuner.ts";

/** A way of cutting the source, to compare with others. "lattice" is the default of `trainTranslation`. */
export interface Contender {
  name: string;
  unit: TranslationUnit | "lattice";
}

export interface ComparisonOptions extends Omit<TranslationOptions, "units" | "symmetrization" | "checkpoints"> {
  /** The first is the baseline. The default is words, then syllables. */
  contenders?: readonly Contender[];
  /** The default is the paper's eight. */
  symmetrizations?: readonly Symmetrization[];
}

export interface SystemResult {
  unit: string;
  symmetrization: Symmetrization;
  /** Its p-values are against the baseline unit with the same symmetrisation. */
  scores: TranslationScores;
  /** The share of the test text's words that it could not wholly translate. */
  unknownWords: number;
}

export interface Comparison {
  languages: { source: string; target: string };
  pairs: { training: number; tuning: number; test: number };
  /** By symmetrisation, then unit. */
  systems: SystemResult[];
  /** Test sentences under each unit's best system. */
  examples: Example[];
  /** One training pair, as each unit's best system aligns it. */
  alignments: AlignedPair[];
}

/** Trains and scores every system. They are tuned only if there are dev pairs. */
export async function compareUnits(raw: Bitext, test: Bitext, given: ComparisonOptions = {}): Promise<Comparison> {
  const { contenders = (["word", "syllable"] as const).map((unit) => ({ name: unit, unit })) } = given;
  const { symmetrizations = SYMMETRIZATIONS.slice(1) } = given;
  const common = settle(given, raw);
  const plans = contenders.map(({ unit }) => {
    const units = unit === "lattice" ? latticeFor(common.sourceLanguage) : [unit];
    return symmetrizations.map((symmetrization) => settle({ ...common, units, symmetrization }, raw));
  });
  if (plans.flat().length === 0) throw new IzwiError("give at least one unit and one symmetrisation");
  requireEqualSides(test);
  if (test.source.length === 0) throw new IzwiError("there are no test pairs");
  const { bitext, dev, mono } = await gatherData(raw, common);
  warnIfTrainedOn(test, bitext, common);
  const target = await cutTarget(bitext.target, mono, common);
  const showcase = showcasePair(bitext);

  const runs: { translations: Translation[]; alignment: AlignedPair }[][] = [];
  for (const [contender, { name }] of contenders.entries()) {
    const source = await alignSource(bitext.source, target, labelled(plans[contender][0], name));
    runs.push([]);
    for (const plan of plans[contender]) {
      const options = labelled(plan, `${name}, ${plan.symmetrization}`);
      const untuned = await assemble(source, target, options);
      const model = dev ? untuned.with(await tuneWeights(async () => untuned, dev, options)) : untuned;
      runs[contender].push({
        translations: await translateLines(model, test.source, options),
        alignment: alignedPair(name, source, target, showcase, plan.symmetrization),
      });
    }
  }

  const rows: SystemResult[][] = [];
  for (const [row, symmetrization] of symmetrizations.entries()) {
    const outputs = runs.map((run) => run[row].translations);
    const texts = outputs.map((translations) => translations.map(({ text }) => text));
    const scores = await compareTranslations(texts, [test.target], common);
    rows.push(
      contenders.map(({ name }, at) => ({
        unit: name,
        symmetrization,
        scores: scores[at],
        unknownWords: unknownShare(test.source, outputs[at]),
      })),
    );
  }
  const best = contenders.map(({ name }, at) => {
    const bleus = rows.map((row) => row[at].scores.bleu);
    return { name, ...runs[at][bleus.indexOf(Math.max(...bleus))] };
  });
  return {
    languages: { source: common.sourceLanguage.name, target: common.targetLanguage.name },
    pairs: { training: bitext.source.length, tuning: dev?.source.length ?? 0, test: test.source.length },
    systems: rows.flat(),
    examples: examplesOf(test, best),
    alignments: best.map(({ alignment }) => alignment),
  };
}

/** The same options, with progress that says which system it is of. */
function labelled<Options extends TranslationOptions>(options: Options, label: string): Options {
  const { onProgress } = options;
  return { ...options, onProgress: (progress) => onProgress?.({ ...progress, stage: `${label}: ${progress.stage}` }) };
}
