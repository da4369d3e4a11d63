import { withRoom } from "./arrays.ts";

/** A binary heap of integers. The highest priority comes out first. */
export class Heap {
  size = 0;
  private items = new Int32Array(64);
  private priorities = new Float64Array(64);

  get topPriority(): number {
    return this.priorities[0];
  }

  push(item: number, priority: number): void {
    if (this.size === this.items.length) {
      this.items = withRoom(this.items, this.size + 1);
      this.priorities = withRoom(this.priorities, this.size + 1);
    }
    const { items, priorities } = this;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && priorities[parent] < priority; parent = (at - 1) >> 1) {
      items[at] = items[parent];
      priorities[at] = priorities[parent];
      at = parent;
    }
    items[at] = item;
    priorities[at] = priority;
  }

  pop(): number {
    const { items, priorities } = this;
    const top = items[0];
    const last = --this.size;
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      if (child + 1 < last && priorities[child + 1] > priorities[child]) child++;
      if (priorities[child] <= priorities[last]) break;
      items[at] = items[child];
      priorities[at] = priorities[child];
      at = child;
    }
    items[at] = items[last];
    priorities[at] = priorities[last];
    return top;
  }
}
