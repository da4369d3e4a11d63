// Minimum error rate training (Och 2003). Along a line through the weights each total is linear, so a list's choice
// changes at a few points only, and the best stretch of the line is found exactly.
import { sum } from "../core/arrays.ts";
import { checkpoint, type Job } from "../core/job.ts";
import { seededRandom } from "../core/random.ts";
import { addedCost, type ScoredHypothesis, totalCost, type Weights } from "./rescore.ts";

/** A list with at least one hypothesis, each with what choosing it loses. */
export type JudgedList = (ScoredHypothesis & { loss: number })[];

const ROUNDS = 12;
/** Steps closer than this are one step but for rounding. */
const NARROWEST = 1e-7;

export function choose<T extends ScoredHypothesis>(list: readonly T[], weights: Weights): T {
  return list.reduce((best, other) => (totalCost(other, weights) < totalCost(best, weights) ? other : best));
}

export const lossAt = (lists: readonly JudgedList[], weights: Weights): number =>
  sum(lists.map((list) => choose(list, weights).loss));

/** The steps along `direction` at which a list's choice changes, with the change in loss: its lower envelope. */
function changesOf(list: JudgedList, from: Weights, direction: Weights): { step: number; change: number }[] {
  const lines = list
    .map((hypothesis) => ({
      height: totalCost(hypothesis, from),
      slope: addedCost(hypothesis, direction),
      loss: hypothesis.loss,
      step: -Infinity,
    }))
    .sort((a, b) => b.slope - a.slope || a.height - b.height);
  const envelope: typeof lines = [];
  for (const line of lines) {
    if (line.slope === envelope.at(-1)?.slope) continue;
    for (let last = envelope.at(-1); last; last = envelope.at(-1)) {
      line.step = (line.height - last.height) / (last.slope - line.slope);
      if (line.step > last.step) break;
      envelope.pop();
    }
    envelope.push(line);
  }
  return envelope.slice(1).map(({ step, loss }, before) => ({ step, change: loss - envelope[before].loss }));
}

/** The middle of the stretch with the least loss, on the part of a line where neither model's weight is below 0. */
export function searchLine(lists: readonly JudgedList[], from: Weights, direction: Weights): Weights {
  let [least, most] = [-Infinity, Infinity];
  for (const name of ["weight", "firstPassWeight"] as const) {
    if (direction[name] > 0) least = Math.max(least, -from[name] / direction[name]);
    if (direction[name] < 0) most = Math.min(most, -from[name] / direction[name]);
  }
  const changes = lists
    .flatMap((list) => changesOf(list, from, direction))
    .filter(({ step, change }) => change !== 0 && step > least && step < most);
  if (changes.length === 0 && least < 0 && most > 0) return from;
  changes.sort((a, b) => a.step - b.step).push({ step: most, change: 0 });

  let best = { loss: Infinity, step: 0 };
  let [start, loss] = [least, 0];
  for (const { step: end, change } of changes) {
    const step = start === -Infinity ? end - 1 : end === Infinity ? start + 1 : (start + end) / 2;
    const isBetter = loss < best.loss || (loss === best.loss && Math.abs(step) < Math.abs(best.step));
    if (end - start > NARROWEST && isBetter) best = { loss, step };
    [start, loss] = [end, loss + change];
  }
  const moved = (name: keyof Weights) => from[name] + best.step * direction[name];
  return { weight: moved("weight"), penalty: moved("penalty"), firstPassWeight: moved("firstPassWeight") };
}

/** As they are printed, so that the printed weights give the reported errors. */
function rounded({ weight, penalty, firstPassWeight }: Weights): Weights {
  const round = (value: number) => Number(value.toPrecision(4));
  return { weight: round(weight), penalty: round(penalty), firstPassWeight: round(firstPassWeight) };
}

/** Searches along each weight and, since they pull on each other, along random mixtures of them. */
export async function tuneWeights(lists: readonly JudgedList[], start: Weights, job: Job): Promise<Weights> {
  const random = seededRandom(job.seed);
  const firstPass = lists.some((list) => list[0].lmCost !== undefined) ? 1 : 0;
  // The second start is the recogniser's own order, so that tuning never ends worse than that.
  const starts = [start, { weight: 0, penalty: 0, firstPassWeight: firstPass || start.firstPassWeight }];
  const climbers = starts.map((weights) => ({ weights, loss: lossAt(lists, weights) }));
  for (let round = 0; round < ROUNDS; round++) {
    await checkpoint(job, "tuning", round, ROUNDS);
    const directions = [
      { weight: 1, penalty: 0, firstPassWeight: 0 },
      { weight: 0, penalty: 1, firstPassWeight: 0 },
      ...(firstPass ? [{ weight: 0, penalty: 0, firstPassWeight: 1 }] : []),
      { weight: 1, penalty: 20 * (random() - 0.5), firstPassWeight: firstPass * 2 * (random() - 0.5) },
    ];
    for (const climber of climbers) {
      for (const direction of directions) {
        const weights = rounded(searchLine(lists, climber.weights, direction));
        const loss = lossAt(lists, weights);
        if (loss < climber.loss) Object.assign(climber, { weights, loss });
      }
    }
  }
  return climbers.reduce((a, b) => (b.loss < a.loss ? b : a)).weights;
}
