import { IzwiError, requireInteger, requireOneOf } from "../../core/errors.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import {
  type AdjustedLevel,
  adjustCounts,
  closedFormDiscounts,
  type Discounts,
  FALLBACK_DISCOUNTS,
} from "./discounts.ts";
import { fitDiscounts } from "./fit.ts";
import { baseDistribution } from "./interpolate.ts";
import { katz } from "./katz.ts";
import { kneserNey } from "./kneser-ney.ts";
import { type CountedLevel, MAX_ORDER } from "./levels.ts";
import { NgramModel } from "./model.ts";
import { type Pruning, prune } from "./prune.ts";
import { bytesOf, shrink } from "./shrink.ts";
import { wittenBell } from "./witten-bell.ts";

export const SMOOTHERS = ["kneser-ney", "witten-bell", "katz"] as const;

export interface NgramOptions extends Pruning {
  order: number;
  /** The default is "kneser-ney". */
  smoothing?: (typeof SMOOTHERS)[number];
  /** Leave out what follows a context of two or more units that occurs fewer times than this. */
  minContextCount?: number;
  /** Round each probability to this many bits. */
  quantize?: number;
}

export interface Estimation extends NgramOptions, Job {
  /** Units to fit Kneser-Ney's discounts on, or the discounts that an earlier fit gave. */
  tuning?: Int32Array | Discounts[];
  /** The part of what the unigrams leave over that goes to UNKNOWN. By default it is one unit among the others. */
  unknownShare?: number;
  /**
   * Prune until the model's arrays take no more bytes than this gives, or only unigrams are left. It is shown the
   * unpruned model, so that it can allow for what is stored with that. It replaces other pruning.
   */
  roomFor?: (unpruned: NgramModel) => number;
}

export function checkNgramOptions({
  order,
  smoothing,
  minContextCount,
  pruneCounts,
  pruneEntropy,
  quantize,
}: NgramOptions) {
  requireInteger("the order", order, 1, MAX_ORDER);
  if (smoothing !== undefined) requireOneOf("the smoothing", smoothing, SMOOTHERS);
  if (minContextCount !== undefined) requireInteger("the least count of a context", minContextCount, 1, 2 ** 30);
  if (quantize !== undefined) requireInteger("the bits to quantise to", quantize, 4, 12);
  if (pruneCounts && pruneCounts[0] !== 0)
    throw new IzwiError("unigrams cannot be pruned; start the counts with 0, as in 0,0,1");
  if (pruneEntropy !== undefined && !(pruneEntropy > 0 && pruneEntropy < 1)) {
    throw new IzwiError(`the entropy threshold must lie between 0 and 1, such as 1e-7, not ${pruneEntropy}`);
  }
}

/** Smooths, prunes and packs counted n-grams. They may run to a higher order than the model's, and are not changed. */
export async function estimateNgrams(
  counts: CountedLevel[],
  options: Estimation,
): Promise<{ model: NgramModel; discounts?: Discounts[] }> {
  const { order, smoothing = "kneser-ney", minContextCount, pruneCounts, pruneEntropy, quantize, roomFor } = options;
  const counted = counts.slice(0, order);
  const base = baseDistribution(counted[0].units.length, options.unknownShare);
  const adjusted = smoothing === "kneser-ney" ? adjustCounts(counted) : undefined;
  const discounts = adjusted && (await chooseDiscounts(adjusted, base, options));

  await checkpoint(options, "smoothing", 0, 2);
  let levels =
    adjusted && discounts
      ? kneserNey(adjusted, discounts, base)
      : (smoothing === "katz" ? katz : wittenBell)(counted, base);
  if ((pruneCounts || pruneEntropy) && !roomFor) levels = prune(levels, counted, options);

  await checkpoint(options, "smoothing", 1, 2);
  const fitted = Boolean(adjusted && options.tuning);
  const recipe = { order, smoothing, fitted, minContextCount, pruneCounts, pruneEntropy, quantize };
  const model = NgramModel.of(levels, recipe);
  const maxBytes = roomFor?.(model);
  if (maxBytes === undefined || bytesOf(model) <= maxBytes) return { model, discounts };
  const resmooth = (selection: Uint8Array[]) =>
    discounts ? kneserNey(adjustCounts(counted, selection), discounts, base) : levels;
  return { model: await shrink(model, { levels, counted, resmooth, recipe }, maxBytes, options), discounts };
}

async function chooseDiscounts(levels: AdjustedLevel[], base: Float64Array, options: Estimation): Promise<Discounts[]> {
  const { tuning, onWarning } = options;
  if (Array.isArray(tuning)) return tuning;
  const estimates = levels.map(closedFormDiscounts);
  const discounts = estimates.map((estimate) => estimate ?? FALLBACK_DISCOUNTS);
  if (tuning) return fitDiscounts(levels, discounts, base, tuning, options);
  const undefinedAt = levels.flatMap(({ units }, depth) => (estimates[depth] || units.length === 0 ? [] : [depth + 1]));
  if (undefinedAt.length > 0) {
    onWarning?.(
      `the counts give no Kneser-Ney discounts at order ${undefinedAt.join(", ")} (few units, or little or repeated text), ` +
        "so 0.5, 1 and 1.5 are used there; dev text would fit them",
    );
  }
  return discounts;
}
