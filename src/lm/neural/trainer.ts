import { IzwiError, requireInteger } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { LANES } from "../../neural/matrix.ts";
import { type Corpus, readCorpus } from "../../text/corpus.ts";
import { type Allowance, Budget } from "../budget.ts";
import { Component } from "../component.ts";
import { spellerFor, spreadSample, type UnitChoice } from "../component-trainer.ts";
import { type FactorSources, readFactorSources, unitFactors } from "../factored/factors.ts";
import type { FactoredOptions } from "../factored/options.ts";
import { openingOf, withDev } from "../hold-out.ts";
import type { NgramOptions } from "../ngram/trainer.ts";
import { type TokenStyle, tokenizeCorpus } from "../tokenization.ts";
import { UnitCoder } from "../unit-coder.ts";
import type { UnitOptions } from "../units.ts";
import { designFor } from "./design.ts";
import { NeuralModel } from "./model.ts";
import type { NeuralOptions } from "./options.ts";
import { spellingFactors } from "./spelling-factors.ts";
import { prepareSyllabus } from "./syllabus.ts";
import { tabulate } from "./tabulate.ts";
import { trainNetwork } from "./training.ts";

type Options = NeuralOptions & FactoredOptions & Job;
export type NetworkOptions = Options & NgramOptions;

const MOST_WIDTH = 4096;
const MOST_LAYERS = 8;
const WITHIN_WORD_ORDER = 7;
/** The softmax makes up for rounding, so that probabilities still sum to 1. */
const DEFAULT_QUANTIZE = 8;

/** What the options name, read once for all the networks. */
export interface Sources {
  related: Corpus[];
  factors: FactorSources | undefined;
}

export async function readSources(options: Options): Promise<Sources> {
  const { hidden, embedding, layers = 1, dropout = 0, learningRate = 0.001, factored } = options;
  for (const [name, width = LANES] of Object.entries({ hidden, embedding })) {
    requireInteger(`the ${name} size`, width, LANES, MOST_WIDTH);
    if (width % LANES !== 0) throw new IzwiError(`the ${name} size must be a multiple of ${LANES}, not ${width}`);
  }
  requireInteger("the number of layers", layers, 1, MOST_LAYERS);
  if (!(dropout >= 0 && dropout <= 0.9)) throw new IzwiError(`the dropout must be from 0 to 0.9, not ${dropout}`);
  if (!(learningRate > 0 && learningRate <= 1))
    throw new IzwiError(`the learning rate must be above 0 and at most 1, such as 0.001, not ${learningRate}`);
  const hasFactors =
    factored || (options.classes ?? options.clustering ?? options.factorSegmenter ?? options.factorFile);
  const factors = hasFactors ? await readFactorSources(options) : undefined;
  const related: Corpus[] = [];
  for (const text of options.related ?? []) related.push(await readCorpus(text, options));
  return { related, factors };
}

/** Checks the options and reads their files, before any long work. Gives the trainer of a component. */
export async function neuralTrainer(options: Options & Partial<NgramOptions> & UnitOptions, networks: number) {
  const { alone, order, smoothing, minContextCount, pruneCounts, pruneEntropy, quantize } = options;
  if (alone && (order ?? smoothing ?? minContextCount ?? pruneCounts ?? pruneEntropy ?? quantize) !== undefined)
    throw new IzwiError(
      "a network that is --alone has no n-grams; leave out --order, --smoothing, pruning and --quantize",
    );
  if (!alone && options.marks === "left")
    throw new IzwiError("left marks do not show a network where a word ends; use right, both or boundary");
  const budget = new Budget(options, networks);
  const sources = await readSources(options);
  const train = async (
    whole: Corpus,
    unit: UnitChoice,
    settled: NetworkOptions & { dev?: Corpus; style: TokenStyle },
  ) => {
    const texts = { whole, ...withDev(whole, settled.dev), style: settled.style };
    const reserve = networks > 1 ? networks * budget.sampleOf(texts.dev).seconds : 0;
    return (await trainNeural(texts, unit, sources, () => budget.next(reserve), settled)).final;
  };
  return { train, sampleOf: (dev: Corpus) => budget.sampleOf(dev).sample };
}

/**
 * The texts are of tokens. `train` is the `whole`, unless `dev` was held out of that. Then the `final` component's n-grams
 * have counted it all, and the `trial` one can still be measured on `dev`.
 */
export async function trainNeural(
  { whole, train, dev, style }: { whole: Corpus; train: Corpus; dev: Corpus; style: TokenStyle },
  unit: UnitChoice,
  sources: Sources,
  allow: () => Allowance,
  options: NetworkOptions,
): Promise<{ trial: Component; final: Component }> {
  const { alone = false, order, smoothing, minContextCount, pruneCounts, pruneEntropy, checkpoints } = options;
  const coder = UnitCoder.learn(train, unit.cutting);
  const speller = await spellerFor(coder, dev, options);
  const encode = (corpus: Corpus) => coder.encodeCorpus(corpus).slice();
  const texts = [train, ...sources.related.map((corpus) => tokenizeCorpus(corpus, style))].map(encode);
  const devUnits = encode(dev);
  const learnt =
    sources.factors && (await unitFactors(coder, texts[0], { ...options, factorFile: undefined, ...sources.factors }));
  const factors = [...spellingFactors(coder), ...(learnt?.slice(1).map(({ ids }) => ids) ?? [])];
  const { table, outputs, rows } = tabulate(coder, texts, factors);

  const { seconds, ...limits } = allow();
  const orders = alone ? [1] : unit.cutting ? [order, WITHIN_WORD_ORDER] : [order];
  const lengths = texts.map(({ length }) => length);
  const design = designFor({ outputs, rows, orders, cache: !alone }, lengths, seconds, options);
  const { quantize = DEFAULT_QUANTIZE } = options;
  const recipe = { smoothing, minContextCount, pruneCounts, pruneEntropy, quantize, unknownShare: unit.unknownShare };
  const all = train === whole ? undefined : encode(whole);
  const syllabus = await prepareSyllabus(
    texts,
    { dev: spreadSample(devUnits), all },
    { ...design, table, recipe },
    options,
  );
  const { seed, signal, executor, onProgress, onWarning } = options;
  const job = { seed, signal, executor, onProgress, onWarning, checkpoints, ...limits };
  const stored = await trainNetwork(syllabus, openingOf(devUnits, design.examUnits), design, job);
  const componentWith = (parts = stored.parts) =>
    new Component(unit.name, coder, NeuralModel.load({ ...stored, parts }), speller);
  const trial = componentWith();
  return { trial, final: syllabus.recounted ? componentWith(syllabus.recounted) : trial };
}
