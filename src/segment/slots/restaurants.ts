import { withRoom } from "../../core/arrays.ts";

export interface PitmanYor {
  /** What each dish gives up to the base distribution, from 0 to 1. */
  discount: number;
  /** How many customers the base distribution is worth. */
  strength: number;
}

/**
 * Pitman-Yor processes over the same dishes, one for each context. A dish has one table, or the fraction of one that
 * its customers fill. So the seating follows from the counts, which can be weighted and averaged.
 */
export class Restaurants {
  private counts: Float64Array;
  private readonly customers: Float64Array;
  private readonly tables: Float64Array;
  private readonly discount: number;
  private readonly strength: number;

  constructor(contexts: number, dishes: number, { discount, strength }: PitmanYor) {
    this.counts = new Float64Array(contexts * dishes);
    this.customers = new Float64Array(contexts);
    this.tables = new Float64Array(contexts);
    this.discount = discount;
    this.strength = strength;
  }

  /** Makes room for more dishes. */
  widen(dishes: number): void {
    this.counts = withRoom(this.counts, dishes * this.customers.length);
  }

  count(context: number, dish: number): number {
    return this.counts[dish * this.customers.length + context];
  }

  /** Seats customers, or sends them away if negative, and gives the change in the number of tables. */
  seat(context: number, dish: number, customers: number): number {
    const cell = dish * this.customers.length + context;
    const before = this.counts[cell];
    const after = Math.max(0, before + customers);
    const tables = Math.min(1, after) - Math.min(1, before);
    this.counts[cell] = after;
    this.customers[context] += customers;
    this.tables[context] += tables;
    return tables;
  }

  /** The chance that the next customer takes a dish which the base distribution gives the probability `base`. */
  probability(context: number, dish: number, base: number): number {
    const { discount, strength } = this;
    const count = this.count(context, dish);
    const fresh = (strength + discount * this.tables[context]) * base;
    return (count - discount * Math.min(1, count) + fresh) / (this.customers[context] + strength);
  }
}
