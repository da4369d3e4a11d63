// The strongest mixture that fits a budget: a network, beside the count-based models that there is time for.
import { checkpoint, type Job } from "../../core/job.ts";
import type { Corpus } from "../../text/corpus.ts";
import type { LanguageProfile } from "../../text/language.ts";
import { Budget } from "../budget.ts";
import type { Component } from "../component.ts";
import { trainNgrams } from "../component-trainer.ts";
import { factoredTrainer } from "../factored/trainer.ts";
import { fitGate } from "../gate-trainer.ts";
import { withDev } from "../hold-out.ts";
import { fitWeights } from "../mixture.ts";
import type { NeuralOptions } from "../neural/options.ts";
import { readSources, trainNeural } from "../neural/trainer.ts";
import { TextModel } from "../text-model.ts";
import { tokenCosts } from "../token-scorer.ts";
import type { TokenStyle } from "../tokenization.ts";
import { chooseUnit, defaultOrder, NEURAL_UNITS } from "../units.ts";

/**
 * In the order in which they earn their time. `seconds` is what a laptop takes for a million tokens: the choice must not
 * depend on the clock. The first is always there, since spelling and prediction need a quick model of pieces.
 */
const COUNTED = [
  { unit: "unigram", type: "ngram", seconds: 3 },
  { unit: "word", type: "factored", seconds: 32 },
  { unit: "character", type: "ngram", seconds: 5 },
] as const;
/** The network has whole n-grams of its own, so these may be small. */
const SMALL = { minContextCount: 2, quantize: 10 };
/** Of the budget. */
const COUNTED_SHARE = 0.15;
/** To fit the gate and to write the model, for each million tokens of training text. */
const SECONDS_TO_FINISH = 2;
/** A later member with less weight is not worth its size. */
const LEAST_WEIGHT = 0.02;

function affordable(tokens: number, seconds: number) {
  let left = COUNTED_SHARE * seconds;
  return COUNTED.filter((member, index) => {
    const needed = (member.seconds * tokens) / 1e6;
    if (index > 0 && needed > left) return false;
    left -= needed;
    return true;
  });
}

/** Checks the options and reads their files, before any long work. Gives the trainer of the mixture. */
export async function bestTrainer(options: NeuralOptions & Job & { language?: LanguageProfile }) {
  const budget = new Budget(options, 1);
  const sources = await readSources(options);
  const { language, seed, signal, executor, onProgress, onWarning } = options;
  const job = { language, seed, signal, executor, onProgress, onWarning };
  return async (whole: Corpus, given: Corpus | undefined, style: TokenStyle): Promise<TextModel> => {
    const { train, dev } = withDev(whole, given);
    const { sample, seconds } = budget.sampleOf(dev);
    const counted: Component[] = [];
    for (const { unit, type } of affordable(train.ids.length, budget.seconds)) {
      const trainer = type === "ngram" ? trainNgrams : await factoredTrainer(job);
      const settled = { ...job, order: defaultOrder(unit), ...(type === "ngram" && SMALL), dev };
      counted.push(await trainer(train, await chooseUnit(unit, train, job), settled));
    }
    const countedCosts = counted.map((component) => tokenCosts(component, sample));

    const reserve = 2 * seconds + SECONDS_TO_FINISH * (0.5 + train.ids.length / 1e6);
    const unit = await chooseUnit(counted[0].coder.cutting?.segmenter ?? NEURAL_UNITS.unit, train, NEURAL_UNITS);
    const texts = { whole, train, dev, style };
    const settled = { ...options, order: defaultOrder(NEURAL_UNITS.unit) };
    const { trial, final } = await trainNeural(texts, unit, sources, () => budget.next(reserve), settled);

    await checkpoint(options, "mixing", 0, 2);
    const asLines = tokenCosts(trial, sample);
    await checkpoint(options, "mixing", 1, 2);
    const asDocument = tokenCosts(trial, sample, { document: true });
    const [, ...weights] = fitWeights([asLines, ...countedCosts]);
    const isKept = (_: unknown, member: number) => member === 0 || weights[member] >= LEAST_WEIGHT;
    const [line, document] = [asLines, asDocument].map((costs) => [costs, ...countedCosts.filter(isKept)]);
    const gate = fitGate(sample.ids, { line, document }, seed);
    return new TextModel(style, [final, ...counted.filter(isKept)], fitWeights(line), gate);
  };
}
