import { IzwiError, requireOneOf } from "../core/errors.ts";
import type { Job } from "../core/job.ts";
import { type Corpus, readCorpus } from "../text/corpus.ts";
import type { Text } from "../text/lines.ts";
import type { ClassOptions } from "./classes/options.ts";
import type { Component } from "./component.ts";
import { trainNgrams, type UnitChoice } from "./component-trainer.ts";
import type { FactoredOptions } from "./factored/options.ts";
import { MARK_STYLES } from "./marks.ts";
import { fitWeights } from "./mixture.ts";
import type { NeuralOptions } from "./neural/options.ts";
import { checkNgramOptions, type NgramOptions } from "./ngram/trainer.ts";
import { TextModel } from "./text-model.ts";
import { tokenCosts } from "./token-scorer.ts";
import { hasSentenceCase, type TokenStyle, tokenizeCorpus } from "./tokenization.ts";
import { checkMixable, chooseUnit, defaultOrder, NEURAL_UNITS, type Unit, type UnitOptions } from "./units.ts";
import { warnAboutTexts } from "./warnings.ts";

export const MODEL_TYPES = ["ngram", "class", "factored", "neural", "best"] as const;
type ModelType = (typeof MODEL_TYPES)[number];

export interface TextModelOptions
  extends Partial<NgramOptions>,
    ClassOptions,
    FactoredOptions,
    NeuralOptions,
    UnitOptions,
    Job {
  /** The kind of unit model. The default is "ngram". */
  type?: ModelType;
  /** The default is "unigram". Several give a mixture, and need `dev`. */
  unit?: Unit | readonly Unit[];
  /** Text to fit discounts and mixture weights on. Its n-grams are not counted. */
  dev?: Text;
  /** See `TokenStyle`. By default only "neural" and "best" fold case, and only if most lines open with a capital. */
  foldCase?: boolean;
}

type ComponentTrainer = (
  train: Corpus,
  unit: UnitChoice,
  options: NgramOptions & Job & { dev?: Corpus; style: TokenStyle },
) => Promise<Component>;

/** Its corpora are of tokens. */
type ModelTrainer = (train: Corpus, dev: Corpus | undefined, style: TokenStyle) => Promise<TextModel>;

/** Other trainers than the n-grams' are loaded on first use. Each checks its options before any text is read. */
const TRAINERS: Record<ModelType, (options: TextModelOptions) => Promise<ModelTrainer>> = {
  ngram: (options) => forEachUnit(options, async () => ({ train: trainNgrams })),
  class: (options) =>
    forEachUnit(options, async () => ({ train: await (await import("./classes/trainer.ts")).classTrainer(options) })),
  factored: (options) =>
    forEachUnit(options, async () => ({
      train: await (await import("./factored/trainer.ts")).factoredTrainer(options),
    })),
  neural: (options) =>
    forEachUnit(withNeuralUnits(options), async (count) =>
      (await import("./neural/trainer.ts")).neuralTrainer(options, count),
    ),
  best: async (options) => (await import("./best/trainer.ts")).bestTrainer(options),
};

function withNeuralUnits(options: TextModelOptions): TextModelOptions {
  return { ...options, unit: options.unit ?? NEURAL_UNITS.unit, marks: options.marks ?? NEURAL_UNITS.marks };
}

/** The types that train a network, and so take a budget. */
export const NETWORKS: ModelType[] = ["neural", "best"];
/** "best" settles its own units and n-grams. */
const GIVEN_UNITS: ModelType[] = ["ngram", "class", "factored", "neural"];

/** The options that only some types take. */
const OPTION_TAKERS: Partial<Record<keyof TextModelOptions, ModelType[]>> = {
  classes: ["class", "factored", "neural"],
  clustering: ["class", "factored", "neural"],
  alone: ["class", "factored", "neural"],
  classFile: ["class"],
  classForm: ["class"],
  classOrder: ["class"],
  factorSegmenter: ["factored", "neural"],
  factorFile: ["factored", "neural"],
  backoffGraph: ["factored"],
  backoffNodes: ["factored"],
  factored: ["neural"],
  minutes: NETWORKS,
  steps: NETWORKS,
  related: NETWORKS,
  hidden: NETWORKS,
  embedding: NETWORKS,
  layers: NETWORKS,
  dropout: NETWORKS,
  learningRate: NETWORKS,
  unit: GIVEN_UNITS,
  vocabularySize: GIVEN_UNITS,
  marks: GIVEN_UNITS,
  order: GIVEN_UNITS,
  smoothing: GIVEN_UNITS,
  minContextCount: GIVEN_UNITS,
  pruneCounts: GIVEN_UNITS,
  pruneEntropy: GIVEN_UNITS,
  quantize: GIVEN_UNITS,
};

function checkedType(options: TextModelOptions): ModelType {
  const type = requireOneOf("the type", options.type ?? "ngram", MODEL_TYPES);
  for (const [option, takers] of Object.entries(OPTION_TAKERS)) {
    if (options[option as keyof TextModelOptions] === undefined || takers.includes(type)) continue;
    const flag = option.replace("ulary", "").replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    throw new IzwiError(`the type ${type} does not use --${flag}; leave it out, or add --type ${takers.join(" or ")}`);
  }
  return type;
}

/** A component for each unit and, if they are several, their weights. A slow type fits them on a sample of the dev text. */
async function forEachUnit(
  options: TextModelOptions,
  trainerFor: (count: number) => Promise<{ train: ComponentTrainer; sampleOf?: (dev: Corpus) => Corpus }>,
): Promise<ModelTrainer> {
  const units = [options.unit ?? "unigram"].flat();
  if (units.length === 0) throw new IzwiError("give at least one unit");
  const optionsFor = (unit: Unit) => ({ ...options, order: options.order ?? defaultOrder(unit) });
  checkNgramOptions(optionsFor(units[0]));
  if (options.marks !== undefined) requireOneOf("the marks", options.marks, MARK_STYLES);
  if (units.length > 1) {
    checkMixable(units, options);
    if (options.dev === undefined)
      throw new IzwiError("a mixture's weights are fitted on dev text; give some with --dev");
  }
  const { train: trainComponent, sampleOf = (dev) => dev } = await trainerFor(units.length);
  return async (train, dev, style) => {
    const components: Component[] = [];
    for (const unit of units) {
      const choice = await chooseUnit(unit, train, options);
      components.push(await trainComponent(train, choice, { ...optionsFor(unit), dev, style }));
    }
    const costs =
      dev && units.length > 1 ? components.map((component) => tokenCosts(component, sampleOf(dev))) : undefined;
    return new TextModel(style, components, costs && fitWeights(costs));
  };
}

/** Trains a text model over one unit, or a mixture over several. */
export async function trainTextModel(text: Text, options: TextModelOptions = {}): Promise<TextModel> {
  const type = checkedType(options);
  const train = await TRAINERS[type](options);
  const dev = options.dev === undefined ? undefined : await readCorpus(options.dev, options);
  const corpus = await readCorpus(text, options);
  warnAboutTexts(corpus, dev, options);
  const style = {
    splitPunctuation: [options.unit].flat()[0] !== "token",
    foldCase: options.foldCase ?? (NETWORKS.includes(type) && hasSentenceCase(corpus)),
  };
  return train(tokenizeCorpus(corpus, style), dev && tokenizeCorpus(dev, style), style);
}
