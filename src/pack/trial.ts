// The two tasks that `build` hands to threads: trying a unit at each order, and training a chosen component.
import { sum } from "../core/arrays.ts";
import type { Task } from "../core/executor.ts";
import type { Stored } from "../core/model.ts";
import { storedBytes } from "../core/model-file.ts";
import { Component } from "../lm/component.ts";
import { CountedCorpus } from "../lm/component-trainer.ts";
import type { Discounts } from "../lm/ngram/discounts.ts";
import type { NgramModel } from "../lm/ngram/model.ts";
import { TokenScorer, tokenCosts } from "../lm/token-scorer.ts";
import { chooseUnit } from "../lm/units.ts";
import { loadSegmenter, trainSegmenter } from "../segment/methods.ts";
import { piecesOf, requireSurface } from "../segment/segmenter.ts";
import { type Corpus, NO_WORDS } from "../text/corpus.ts";
import type { LanguageProfile } from "../text/language.ts";
import { bytesInPack, type Economy } from "./budget.ts";
import type { Candidate } from "./candidates.ts";

/** The corpora are of tokens. */
interface TrialInput {
  candidate: Candidate;
  train: Corpus;
  dev: Corpus;
  /** Smaller training texts, for a learning curve. */
  openings: Corpus[];
  examples: string[][];
  economy: Economy;
  /** What each attempt is pruned to, if it is. */
  maxBytes: number | undefined;
  language: LanguageProfile;
  seed: number | undefined;
}

/** A unit at one order: how it did, and all that is needed to train it again. */
export interface Attempt {
  unit: string;
  segmenter: Stored | undefined;
  /** See `Candidate`. */
  isSlow?: boolean;
  order: number;
  discounts: Discounts[] | undefined;
  ngrams: number;
  bytes: number;
  /** The bits of each dev token. */
  costs: Float64Array;
}

export interface UnitTrial {
  attempts: Attempt[];
  /** At the best order and with its discounts, for each opening and then for the whole training text. */
  growth: { bits: number; types: number }[];
  examples: string[][][];
}

export const bestOf = (attempts: Attempt[]): Attempt =>
  attempts.reduce((a, b) => (sum(b.costs) < sum(a.costs) ? b : a));

/** Gives the room for a component's n-grams: what its units, segmenter and header leave of `maxBytes`. */
function pruning({ coder, speller }: CountedCorpus, name: string, maxBytes: number | undefined) {
  if (maxBytes === undefined) return undefined;
  return (model: NgramModel) =>
    maxBytes - bytesInPack(new Component(name, coder, model, speller).store()) + storedBytes(model.store());
}

export const tryUnit: Task<TrialInput, UnitTrial> = {
  name: "try unit",
  async run({ candidate, train, dev, openings, examples, economy, maxBytes, language, seed }, signal) {
    const { source, vocabularySize, orders, isSlow } = candidate;
    const method =
      typeof source === "string"
        ? source
        : requireSurface(await trainSegmenter(NO_WORDS, { method: "supervised", gold: source, seed, signal }));
    const unit = await chooseUnit(method, train, { vocabularySize, language, seed, signal });
    const segmenter = unit.cutting?.segmenter;
    const name = vocabularySize ? `${unit.name} ${vocabularySize}` : unit.name;
    const options = { ...economy, dev, signal };

    const counted = await CountedCorpus.count(train, unit, { ...options, order: Math.max(...orders) });
    const scorer = new TokenScorer(counted);
    const devUnits = scorer.units(dev.words, dev.ids);
    const attempts: Attempt[] = [];
    for (const order of orders) {
      const { component, model, discounts } = await counted.estimate({
        ...options,
        order,
        roomFor: pruning(counted, name, maxBytes),
      });
      const size = { ngrams: sum(model.ngrams), bytes: bytesInPack(component.store()) };
      attempts.push({
        unit: name,
        segmenter: segmenter?.store(),
        isSlow,
        order,
        discounts,
        ...size,
        costs: scorer.costs(dev.ids, model.costs(devUnits)),
      });
    }
    const best = bestOf(attempts);

    const growth: UnitTrial["growth"] = [];
    for (const text of openings) {
      const smaller = await CountedCorpus.count(text, unit, { ...options, order: best.order });
      const { component } = await smaller.estimate({
        ...options,
        roomFor: pruning(smaller, name, maxBytes),
        order: best.order,
        discounts: best.discounts,
      });
      growth.push({ bits: sum(tokenCosts(component, dev)), types: smaller.types });
    }
    growth.push({ bits: sum(best.costs), types: counted.types });
    const pieces = examples.map((line) => line.map((word) => (segmenter ? piecesOf(segmenter, word) : [word])));
    return { attempts, growth, examples: pieces };
  },
};

export const trainComponent: Task<
  { attempt: Attempt; train: Corpus; dev: Corpus; economy: Economy; maxBytes: number },
  Stored
> = {
  name: "train component",
  async run({ attempt: { unit: name, segmenter, order, discounts }, train, dev, economy, maxBytes }, signal) {
    const unit = await chooseUnit(segmenter ? loadSegmenter(segmenter) : "word", train, {});
    const options = { ...economy, order, dev, discounts, signal };
    const counted = await CountedCorpus.count(train, { ...unit, name }, options);
    return (await counted.estimate({ ...options, roomFor: pruning(counted, name, maxBytes) })).component.store();
  },
};
