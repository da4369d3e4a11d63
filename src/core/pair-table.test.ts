import fc from "fast-check";
import { expect, it } from "vitest";
import { PairTable } from "./pair-table.ts";

const key = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer());

it("keeps the first value of each pair as a Map would, however much it must grow", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(key, key), { maxLength: 200, size: "max" }), (pairs) => {
      const table = new PairTable(0);
      const map = new Map();
      for (const [index, [first, second]] of pairs.entries()) {
        const known = map.get(`${first} ${second}`);
        expect(table.get(first, second)).toBe(known ?? 0);
        expect(table.add(first, second, index + 1)).toBe(known ?? index + 1);
        map.set(`${first} ${second}`, known ?? index + 1);
      }
    }),
  );
});
