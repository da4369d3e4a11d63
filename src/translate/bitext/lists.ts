import { bucketStarts, withRoom } from "../../core/arrays.ts";

/** Lists of ids, end to end: list `k` is `items[starts[k] .. starts[k + 1])`. */
export interface Lists {
  starts: Int32Array;
  items: Int32Array;
}

export const listAt = ({ starts, items }: Lists, index: number): Int32Array =>
  items.subarray(starts[index], starts[index + 1]);

/** Builds lists in which no id stands twice. */
export class SetsBuilder {
  private readonly starts = [0];
  private items = new Int32Array(1024);
  private size = 0;
  /** For each id, the number of the last list that had it, from 1. */
  private lastList = new Int32Array(1024);

  add(id: number): void {
    if (id >= this.lastList.length) this.lastList = withRoom(this.lastList, id + 1);
    if (this.lastList[id] === this.starts.length) return;
    this.lastList[id] = this.starts.length;
    if (this.size === this.items.length) this.items = withRoom(this.items, this.size + 1);
    this.items[this.size++] = id;
  }

  /** Adds the ids of the lists from `first` up to `end`. */
  addLists({ starts, items }: Lists, first: number, end = first + 1): void {
    for (let at = starts[first]; at < starts[end]; at++) this.add(items[at]);
  }

  endList(): void {
    this.starts.push(this.size);
  }

  build(): Lists {
    return { starts: Int32Array.from(this.starts), items: this.items.slice(0, this.size) };
  }
}

/** For each id, the lists that have it, in order. */
export function invert({ starts, items }: Lists, idCount: number): Lists {
  const inverse = { starts: bucketStarts(items, idCount), items: new Int32Array(items.length) };
  const next = inverse.starts.slice();
  for (let list = 0; list + 1 < starts.length; list++) {
    for (let at = starts[list]; at < starts[list + 1]; at++) inverse.items[next[items[at]]++] = list;
  }
  return inverse;
}
