// What class and factored models both stand on: items, counts, a coder with openings, and text to fit weights on.
import { IzwiError } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import type { Corpus } from "../../text/corpus.ts";
import { spellerFor, spreadSample, type UnitChoice } from "../component-trainer.ts";
import { holdOut } from "../hold-out.ts";
import { countNgrams } from "../ngram/count.ts";
import type { NgramOptions } from "../ngram/trainer.ts";
import { UnitCoder } from "../unit-coder.ts";
import { itemsOf, massesOf } from "./items.ts";
import { type Counted, type Estimator, mapped, overUnits } from "./members.ts";
import { bitsOfOpenings } from "./openings.ts";

export type GroundworkOptions = NgramOptions & Job & { dev?: Corpus; alone?: boolean };

export async function layGroundwork(train: Corpus, unit: UnitChoice, options: GroundworkOptions) {
  const { dev, alone = false, order, minContextCount, signal, onProgress } = options;
  const shared = { minContextCount, signal, onProgress };
  const plain = UnitCoder.learn(train, unit.cutting);
  const whole = plain.encodeCorpus(train);
  // Classes flatter the text they were learnt on, so the weights are fitted on text that clustering has not seen.
  const { kept, held } = dev ? { kept: whole, held: new Int32Array() } : holdOut(whole);
  const items = itemsOf(plain, kept);
  const count = async (text: Int32Array): Promise<Counted> => {
    const levels = await countNgrams(text, plain.units.size, { ...shared, order: Math.max(2, order) });
    return { text, levels, masses: massesOf(items, levels, alone || order === 1) };
  };
  const counted = await count(kept);

  /** What needs no classes, and so can be done while other threads learn them. */
  const prepare = async () => {
    const speller = await spellerFor(plain, dev, options);
    const coder = speller ? new UnitCoder(items.units, undefined, bitsOfOpenings(items.openings, speller)) : plain;
    const asIfNew = items.groupOf.map((group, id) => (speller && counted.levels[0].counts[id] === 0 ? group : id));
    const tuning = dev ? spreadSample(coder.encodeCorpus(dev)) : mapped(held, asIfNew);
    const recounted = kept === whole ? undefined : await count(whole);
    /** A member to fit the weights with, and the one to keep, which has counted the held-out text too. */
    const estimate = async (estimator: Estimator) => {
      const { member, discounts } = await estimator(counted, tuning.length > 0 ? tuning : undefined);
      return { trial: member, final: recounted ? (await estimator(recounted, discounts)).member : member };
    };
    const ofUnits = alone ? undefined : await estimate(overUnits(coder, { ...shared, order }));
    return { speller, coder, tuning, recounted, estimate, ofUnits };
  };
  return { items, counted, prepare };
}

/** These models split the n-gram model into its unigrams and the rest, which needs it interpolated and exact. */
export function requireWholeNgrams(type: string, options: Partial<NgramOptions>): void {
  const { smoothing = "kneser-ney", pruneCounts, pruneEntropy, quantize } = options;
  if (smoothing === "kneser-ney" && (pruneCounts ?? pruneEntropy ?? quantize) === undefined) return;
  throw new IzwiError(
    `a ${type} model needs whole Kneser-Ney n-grams; leave out --smoothing, --prune-counts, --prune-entropy and --quantize (--min-context-count makes it smaller)`,
  );
}
