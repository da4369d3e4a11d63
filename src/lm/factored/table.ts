import { arrayOf, type Stored } from "../../core/model.ts";
import { PackedIntegers, PackedOffsets } from "../../core/packed.ts";

/** The values that continue entry `e` of the level above are those from `starts[e]` up to `starts[e + 1]`, ascending. */
export interface TrieLevel {
  starts: PackedOffsets;
  values: PackedIntegers;
}

/** What a table has beside its trie. */
interface Estimates {
  /** For each entry of the last level. */
  counts: PackedIntegers;
  /** What is taken from a count of 0, 1, 2, and 3 or more. */
  discounts: Float64Array;
  /** For each context: the sum of its discounted counts, */
  totals: Float32Array;
  /** and its `bucketOf`. */
  buckets: Uint8Array;
}

/** One node's counts: a trie with a level for each parent, whose paths are the contexts, and a last for the target. */
export class Table {
  readonly levels: readonly TrieLevel[];
  readonly estimates: Estimates;

  constructor(levels: readonly TrieLevel[], estimates: Estimates) {
    this.levels = levels;
    this.estimates = estimates;
  }

  static load(stored: Stored, name: string, parentCount: number): Table {
    const words = (array: string) => arrayOf(stored, `${name}.${array}`, Int32Array);
    const levels = Array.from({ length: parentCount + 1 }, (_, depth) => ({
      starts: new PackedOffsets(words(`blocks${depth}`), words(`starts${depth}`)),
      values: new PackedIntegers(words(`values${depth}`)),
    }));
    return new Table(levels, {
      counts: new PackedIntegers(words("counts")),
      discounts: arrayOf(stored, `${name}.discounts`, Float64Array),
      totals: arrayOf(stored, `${name}.totals`, Float32Array),
      buckets: arrayOf(stored, `${name}.buckets`, Uint8Array),
    });
  }

  arrays(): NonNullable<Stored["arrays"]> {
    const arrays: Stored["arrays"] = { ...this.estimates, counts: this.estimates.counts.words };
    for (const [depth, { starts, values }] of this.levels.entries()) {
      arrays[`blocks${depth}`] = starts.blocks;
      arrays[`starts${depth}`] = starts.words;
      arrays[`values${depth}`] = values.words;
    }
    return arrays;
  }

  /** The entry at `depth` that continues `above` with `value`, or -1. Above the first level is entry 0. */
  find(depth: number, above: number, value: number): number {
    const { starts, values } = this.levels[depth];
    let first = starts.get(above);
    let size = starts.get(above + 1) - first;
    for (; size > 1; size -= size >> 1) if (values.get(first + (size >> 1)) <= value) first += size >> 1;
    return size === 1 && values.get(first) === value ? first : -1;
  }

  /** P(target | context). These sum to 1 over the targets that the context was seen with. */
  probability(context: number, target: number): number {
    const entry = this.find(this.levels.length - 1, context, target);
    return entry < 0 ? 0 : this.discounted(entry) / this.estimates.totals[context];
  }

  /** Adds `weight` times P(target | context) to each target's mass. */
  addTo(masses: Float64Array, context: number, weight: number): void {
    const { starts, values } = this.levels[this.levels.length - 1];
    const scale = weight / this.estimates.totals[context];
    for (let entry = starts.get(context), end = starts.get(context + 1); entry < end; entry++)
      masses[values.get(entry)] += scale * this.discounted(entry);
  }

  private discounted(entry: number): number {
    const count = this.estimates.counts.get(entry);
    return count - this.estimates.discounts[Math.min(3, count)];
  }
}
