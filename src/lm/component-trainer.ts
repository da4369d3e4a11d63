import type { Job } from "../core/job.ts";
import { characterSegmenter } from "../segment/plain.ts";
import { type Corpus, wordCountsOf } from "../text/corpus.ts";
import { Component } from "./component.ts";
import { countNgrams } from "./ngram/count.ts";
import type { Discounts } from "./ngram/discounts.ts";
import type { CountedLevel } from "./ngram/levels.ts";
import { type Estimation, estimateNgrams, type NgramOptions } from "./ngram/trainer.ts";
import { oneALine } from "./token-scorer.ts";
import { type Cutting, UnitCoder } from "./unit-coder.ts";
import { UNKNOWN } from "./unit-model.ts";

/** What a component's units are. */
export interface UnitChoice {
  name: string;
  cutting?: Cutting;
  /** See `Estimation`. */
  unknownShare?: number;
}

const SPELLER = { order: 7, minContextCount: 3 };
/** Fitting on more dev units than this takes much longer, and saves about a thousandth of the bits. */
const MOST_TUNING_UNITS = 150_000;

/** A corpus of tokens counted in one kind of unit, from which components of any order up to the count's are made. */
export class CountedCorpus {
  readonly coder: UnitCoder;
  readonly speller: Component | undefined;
  private readonly unit: UnitChoice;
  private readonly counts: CountedLevel[];
  private readonly dev: Int32Array | undefined;

  private constructor(
    unit: UnitChoice,
    coder: UnitCoder,
    counts: CountedLevel[],
    dev?: Int32Array,
    speller?: Component,
  ) {
    this.unit = unit;
    this.coder = coder;
    this.counts = counts;
    this.dev = dev;
    this.speller = speller;
  }

  static async count(
    train: Corpus,
    unit: UnitChoice,
    options: NgramOptions & Job & { dev?: Corpus },
  ): Promise<CountedCorpus> {
    const { dev } = options;
    const coder = UnitCoder.learn(train, unit.cutting);
    const counts = await countNgrams(coder.encodeCorpus(train), coder.units.size, options);
    const speller = await spellerFor(coder, dev, options);
    return new CountedCorpus(unit, coder, counts, dev && spreadSample(coder.encodeCorpus(dev)), speller);
  }

  /** How many different units the text has. */
  get types(): number {
    return this.counts[0].counts.subarray(UNKNOWN).filter((count) => count > 0).length;
  }

  /** Kneser-Ney takes the `discounts` if they are given, or else fits them to the dev text if there was one. */
  async estimate(options: NgramOptions & Job & { discounts?: Discounts[] } & Pick<Estimation, "roomFor">) {
    const { name, unknownShare } = this.unit;
    const tuning = options.discounts ?? this.dev;
    const { model, discounts } = await estimateNgrams(this.counts, { ...options, tuning, unknownShare });
    return { component: new Component(name, this.coder, model, this.speller), model, discounts };
  }
}

export async function trainNgrams(train: Corpus, unit: UnitChoice, options: NgramOptions & Job & { dev?: Corpus }) {
  return (await (await CountedCorpus.count(train, unit, options)).estimate(options)).component;
}

/** The speller that a coder of whole tokens needs, fitted to the new tokens of `dev`. */
export async function spellerFor(coder: UnitCoder, dev: Corpus | undefined, job: Job & { quantize?: number }) {
  if (coder.cutting) return undefined;
  return trainSpeller(coder, dev ? wordCountsOf(dev).words.filter((token) => coder.units.idOf(token) < 0) : [], job);
}

/** A model of how the coder's tokens are spelt, each counted once, as new ones will be. */
export async function trainSpeller(
  coder: UnitCoder,
  unseen: string[],
  job: Job & { quantize?: number },
): Promise<Component> {
  const options = { ...SPELLER, signal: job.signal, quantize: job.quantize };
  const unit: UnitChoice = { name: "character", cutting: { segmenter: characterSegmenter, marks: "none" } };
  const dev = unseen.length > 0 ? oneALine(unseen) : undefined;
  // UNKNOWN's name is no word, and serves only where there is nothing else to count.
  const known = coder.units.words(coder.units.size > UNKNOWN + 1 ? UNKNOWN + 1 : UNKNOWN);
  const counted = await CountedCorpus.count(oneALine(known), unit, { ...options, dev });
  return (await counted.estimate(options)).component;
}

/** Stretches from all through `units`, as many as are worth fitting on. */
export function spreadSample(units: Int32Array): Int32Array {
  if (units.length <= MOST_TUNING_UNITS) return units;
  const stretch = 5000;
  const stride = units.length / (MOST_TUNING_UNITS / stretch);
  return new Int32Array(MOST_TUNING_UNITS).map(
    (_, at) => units[Math.floor(Math.floor(at / stretch) * stride) + (at % stretch)],
  );
}
