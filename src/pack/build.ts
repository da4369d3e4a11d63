import { sum } from "../core/arrays.ts";
import { IzwiError } from "../core/errors.ts";
import { inPlace } from "../core/executor.ts";
import { type Job, runEach } from "../core/job.ts";
import { DEFAULT_SEED } from "../core/random.ts";
import { Component } from "../lm/component.ts";
import { TextModel } from "../lm/text-model.ts";
import { hasSentenceCase, tokenizeCorpus } from "../lm/tokenization.ts";
import { warnAboutTexts } from "../lm/warnings.ts";
import { WordModel } from "../lm/words/model.ts";
import type { Gold } from "../segment/gold.ts";
import { type Corpus, readCorpus } from "../text/corpus.ts";
import { type LanguageProfile, languageProfile } from "../text/language.ts";
import type { Text } from "../text/lines.ts";
import { Budget, bytesInPack, checkSize, type SizeOptions } from "./budget.ts";
import { candidatesFor } from "./candidates.ts";
import { chooseMixture } from "./choose.ts";
import { atMost, exampleLines, holdOut, opening, sizeOf, withoutRepeats } from "./excerpts.ts";
import type { Findings, UnitStudy } from "./findings.ts";
import { loadModel } from "./kinds.ts";
import { learnWords } from "./learn-words.ts";
import { Pack } from "./pack.ts";
import { studyOf, summarizeAttempts } from "./summarize.ts";
import { trainComponent, tryUnit } from "./trial.ts";

export interface BuildOptions extends Job, SizeOptions {
  /** The default is the generic profile. */
  language?: LanguageProfile;
  /** Text to compare and tune on. Its n-grams are not counted. By default a part of the training text is held out. */
  dev?: Text;
  /** Labelled words, whose morphs must spell them. A supervised segmenter trained on them is tried as a unit. */
  gold?: Gold;
  /** Also train on smaller parts of the text, for the report's learning curves. */
  learningCurves?: boolean;
}

export interface Build {
  pack: Pack;
  findings: Findings;
  studies: UnitStudy[];
}

const HELD_OUT_SHARE = 0.1;
/** In words. More would make the comparison slower, and hardly change its outcome. */
const MOST_COMPARED = { train: 1_500_000, dev: 150_000 };
const OPENINGS = [1 / 64, 1 / 16, 1 / 4];

/** The main job: compares units and orders on dev text, and packs the best model or mixture. */
export async function build(text: Text, options: BuildOptions = {}): Promise<Build> {
  const { language = languageProfile(), seed = DEFAULT_SEED } = options;
  checkSize(options);
  if (options.gold?.canonical) {
    throw new IzwiError(
      "the gold is canonical: its morphs do not all spell their words, so they cannot be joined again; give surface gold",
    );
  }
  const givenDev = options.dev === undefined ? undefined : await readCorpus(options.dev, options);
  const whole = await readCorpus(text, options);
  warnAboutTexts(whole, givenDev, options);

  const [train, dev] = comparedParts(whole, givenDev, options);
  const style = { splitPunctuation: true, foldCase: hasSentenceCase(whole) };
  const tokenized = (corpus: Corpus) => tokenizeCorpus(corpus, style);
  const tokens = { train: tokenized(train), dev: tokenized(dev) };
  const sizes = { whole: sizeOf(whole), train: sizeOf(train), dev: sizeOf(dev) };
  const budget = new Budget(options, { whole: sizes.whole.characters, compared: sizes.train.characters });
  const { size, economy } = budget;
  const devSize = { ...sizes.dev, heldOut: !givenDev };
  const recipe = { seed, size, text: sizes.whole, dev: devSize };
  const wholeTokens = train === whole ? tokens.train : tokenized(whole);

  const wordsInput = {
    whole: wholeTokens,
    train: givenDev ? undefined : tokens.train,
    dev: tokens.dev,
    language,
    seed,
    maxBytes: budget.forWords,
  };
  const learning = (options.executor ?? inPlace).run(learnWords, wordsInput, options.signal);
  const packOf = (textModel: TextModel, { words, threshold }: Awaited<typeof learning>) =>
    new Pack(language, textModel, recipe, { words: WordModel.load(words), threshold });
  const roomBeside = (spelling: Awaited<typeof learning>) =>
    size - bytesInPack(packOf(new TextModel(style, [], []), spelling).store());

  const openings = (options.learningCurves ? OPENINGS : [])
    .map((share) => opening(train, share))
    .filter(({ ids }, index, all) => ids.length > (all[index - 1]?.ids.length ?? 0) && ids.length < train.ids.length);
  const maxBytes = budget.isTight ? budget.forOneTrial(roomBeside(await learning)) : undefined;
  const shared = {
    ...tokens,
    openings: openings.map(tokenized),
    examples: exampleLines(dev),
    economy,
    maxBytes,
    language,
    seed,
  };
  const trialInputs = candidatesFor(sizes.whole.characters, budget.isTight, options.gold).map((candidate) => ({
    candidate,
    ...shared,
  }));
  const [spelling, trials] = await Promise.all([learning, runEach(options, "comparing units", tryUnit, trialInputs)]);
  const attempts = trials.flatMap((trial) => trial.attempts);

  const room = roomBeside(spelling);
  const mixture = chooseMixture(attempts, budget.forTrials(room));
  const chosenBytes = sum(mixture.map(({ attempt }) => attempt.bytes));
  const final = { train: wholeTokens, dev: tokens.dev, economy };
  const finalInputs = mixture.map(({ attempt }) => ({
    attempt,
    maxBytes: (room * attempt.bytes) / chosenBytes,
    ...final,
  }));
  const stored = await runEach(options, "training the best", trainComponent, finalInputs);
  const components = stored.map((component) => Component.load(component, loadModel));
  const weights = mixture.map(({ weight }) => weight);
  const pack = packOf(new TextModel(style, components, weights), spelling);
  budget.check(pack.store());

  const findings: Findings = {
    language: { code: language.code, name: language.name },
    train: sizes.train,
    dev: devSize,
    ...summarizeAttempts(attempts, mixture, dev, tokens.dev, seed),
  };
  const curveWords = [...openings.map(sizeOf), sizes.train].map(({ words }) => words);
  return {
    pack,
    findings,
    studies: trials.map((trial) => studyOf(trial, curveWords, sizes.dev.characters)),
  };
}

function comparedParts(whole: Corpus, givenDev: Corpus | undefined, job: Job): [train: Corpus, dev: Corpus] {
  const parts = givenDev
    ? [whole, givenDev]
    : holdOut(whole, Math.min(HELD_OUT_SHARE, MOST_COMPARED.dev / whole.ids.length));
  if (!parts) job.onWarning?.("the text is too short to divide, so the models are measured on what they learnt from");
  const [train, dev] = parts ?? [whole, whole];
  return [atMost(train, MOST_COMPARED.train), atMost(givenDev ?? withoutRepeats(dev, train), MOST_COMPARED.dev)];
}
