import fc from "fast-check";
import { expect, test } from "vitest";
import { inPlace, mapInOrder } from "./executor.ts";

async function* streamOf(items) {
  yield* items;
}

async function collect(stream) {
  const items = [];
  for await (const item of stream) items.push(item);
  return items;
}

test("results keep their order, with no more under way than allowed", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(40)), fc.integer({ min: 1, max: 4 }), async (delays, most) => {
      let underWay = 0;
      const work = async (delay) => {
        expect(++underWay).toBeLessThanOrEqual(most);
        for (let turn = 0; turn < delay; turn++) await Promise.resolve();
        underWay--;
        return delay;
      };
      expect(await collect(mapInOrder(streamOf(delays), most, work))).toEqual(delays);
    }),
  );
});

test("a result does not wait for more input", async () => {
  async function* stalling() {
    yield 1;
    await new Promise(() => {});
  }
  expect((await mapInOrder(stalling(), 4, async (item) => item + 1).next()).value).toBe(2);
});

test("a failure is passed on, and closes the input", async () => {
  const items = streamOf([1, 2, 3, 4, 5, 6, 7, 8]);
  await expect(collect(mapInOrder(items, 2, (item) => Promise.reject(new Error(`no ${item}`))))).rejects.toThrow(
    "no 1",
  );
  expect((await items.next()).done).toBe(true);
});

test("a cancelled task does not start", async () => {
  const task = { name: "never", run: () => expect.unreachable() };
  await expect(inPlace.run(task, 0, AbortSignal.abort("stop"))).rejects.toBe("stop");
});
