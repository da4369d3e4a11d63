import type { Job } from "../../core/job.ts";
import { foreignLineTest } from "../../text/fit.ts";
import type { LanguageProfile } from "../../text/language.ts";
import { type Bitext, requireEqualSides } from "./bitext.ts";
import { LEAST_PAIRS, scorePairs } from "./misaligned.ts";
import { countReasons, type Sifted, sift } from "./sift.ts";

export const FILTER_REASONS = ["untranslated", "language", "length", "misaligned"] as const;
export type FilterReason = (typeof FILTER_REASONS)[number];

export interface FilterOptions {
  /** Without a profile that lists common words, a side's language is not checked. */
  sourceProfile?: LanguageProfile;
  targetProfile?: LanguageProfile;
  /** Reasons for which no pair is to be dropped. */
  keep?: readonly string[];
}

export interface FilteredBitext extends Sifted<FilterReason> {
  counts: Record<FilterReason | "kept", number>;
}

/** How many times longer or shorter than usual a translation may be. Characters are added to both, to spare short ones. */
const LENGTH = { mostRatio: 2.5, slack: 15 };
const MOST_COPIED = 0.8;
const USUAL_FOREIGN_SHARE = 0.1;
const WORD = /[\p{L}\p{M}]+/gu;

/** Drops pairs that would teach a translation model nothing, or something wrong. The first reason found is given. */
export async function filterBitext(bitext: Bitext, options: FilterOptions & Job = {}): Promise<FilteredBitext> {
  requireEqualSides(bitext);
  const drops = (reason: FilterReason) => !options.keep?.includes(reason);
  const [foreignSource, foreignTarget] = [options.sourceProfile, options.targetProfile].map(
    (profile) => profile && foreignLineTest(profile),
  );
  const isOddLength = oddLengthTest(bitext);
  const plain = sift<FilterReason>(bitext, (source, target) => {
    if (drops("untranslated") && isCopy(source, target)) return "untranslated";
    if (drops("language") && (foreignSource?.(source) || foreignTarget?.(target))) return "language";
    return drops("length") && isOddLength(source, target) ? "length" : undefined;
  });
  const last = drops("misaligned") ? await dropMisaligned(plain.bitext, options) : { ...plain, dropped: [] };
  const dropped = [...plain.dropped, ...last.dropped];
  const counts = { ...countReasons(FILTER_REASONS, dropped), kept: last.bitext.source.length };
  if (counts.language > USUAL_FOREIGN_SHARE * bitext.source.length) {
    options.onWarning?.(
      "many pairs do not fit their languages; check which side is the source, or give --keep language",
    );
  }
  return { bitext: last.bitext, dropped, counts };
}

async function dropMisaligned(bitext: Bitext, job: Job): Promise<Sifted<FilterReason>> {
  if (bitext.source.length < LEAST_PAIRS) {
    job.onWarning?.(`with fewer than ${LEAST_PAIRS} pairs, misaligned ones are found only by their lengths`);
    return { bitext, dropped: [] };
  }
  const { scores, threshold } = await scorePairs(bitext, job);
  return sift(bitext, (_source, _target, index) => (scores[index] < threshold ? "misaligned" : undefined));
}

/** Whether nearly all the words of each side stand in the other. A pair without words is a copy too. */
function isCopy(source: string, target: string): boolean {
  const [ours, theirs] = [source, target].map((side) => new Set(side.toLowerCase().match(WORD)));
  let shared = 0;
  for (const word of ours) shared += Number(theirs.has(word));
  return shared >= MOST_COPIED * Math.max(ours.size, theirs.size);
}

function oddLengthTest({ source, target }: Bitext): (source: string, target: string) => boolean {
  const ratioOf = (from: string, to: string) => (to.length + LENGTH.slack) / (from.length + LENGTH.slack);
  const usual = Float64Array.from(source, (from, index) => ratioOf(from, target[index])).sort()[source.length >> 1];
  return (from, to) => Math.abs(Math.log(ratioOf(from, to) / usual)) > Math.log(LENGTH.mostRatio);
}
