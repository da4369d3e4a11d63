import { expect, test } from "vitest";
import { readParallel } from "./parallel.ts";

test("texts match whatever their line ends, and empty lines keep their place", async () => {
  expect(await readParallel(["a\r\n\r\nb", "\ufeffx\ny\nz\n"])).toEqual([
    ["a", "", "b"],
    ["x", "y", "z"],
  ]);
});

test("unequal texts are refused with both counts", async () => {
  await expect(readParallel(["a\nb\n", "a\nb\n", "x\n"])).rejects.toThrow("text 1 has 2 lines and text 3 has 1");
});
