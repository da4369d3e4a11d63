import { sum } from "../core/arrays.ts";
import { IzwiError } from "../core/errors.ts";
import { type Job, runEach } from "../core/job.ts";
import { DEFAULT_SEED } from "../core/random.ts";
import { Component } from "../lm/component.ts";
import { fitWeights, mixCosts } from "../lm/mixture.ts";
import { sumByLine } from "../lm/score.ts";
import { TextModel } from "../lm/text-model.ts";
import { hasSentenceCase, tokenizeCorpus } from "../lm/tokenization.ts";
import { bootstrapRatio } from "../metrics/bootstrap.ts";
import { type Corpus, readCorpus, wordCountsOf } from "../text/corpus.ts";
import { languageWarning } from "../text/fit.ts";
import { type LanguageProfile, languageProfile } from "../text/language.ts";
import type { Text } from "../text/lines.ts";
import { chooseMixture } from "./choose.ts";
import { atMost, exampleLines, holdOut, lineLengths, opening, sizeOf } from "./excerpts.ts";
import type { Estimate, Findings, UnitStudy } from "./findings.ts";
import { loadModel } from "./kinds.ts";
import { Pack } from "./pack.ts";
import { type Candidate, type Economy, trainComponent, tryUnit } from "./trial.ts";

export interface BuildOptions extends Job {
  /** The default is the generic profile. */
  language?: LanguageProfile;
  /** Text to compare and tune on. Its n-grams are not counted. By default a part of the training text is held out. */
  dev?: Text;
  /** The size to aim for, in bytes. The default is 30 MB, or three bytes for each character of text if that is more. */
  size?: number;
  /** Also train on smaller parts of the text, for the report's learning curves. */
  learningCurves?: boolean;
}

export interface Build {
  pack: Pack;
  findings: Findings;
  studies: UnitStudy[];
}

/** The slowest first, so that the threads finish together. */
const CANDIDATES: Candidate[] = [
  { method: "character", orders: [6, 9, 12] },
  { method: "syllable", orders: [4, 6, 8] },
  { method: "unigram", vocabularySize: 500, orders: [4, 6, 8] },
  { method: "unigram", vocabularySize: 2000, orders: [4, 6, 8] },
  { method: "bpe", vocabularySize: 500, orders: [4, 6, 8] },
  { method: "word", orders: [2, 3] },
];
const HELD_OUT_SHARE = 0.1;
/** In words. More would make the comparison slower, and hardly change its outcome. */
const MOST_COMPARED = { train: 1_500_000, dev: 150_000 };
const OPENINGS = [1 / 64, 1 / 16, 1 / 4];

/** The main job: compares units and orders on dev text, and packs the best model or mixture. */
export async function build(text: Text, options: BuildOptions = {}): Promise<Build> {
  const { language = languageProfile(), seed = DEFAULT_SEED } = options;
  if (options.size !== undefined && !(options.size > 0)) throw new IzwiError("the size must be above 0");
  const givenDev = options.dev === undefined ? undefined : await readCorpus(options.dev, options);
  const whole = await readCorpus(text, options);
  const warning = languageWarning(wordCountsOf(whole), language);
  if (warning) options.onWarning?.(warning);

  const [train, dev] = comparedParts(whole, givenDev, options);
  const style = { splitPunctuation: true, foldCase: hasSentenceCase(whole) };
  const tokenized = (corpus: Corpus) => tokenizeCorpus(corpus, style);
  const tokens = { train: tokenized(train), dev: tokenized(dev) };
  const sizes = { whole: sizeOf(whole), train: sizeOf(train), dev: sizeOf(dev) };
  const size = options.size ?? Math.max(30e6, 3 * sizes.whole.characters);
  const economy = economyFor(size / sizes.whole.characters);

  const openings = (options.learningCurves ? OPENINGS : [])
    .map((share) => opening(train, share))
    .filter(({ ids }, index, all) => ids.length > (all[index - 1]?.ids.length ?? 0) && ids.length < train.ids.length);
  const shared = { ...tokens, openings: openings.map(tokenized), examples: exampleLines(dev), economy, language, seed };
  const trials = await runEach(
    options,
    "comparing units",
    tryUnit,
    CANDIDATES.map((candidate) => ({ candidate, ...shared })),
  );
  const attempts = trials.flatMap((trial) => trial.attempts);

  const members = chooseMixture(attempts, (size * sizes.train.characters) / sizes.whole.characters);
  const weights = fitWeights(members.map(({ costs }) => costs));
  const chosen = members
    .map((attempt, index) => ({ attempt, weight: weights[index] }))
    .sort((a, b) => b.weight - a.weight);
  const final = { train: train === whole ? tokens.train : tokenized(whole), dev: tokens.dev, economy };
  const components = await runEach(
    options,
    "training the best",
    trainComponent,
    chosen.map(({ attempt }) => ({ attempt, ...final })),
  );
  const textModel = new TextModel(
    style,
    components.map((stored) => Component.load(stored, loadModel)),
    chosen.map(({ weight }) => weight),
  );

  const lengths = lineLengths(dev);
  const estimate = (costs: Float64Array): Estimate => {
    const { value, low, high } = bootstrapRatio(sumByLine(tokens.dev.ids, costs), lengths, seed);
    return { bitsPerCharacter: value, low, high };
  };
  const mixed = mixCosts(
    members.map(({ costs }) => costs),
    weights,
  );
  const single = attempts.reduce((a, b) => (sum(b.costs) < sum(a.costs) ? b : a));
  const findings: Findings = {
    language: { code: language.code, name: language.name },
    train: sizes.train,
    dev: { ...sizes.dev, heldOut: !givenDev },
    trials: attempts.map(({ unit, order, ngrams, costs }) => ({ unit, order, ngrams, ...estimate(costs) })),
    choice: {
      ...estimate(mixed),
      components: chosen.map(({ attempt: { unit, order, ngrams }, weight }) => ({ unit, order, ngrams, weight })),
      gain: estimate(single.costs.map((cost, token) => cost - mixed[token])),
    },
  };
  const words = [...openings.map(sizeOf), sizes.train].map((part) => part.words);
  const studies = trials.map(({ best: { unit, order }, growth, examples }) => ({
    unit,
    order,
    examples,
    growth: growth.map(({ bits, types }, at) => ({
      words: words[at],
      bitsPerCharacter: bits / sizes.dev.characters,
      types,
    })),
  }));
  const recipe = { seed, size, text: sizes.whole, dev: findings.dev };
  return { pack: new Pack(language, textModel, recipe), findings, studies };
}

function comparedParts(whole: Corpus, givenDev: Corpus | undefined, job: Job): [train: Corpus, dev: Corpus] {
  const parts = givenDev
    ? [whole, givenDev]
    : holdOut(whole, Math.min(HELD_OUT_SHARE, MOST_COMPARED.dev / whole.ids.length));
  if (!parts)
    job.onWarning?.("one line cannot be divided, so the models are measured on what they learnt from; give more text");
  const [train, dev] = parts ?? [whole, whole];
  return [atMost(train, MOST_COMPARED.train), atMost(dev, MOST_COMPARED.dev)];
}

/** Saves space only as far as is needed to leave room for a mixture, given the bytes for each character of text. */
function economyFor(room: number): Economy {
  if (room >= 40) return {};
  return { quantize: 6, minContextCount: Math.ceil(6 / room) };
}
