// Estimates the members of a class model, once every unit has its class.
import type { Job } from "../../core/job.ts";
import { joinLines } from "../../text/lines.ts";
import { LINE_END } from "../../text/scanner.ts";
import { countNgrams } from "../ngram/count.ts";
import { adjustCounts, closedFormDiscounts, type Discounts, FALLBACK_DISCOUNTS } from "../ngram/discounts.ts";
import { kneserNey } from "../ngram/kneser-ney.ts";
import type { CountedLevel } from "../ngram/levels.ts";
import { NgramModel } from "../ngram/model.ts";
import { type Estimation, estimateNgrams, type NgramOptions } from "../ngram/trainer.ts";
import type { UnitCoder } from "../unit-coder.ts";
import { UNKNOWN } from "../unit-model.ts";
import { UNKNOWN_WORD_SHARE } from "../units.ts";
import type { Items } from "./items.ts";
import type { Member } from "./stepper.ts";

/** A class for each unit. Class 0 is the line's end alone, `names` starts at class 1, and no class is empty. */
export interface Classes {
  classOf: Int32Array;
  names: string[];
}

/** A text of units, its n-grams, and for each unit a mass in proportion to P(unit | target). */
export interface Counted {
  text: Int32Array;
  levels: CountedLevel[];
  masses: Float64Array;
}

/** Units to fit discounts on, or the discounts that an earlier fit gave. */
type Tuning = Int32Array | Discounts[] | undefined;
export type Estimator = (counted: Counted, tuning: Tuning) => Promise<{ member: Member; discounts?: Discounts[] }>;

export function mapped(ids: Int32Array, map: Int32Array): Int32Array {
  const result = new Int32Array(ids.length);
  for (let at = 0; at < ids.length; at++) result[at] = map[ids[at]];
  return result;
}

function memberOf(ngrams: NgramModel, { classOf, names }: Classes, targets: Int32Array, masses: Float64Array): Member {
  const totals = new Float64Array(ngrams.unitCount);
  const shares = new Float32Array(targets.length);
  for (let unit = 0; unit < targets.length; unit++) totals[targets[unit]] += masses[unit];
  for (let unit = 0; unit < targets.length; unit++) shares[unit] = masses[unit] / totals[targets[unit]];
  return { ngrams, contexts: classOf, targets, shares, names: new TextEncoder().encode(joinLines(names)) };
}

async function estimateOver(classes: Classes, levels: CountedLevel[], masses: Float64Array, options: Estimation) {
  const tuning = options.tuning instanceof Int32Array ? mapped(options.tuning, classes.classOf) : options.tuning;
  const { model, discounts } = await estimateNgrams(levels, { ...options, tuning });
  return { member: memberOf(model, classes, classes.classOf, masses), discounts };
}

/** The n-gram model of the units themselves, to which every opening is UNKNOWN. */
export function overUnits(coder: UnitCoder, options: NgramOptions & Job): Estimator {
  const classOf = new Int32Array(coder.units.size).map((_, unit) => (coder.isUnknown(unit) ? UNKNOWN : unit));
  const unknownShare = coder.cutting ? undefined : UNKNOWN_WORD_SHARE;
  return ({ levels, masses }, tuning) =>
    estimateOver({ classOf, names: [] }, levels, masses, { ...options, tuning, unknownShare });
}

/** P(unit | class) P(class | earlier classes). */
export function throughClass(classes: Classes, options: NgramOptions & Job): Estimator {
  return async ({ text, masses }, tuning) => {
    const levels = await countNgrams(mapped(text, classes.classOf), classes.names.length + 1, options);
    return estimateOver(classes, levels, masses, { ...options, tuning });
  };
}

/**
 * P(unit | earlier classes), with rare units predicted through their item. Classes and items are numbered in one series,
 * and each item is counted on a line of its own after its history. N-grams that end in a class serve only as contexts.
 */
export function direct(classes: Classes, { itemOf, itemCount }: Items, options: NgramOptions & Job): Estimator {
  const { order } = options;
  const firstItem = classes.names.length + 1;
  const targets = itemOf.map((item) => firstItem + item);
  return async ({ text, masses }) => {
    const windows = new Int32Array(text.length * (order + 1));
    let length = 0;
    for (let at = 0, lineStart = 0; at < text.length; at++) {
      for (let back = Math.max(lineStart, at - order + 1); back < at; back++)
        windows[length++] = classes.classOf[text[back]];
      windows[length++] = targets[text[at]];
      windows[length++] = LINE_END;
      if (text[at] === LINE_END) lineStart = at + 1;
    }
    const counted = await countNgrams(windows.subarray(0, length), firstItem + itemCount, options);
    for (const { units, counts } of counted) {
      for (let ngram = 0; ngram < units.length; ngram++) if (units[ngram] < firstItem) counts[ngram] = 0;
    }
    const adjusted = adjustCounts(counted);
    const discounts = adjusted.map((level) => closedFormDiscounts(level) ?? FALLBACK_DISCOUNTS);
    const base = new Float64Array(firstItem + itemCount).fill(1 / itemCount, firstItem);
    const ngrams = NgramModel.of(kneserNey(adjusted, discounts, base), { order });
    return { member: memberOf(ngrams, classes, targets, masses) };
  };
}
