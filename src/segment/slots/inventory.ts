import { sum } from "../../core/arrays.ts";
import { type Filler, type Slot, WORD_EDGE } from "./grammar.ts";
import type { Shape } from "./template.ts";

const CANDIDATES_OF_A_SHAPE = 60;

/** Each text with how often it comes, commonest first. */
export function tally(texts: Iterable<string>): [text: string, count: number][] {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** Gathers what may fill each slot, and numbers it. */
export class Inventory {
  private readonly slots: readonly Slot[];
  private readonly gathered: Filler[] = [];
  private readonly numbers = new Map<string, number>();

  constructor(slots: readonly Slot[]) {
    this.slots = slots;
    for (const [slot, { holdsStem }] of slots.entries()) {
      if (slot === WORD_EDGE || holdsStem) this.add({ slot, text: "", places: 0, prior: 1 });
    }
  }

  /** The number of a filler, which gains the places and the prior weight if it was there already. */
  add({ slot, text, places, prior }: Filler): number {
    const key = `${slot} ${text}`;
    const number = this.numbers.get(key) ?? this.gathered.push({ slot, text, places: 0, prior: 0 }) - 1;
    this.numbers.set(key, number);
    this.gathered[number].places |= places;
    this.gathered[number].prior += prior;
    return number;
  }

  /** Adds a shape's commonest candidates in some words. Counts are squared, since a rare one is seldom an affix. */
  propose({ slots, pattern, places, share, hints = [] }: Shape, words: readonly string[]): void {
    const candidates = [...words, ...hints].flatMap((word) => pattern.exec(word)?.[1] ?? []);
    const found = tally(candidates).slice(0, CANDIDATES_OF_A_SHAPE);
    const total = sum(found.map(([, count]) => count ** 2));
    for (const slot of slots) {
      for (const [text, count] of found) this.add({ slot, text, places, prior: (share * count ** 2) / total });
    }
  }

  /** The fillers by number, with priors that sum to 1 in each slot. */
  fillers(): Filler[] {
    const totals = this.slots.map(() => 0);
    for (const { slot, prior } of this.gathered) totals[slot] += prior;
    return this.gathered.map((filler) => ({ ...filler, prior: filler.prior / totals[filler.slot] }));
  }
}
