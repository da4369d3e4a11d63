import fc from "fast-check";
import { expect, it } from "vitest";
import { Heap } from "./heap.ts";

it("gives every item back, highest priority first", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -50, max: 50 }), { maxLength: 200, size: "max" }), (priorities) => {
      const heap = new Heap();
      for (const [item, priority] of priorities.entries()) heap.push(item, priority);
      const items = priorities.map(() => heap.pop());
      expect(items.map((item) => priorities[item])).toEqual(priorities.toSorted((a, b) => b - a));
      expect(new Set(items).size).toBe(priorities.length);
    }),
  );
});
