import { sum } from "../core/arrays.ts";
import { IzwiError } from "../core/errors.ts";
import { inPlace } from "../core/executor.ts";
import { type Job, runEach } from "../core/job.ts";
import { DEFAULT_SEED } from "../core/random.ts";
import { deadlineIn, secondsNow } from "../lm/budget.ts";
import { Component } from "../lm/component.ts";
import { TextModel } from "../lm/text-model.ts";
import { hasSentenceCase, tokenizeCorpus } from "../lm/tokenization.ts";
import { WordModel } from "../lm/words/model.ts";
import type { Gold } from "../segment/gold.ts";
import type { Corpus } from "../text/corpus.ts";
import { type LanguageProfile, languageProfile } from "../text/language.ts";
import type { Text } from "../text/lines.ts";
import { Budget, bytesInPack, checkSize, fileBytes, type SizeOptions } from "./budget.ts";
import { candidatesFor } from "./candidates.ts";
import { chooseMixture } from "./choose.ts";
import { challenge } from "./compare/challenge.ts";
import { readDivided } from "./divide.ts";
import { atMost, exampleLines, opening, sizeOf } from "./excerpts.ts";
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
  /** For the whole build. What the n-gram models leave goes to other architectures, which have no default size. */
  minutes?: number;
}

export interface Build {
  pack: Pack;
  findings: Findings;
  studies: UnitStudy[];
}

/** In words. More would make the comparison slower, and hardly change its outcome. */
const MOST_COMPARED = 1_500_000;
const OPENINGS = [1 / 64, 1 / 16, 1 / 4];

/** The main job: compares units and orders on dev text, and packs the best model or mixture. */
export async function build(text: Text, options: BuildOptions = {}): Promise<Build> {
  const { language = languageProfile(), seed = DEFAULT_SEED, minutes } = options;
  const start = secondsNow();
  const deadline = minutes === undefined ? undefined : deadlineIn(minutes);
  checkSize(options);
  if (options.gold?.canonical) {
    throw new IzwiError(
      "the gold is canonical: its morphs do not all spell their words, so they cannot be joined again; give surface gold",
    );
  }
  const division = await readDivided(text, options);
  const { whole, dev, heldOut } = division;
  const train = atMost(division.train, MOST_COMPARED);
  const style = { splitPunctuation: true, foldCase: hasSentenceCase(whole) };
  const tokenized = (corpus: Corpus) => tokenizeCorpus(corpus, style);
  const tokens = { train: tokenized(train), dev: tokenized(dev) };
  const sizes = { whole: sizeOf(whole), train: sizeOf(train), dev: sizeOf(dev) };
  const budget = new Budget(options, { whole: sizes.whole.characters, compared: sizes.train.characters });
  const { size, economy } = budget;
  const devSize = { ...sizes.dev, heldOut };
  const recipe = { seed, size, text: sizes.whole, dev: devSize };
  const wholeTokens = train === whole ? tokens.train : tokenized(whole);

  const wordsInput = {
    whole: wholeTokens,
    train: heldOut ? tokens.train : undefined,
    dev: tokens.dev,
    language,
    seed,
    maxBytes: budget.forWords,
  };
  const learning = (options.executor ?? inPlace).run(learnWords, wordsInput, options.signal);
  const packOf = (
    textModel: TextModel,
    { words, threshold }: Awaited<typeof learning>,
    made: Pack["recipe"] = recipe,
  ) => new Pack(language, textModel, made, { words: WordModel.load(words), threshold });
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
  const studies = trials.map((trial) => studyOf(trial, curveWords, sizes.dev.characters));
  if (deadline === undefined) return { pack, findings, studies };

  const isLimited = (options.size ?? options.maxSize) !== undefined;
  const timedPackOf = (model: TextModel) =>
    model === pack.textModel
      ? pack
      : packOf(model, spelling, { ...recipe, size: isLimited ? size : undefined, minutes });
  const fits = isLimited ? (model: TextModel) => fileBytes(timedPackOf(model).store()) <= size : undefined;
  const ngrams = { model: pack.textModel, trial: findings.choice };
  const { model, architectures } = await challenge(ngrams, division, { ...options, language, start, deadline, fits });
  return { pack: timedPackOf(model), findings: { ...findings, architectures }, studies };
}
