import { IzwiError, requireOneOf } from "../../core/errors.ts";

import type { Alignment, Links } from "./links.ts";
import { MAX_TOKENS } from "./pairs.ts";

/** The first is the default. The others are Moses's. */
export const SYMMETRIZATIONS = [
  "posterior",
  "intersection",
  "union",
  "source-to-target",
  "target-to-source",
  "grow",
  "grow-diag",
  "grow-diag-final",
  "grow-diag-final-and",
] as const;
export type Symmetrization = (typeof SYMMETRIZATIONS)[number];

export const DEFAULT_THRESHOLD = 0.45;

// Which directions chose a link.
const FORWARD = 1;
const BACKWARD = 2;
const BOTH = FORWARD | BACKWARD;

/** Steps in target and source, in the order that Moses tries them. The last four are diagonal. */
const NEIGHBOURS = [-1, 0, 0, -1, 1, 0, 0, 1, -1, -1, -1, 1, 1, -1, 1, 1];

/** Refuses what `symmetrize` would, for those who want to know before they align. */
export function checkSymmetrization(method: Symmetrization, threshold?: number): void {
  requireOneOf("the symmetrisation", method, SYMMETRIZATIONS);
  if (threshold === undefined) return;
  if (method !== "posterior") throw new IzwiError(`${method} takes no threshold; leave it out, or use posterior`);
  if (!(threshold > 0 && threshold < 1)) throw new IzwiError(`the threshold must be between 0 and 1, not ${threshold}`);
}

/** Makes one set of links from the two directions. `threshold` is for `posterior` alone. */
export function symmetrize(
  alignment: Alignment,
  method: Symmetrization = SYMMETRIZATIONS[0],
  threshold?: number,
): Links {
  checkSymmetrization(method, threshold);
  const chosen =
    method === "posterior" ? likelyLinks(alignment, threshold ?? DEFAULT_THRESHOLD) : votedLinks(alignment, method);
  const starts = new Int32Array(alignment.starts.length);
  const sources = new Int32Array(chosen.length);
  const targets = new Int32Array(chosen.length);
  let count = 0;
  for (let pair = 1, link = 0; pair < starts.length; pair++) {
    for (; link < alignment.starts[pair]; link++) {
      if (!chosen[link]) continue;
      sources[count] = alignment.sources[link];
      targets[count++] = alignment.targets[link];
    }
    starts[pair] = count;
  }
  return { starts, sources: sources.slice(0, count), targets: targets.slice(0, count) };
}

/** Each direction weighs as much as the tokens that it links, so a word can keep all of its syllables. */
function likelyLinks({ forward, backward, tokens }: Alignment, threshold: number): Uint8Array {
  const weight = tokens[1] / (tokens[0] + tokens[1]);
  const chosen = new Uint8Array(forward.length);
  for (let link = 0; link < chosen.length; link++)
    chosen[link] = Number(weight * forward[link] + (1 - weight) * backward[link] > threshold);
  return chosen;
}

function votedLinks(alignment: Alignment, method: Symmetrization): Uint8Array {
  const { starts, sources, targets, forward, backward } = alignment;
  const votes = new Uint8Array(sources.length);

  vote(starts, targets, forward, FORWARD, votes);
  vote(starts, sources, backward, BACKWARD, votes);
  if (method === "union") return votes;
  if (method === "source-to-target") return votes.map((by) => by & BACKWARD);
  if (method === "target-to-source") return votes.map((by) => by & FORWARD);
  const chosen = votes.map((by) => Number(by === BOTH));
  if (method !== "intersection") grow(alignment, votes, chosen, method);
  return chosen;
}

/** Marks each token's likeliest link, unless it is likelier to have none. */
function vote(starts: Int32Array, tokens: Int32Array, posteriors: Float32Array, mark: number, votes: Uint8Array): void {
  const best = new Int32Array(MAX_TOKENS).fill(-1);
  const linked = new Float64Array(MAX_TOKENS);
  for (let pair = 0; pair + 1 < starts.length; pair++) {
    for (let link = starts[pair]; link < starts[pair + 1]; link++) {
      const token = tokens[link];
      if (best[token] < starts[pair]) {
        best[token] = link;
        linked[token] = 0;
      } else if (posteriors[link] > posteriors[best[token]]) best[token] = link;
      linked[token] += posteriors[link];
    }
    for (let link = starts[pair]; link < starts[pair + 1]; link++) {
      if (best[tokens[link]] === link && posteriors[link] > 1 - linked[tokens[link]]) votes[link] |= mark;
    }
  }
}

/** Adds links of the union to those `chosen`, as Moses's symal does. */
function grow(
  { starts, sources, targets }: Links,
  votes: Uint8Array,
  chosen: Uint8Array,
  method: Symmetrization,
): void {
  const steps = method === "grow" ? NEIGHBOURS.length / 2 : NEIGHBOURS.length;
  // The last pair, from 1, in which each position had a link.
  const sourceLinked = new Int32Array(MAX_TOKENS);
  const targetLinked = new Int32Array(MAX_TOKENS);
  const width = MAX_TOKENS + 2;
  const grid = new Int32Array(width * width).fill(-1);
  const placeOf = (link: number) => (targets[link] + 1) * width + sources[link] + 1;
  for (let pair = 1; pair < starts.length; pair++) {
    const first = starts[pair - 1];
    const end = starts[pair];
    const freeEnds = (link: number) =>
      Number(sourceLinked[sources[link]] !== pair) + Number(targetLinked[targets[link]] !== pair);
    const add = (link: number) => {
      chosen[link] = 1;
      sourceLinked[sources[link]] = targetLinked[targets[link]] = pair;
    };
    const union: number[] = [];
    for (let link = first; link < end; link++) if (votes[link]) union.push(link);
    union.sort((one, other) => placeOf(one) - placeOf(other));
    for (const link of union) {
      grid[placeOf(link)] = link;
      if (chosen[link]) add(link);
    }
    for (let grown = true; grown; ) {
      grown = false;
      for (const link of union) {
        for (let step = 0; chosen[link] && step < steps; step += 2) {
          const neighbour = grid[placeOf(link) + NEIGHBOURS[step] * width + NEIGHBOURS[step + 1]];
          if (neighbour < first || freeEnds(neighbour) === 0) continue;
          add(neighbour);
          grown = true;
        }
      }
    }
    if (!method.includes("final")) continue;
    const needed = method === "grow-diag-final-and" ? 2 : 1;
    for (const direction of [FORWARD, BACKWARD]) {
      for (const link of union) if (votes[link] === direction && freeEnds(link) >= needed) add(link);
    }
  }
}
