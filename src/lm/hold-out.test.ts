import { expect, it } from "vitest";
import { withDev } from "./hold-out.ts";

it.each([
  [1, 300],
  [1, 100_000],
  [5, 40],
  [50, 40_000],
])("holds out a part of %i lines of %i words, and loses none", (lines, words) => {
  const ids = new Int32Array(lines * (words + 1)).map((_, at) => ((at + 1) % (words + 1) === 0 ? 0 : 1));
  const { train, dev } = withDev({ words: ["", "a"], ids }, undefined);
  const [kept, held] = [train, dev].map((part) => part.ids.filter(Boolean).length);
  expect(kept + held).toBe(lines * words);
  expect(held).toBeGreaterThan(0);
  expect(held).toBeLessThan(kept / 4);
  expect([train.ids.at(-1), dev.ids.at(-1)]).toEqual([0, 0]);
});
