import { sum } from "../core/arrays.ts";
import { fitWeights, mixCosts } from "../lm/mixture.ts";
import type { Attempt } from "./trial.ts";

const MOST_COMPONENTS = 4;
/** A further component slows all scoring, so it must save this share of the bits. */
const LEAST_GAIN = 0.0005;
/** A unit that cuts words slowly must save this share more. */
const SLOW_UNIT_GAIN = 0.005;
/** The search keeps this many mixtures of each size: a small component may leave room for a better second. */
const BEAM = 8;
const SEARCH_TOKENS = 25_000;
const SEARCH_ROUNDS = 5;

/** The weightiest first. */
export type Mixture = { attempt: Attempt; weight: number }[];

export const mixtureCosts = (mixture: Mixture): Float64Array =>
  mixCosts(
    mixture.map(({ attempt }) => attempt.costs),
    mixture.map(({ weight }) => weight),
  );

/** The attempts, one of a unit at most, that mix best within `maxBytes`. If none fits, the smallest alone. */
export function chooseMixture(attempts: readonly Attempt[], maxBytes: number): Mixture {
  const stride = Math.ceil(attempts[0].costs.length / SEARCH_TOKENS);
  const thinned = attempts.map(({ costs }) => costs.filter((_, token) => token % stride === 0));
  const measure = (members: number[]) => {
    const costs = members.map((member) => thinned[member]);
    const handicap = 1 + SLOW_UNIT_GAIN * members.filter((member) => attempts[member].isSlow).length;
    return { members, bits: handicap * sum(mixCosts(costs, fitWeights(costs, SEARCH_ROUNDS))) };
  };
  const fits = (members: number[]) =>
    sum(members.map((member) => attempts[member].bytes)) <= maxBytes &&
    new Set(members.map((member) => attempts[member].unit)).size === members.length;

  const smallest = attempts.indexOf(attempts.reduce((a, b) => (b.bytes < a.bytes ? b : a)));
  let best = { members: [smallest], bits: Number.POSITIVE_INFINITY };
  let beam: number[][] = [[]];
  for (let size = 1; size <= MOST_COMPONENTS; size++) {
    const grown = beam.flatMap((members) => attempts.map((_, added) => [...members, added].sort((a, b) => a - b)));
    const distinct = new Map(grown.filter(fits).map((members) => [members.join(), members]));
    const ranked = [...distinct.values()].map(measure).sort((a, b) => a.bits - b.bits);
    if (ranked.length > 0 && ranked[0].bits < best.bits * (1 - LEAST_GAIN)) best = ranked[0];
    beam = ranked.slice(0, size === 1 ? attempts.length : BEAM).map(({ members }) => members);
  }
  const weights = fitWeights(best.members.map((member) => attempts[member].costs));
  return best.members
    .map((member, at) => ({ attempt: attempts[member], weight: weights[at] }))
    .sort((a, b) => b.weight - a.weight);
}
