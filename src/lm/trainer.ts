import { IzwiError, requireOneOf } from "../core/errors.ts";
import type { Job } from "../core/job.ts";
import { type Corpus, readCorpus } from "../text/corpus.ts";
import type { Text } from "../text/lines.ts";
import type { ClassOptions } from "./classes/options.ts";
import type { Component } from "./component.ts";
import { CountedCorpus, type UnitChoice } from "./component-trainer.ts";
import type { FactoredOptions } from "./factored/options.ts";
import { MARK_STYLES } from "./marks.ts";
import { fitWeights } from "./mixture.ts";
import { checkNgramOptions, type NgramOptions } from "./ngram/trainer.ts";
import { TextModel } from "./text-model.ts";
import { tokenCosts } from "./token-scorer.ts";
import { tokenizeCorpus } from "./tokenization.ts";
import { checkMixable, chooseUnit, defaultOrder, type Unit, type UnitOptions } from "./units.ts";
import { warnAboutTexts } from "./warnings.ts";

export const MODEL_TYPES = ["ngram", "class", "factored"] as const;
type ModelType = (typeof MODEL_TYPES)[number];

export interface TextModelOptions extends Partial<NgramOptions>, ClassOptions, FactoredOptions, UnitOptions, Job {
  /** The kind of unit model. The default is "ngram". */
  type?: ModelType;
  /** The default is "unigram". Several give a mixture, and need `dev`. */
  unit?: Unit | readonly Unit[];
  /** Text to fit discounts and mixture weights on. Its n-grams are not counted. */
  dev?: Text;
  /** See `TokenStyle`. */
  foldCase?: boolean;
}

type ComponentTrainer = (
  train: Corpus,
  unit: UnitChoice,
  options: NgramOptions & Job & { dev?: Corpus },
) => Promise<Component>;

const trainNgrams: ComponentTrainer = async (train, unit, options) =>
  (await (await CountedCorpus.count(train, unit, options)).estimate(options)).component;

/** Other trainers than the n-grams' are loaded on first use. */
const TRAINERS: Record<ModelType, (options: TextModelOptions) => Promise<ComponentTrainer>> = {
  ngram: async () => trainNgrams,
  class: async (options) => (await import("./classes/trainer.ts")).classTrainer(options),
  factored: async (options) => (await import("./factored/trainer.ts")).factoredTrainer(options),
};

/** The options that only some types take. */
const OPTION_TAKERS: Partial<Record<keyof TextModelOptions, ModelType[]>> = {
  classes: ["class", "factored"],
  clustering: ["class", "factored"],
  alone: ["class", "factored"],
  classFile: ["class"],
  classForm: ["class"],
  classOrder: ["class"],
  factorSegmenter: ["factored"],
  factorFile: ["factored"],
  backoffGraph: ["factored"],
  backoffNodes: ["factored"],
};

function trainerFor(options: TextModelOptions): Promise<ComponentTrainer> {
  const type = requireOneOf("the type", options.type ?? "ngram", MODEL_TYPES);
  for (const [option, takers] of Object.entries(OPTION_TAKERS)) {
    if (options[option as keyof TextModelOptions] === undefined || takers.includes(type)) continue;
    const flag = option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    throw new IzwiError(`the type ${type} does not use --${flag}; leave it out, or add --type ${takers.join(" or ")}`);
  }
  return TRAINERS[type](options);
}

/** Trains a text model over one unit, or a mixture over several. */
export async function trainTextModel(text: Text, options: TextModelOptions = {}): Promise<TextModel> {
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

  const trainComponent = await trainerFor(options);
  const style = { splitPunctuation: units[0] !== "token", foldCase: options.foldCase ?? false };
  const devCorpus = options.dev === undefined ? undefined : await readCorpus(options.dev, options);
  const corpus = await readCorpus(text, options);
  warnAboutTexts(corpus, devCorpus, options);

  const dev = devCorpus && tokenizeCorpus(devCorpus, style);
  const train = tokenizeCorpus(corpus, style);
  const components: Component[] = [];
  for (const unit of units) {
    components.push(await trainComponent(train, await chooseUnit(unit, train, options), { ...optionsFor(unit), dev }));
  }
  const weights = dev && units.length > 1 ? fitWeights(components.map((component) => tokenCosts(component, dev))) : [1];
  return new TextModel(style, components, weights);
}
