// How a comparison's time is spent.
import { secondsNow } from "../../lm/budget.ts";
import type { Entry } from "./entries.ts";

/** If timed entries are waiting, the others may take so much of the time. */
const UNTIMED_SHARE = 0.5;
/** With less, a network would hardly have been set up. */
const LEAST_TRAINING_SECONDS = 2;

export class Schedule {
  private readonly timed: Entry[];
  private readonly deadline: number;
  private readonly untimedDeadline: number;

  constructor(entries: readonly Entry[], deadline: number) {
    const now = secondsNow();
    this.timed = entries.filter(({ isTimed }) => isTimed);
    this.deadline = deadline;
    this.untimedDeadline = this.timed.length > 0 ? now + UNTIMED_SHARE * (deadline - now) : deadline;
  }

  /** How long an entry may train from now, or 0 if it cannot fit. A timed one leaves `measuring` seconds of its share. */
  secondsFor(entry: Entry, measuring: number): number {
    if (!entry.isTimed) return Math.max(0, this.untimedDeadline - secondsNow());
    const weightOf = ({ isMixture }: Entry) => (isMixture ? Math.max(1, this.timed.length - 1) : 1);
    const waiting = this.timed.slice(this.timed.indexOf(entry)).reduce((total, next) => total + weightOf(next), 0);
    const seconds = ((this.deadline - secondsNow()) * weightOf(entry)) / waiting - measuring;
    return seconds >= LEAST_TRAINING_SECONDS ? seconds : 0;
  }
}
