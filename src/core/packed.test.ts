import fc from "fast-check";
import { expect, test } from "vitest";
import { PackedIntegers, PackedOffsets } from "./packed.ts";

const LARGEST_BY_WIDTH = Array.from({ length: 32 }, (_, width) => 2 ** width - 1);
const upTo = (largest) => fc.array(fc.nat(largest), { minLength: 1, maxLength: 100, size: "max" });
const ascending = (values) => values.toSorted((a, b) => a - b);
const few = { numRuns: 15 };

test.each(LARGEST_BY_WIDTH)("integers up to %i come back", (largest) => {
  fc.assert(
    fc.property(upTo(largest), (some) => {
      const values = [...some, largest];
      const packed = new PackedIntegers(PackedIntegers.of(Int32Array.from(values), largest).words.slice());
      expect(values.map((_, index) => packed.get(index))).toEqual(values);
    }),
    few,
  );
});

test.each(LARGEST_BY_WIDTH)("a search among integers up to %i agrees with indexOf", (largest) => {
  fc.assert(
    fc.property(upTo(largest), fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat())), (some, draws) => {
      const pool = [...new Set(some)];
      const values = ascending(pool.slice(pool.length >> 2));
      const queries = draws.map(([from, length, pick]) => {
        const start = from % (values.length + 1);
        return { start, size: length % (values.length - start + 1), target: pool[pick % pool.length] };
      });
      const column = (name) => Int32Array.from([...queries.map((query) => query[name]), 0]);
      const found = column("start");
      PackedIntegers.of(Int32Array.from(values), largest).search(found, column("size"), column("target"), draws.length);
      expect([...found.subarray(0, draws.length)]).toEqual(
        queries.map(({ start, size, target }) => values.slice(0, start + size).indexOf(target, start)),
      );
    }),
    few,
  );
});

test.each(LARGEST_BY_WIDTH)("offsets up to %i come back, alone and as ranges", (largest) => {
  fc.assert(
    fc.property(upTo(largest), (some) => {
      const values = ascending(some);
      const { blocks, words } = PackedOffsets.of(Int32Array.from(values));
      const packed = new PackedOffsets(blocks, words);
      expect(values.map((_, index) => packed.get(index))).toEqual(values);

      const count = values.length - 1;
      const [starts, sizes] = [new Int32Array(count), new Int32Array(count)];
      packed.ranges(Int32Array.from(starts.keys()), count, starts, sizes);
      expect([...starts]).toEqual(values.slice(0, -1));
      expect([...sizes]).toEqual(values.slice(1).map((value, index) => value - values[index]));
    }),
    few,
  );
});
