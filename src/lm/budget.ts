import type { Checkpoints } from "../core/checkpoints.ts";
import { IzwiError, requireInteger } from "../core/errors.ts";
import type { Corpus } from "../text/corpus.ts";
import { openingOf } from "./hold-out.ts";

export const DEFAULT_MINUTES = 10;
const MOST_MINUTES = 10_000;
/** In tokens. */
const SAMPLE = { least: 500, most: 50_000, perSecond: 40, secondsEach: 1.5e-4 };

/** How long training may go on, and where it keeps what it has done. */
export interface BudgetOptions {
  /** For the whole of training. It also sets the default size of a network. The default is 10. */
  minutes?: number;
  /** Take so many steps whatever the clock says, to repeat a run with the same options. A number for each network. */
  steps?: number | readonly number[];
  /** A run that was cut short goes on from its latest checkpoint here. */
  checkpoints?: Checkpoints;
}

/** One network's part of a budget. */
export interface Allowance {
  /** What it is designed for. This does not depend on the clock. */
  seconds: number;
  /** Of the whole budget, which a repeat must be given too. */
  minutes: number;
  deadline: number;
  steps: number;
}

export const secondsNow = (): number => performance.now() / 1000;

/** When so many minutes from now will be over, on the clock of `secondsNow`. */
export function deadlineIn(minutes: number): number {
  if (!(minutes > 0 && minutes <= MOST_MINUTES))
    throw new IzwiError(`the minutes must be above 0 and at most ${MOST_MINUTES}, not ${minutes}`);
  return secondsNow() + 60 * minutes;
}

/** Shares the time from now on among networks that train one after another. */
export class Budget {
  readonly seconds: number;
  private readonly minutes: number;
  private readonly deadline: number;
  private readonly networks: number;
  private readonly steps: readonly number[] | undefined;
  private allowed = 0;

  constructor({ minutes = DEFAULT_MINUTES, steps }: BudgetOptions, networks: number) {
    this.minutes = minutes;
    this.seconds = 60 * minutes;
    this.deadline = deadlineIn(minutes);
    this.networks = networks;
    this.steps = steps === undefined ? undefined : [steps].flat();
    for (const count of this.steps ?? []) requireInteger("the number of steps", count, 0, 2 ** 30);
    if (this.steps && this.steps.length !== 1 && this.steps.length !== networks)
      throw new IzwiError(`give one number of steps, or one for each of the ${networks} networks`);
  }

  /** The part of a dev text that there is time to fit a mixture's weights on, and the seconds that a network needs for it. */
  sampleOf({ words, ids }: Corpus): { sample: Corpus; seconds: number } {
    const sample = {
      words,
      ids: openingOf(ids, Math.round(Math.min(SAMPLE.most, Math.max(SAMPLE.least, SAMPLE.perSecond * this.seconds)))),
    };
    return { sample, seconds: SAMPLE.secondsEach * sample.ids.length };
  }

  /** For the next network, with so many seconds kept back for what follows them all. */
  next(reserve = 0): Allowance {
    const index = this.allowed++;
    const { minutes } = this;
    const seconds = this.seconds / this.networks;
    if (this.steps) return { seconds, minutes, deadline: Infinity, steps: this.steps[index] ?? this.steps[0] };
    const now = secondsNow();
    return {
      seconds,
      minutes,
      deadline: now + (this.deadline - reserve - now) / (this.networks - index),
      steps: Infinity,
    };
  }
}
