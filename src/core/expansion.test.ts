import fc from "fast-check";
import { expect, test } from "vitest";
import { Expansion } from "./expansion.ts";

test.each([
  [1, 1],
  [0, 4],
])("lists of %i to %i ids are applied as flatMap would", (minLength, maxLength) => {
  const lists = fc.array(fc.array(fc.nat(), { minLength, maxLength }), { minLength: 1, maxLength: 300, size: "max" });
  fc.assert(
    fc.property(lists, fc.array(fc.array(fc.nat())), (targets, texts) => {
      const expansion = new Expansion();
      for (const list of targets) expansion.push(list);
      expect(targets.map((_, id) => [...expansion.of(id)])).toEqual(targets);
      expect(targets.map((_, id) => expansion.lengthOf(id))).toEqual(targets.map(({ length }) => length));
      for (const text of texts) {
        const ids = text.map((id) => id % targets.length);
        expect([...expansion.apply(Int32Array.from(ids))]).toEqual(ids.flatMap((id) => targets[id]));
      }
    }),
    { numRuns: 30 },
  );
});
