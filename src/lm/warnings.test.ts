import { expect, test } from "vitest";
import { readCorpus } from "../text/corpus.ts";
import { warnAboutTexts } from "./warnings.ts";

async function warningsFor(train, dev) {
  const warnings = [];
  warnAboutTexts(await readCorpus(train), await readCorpus(dev), { onWarning: (message) => warnings.push(message) });
  return warnings;
}

test("warns when most dev lines are in the training text", async () => {
  const warnings = await warningsFor(["a b", "c d", "e f"], ["e  f", "x", "a b", "c d"]);
  expect(warnings).toEqual([expect.stringContaining("75% of the dev lines")]);
});

test("the same words in other lines are no overlap", async () => {
  expect(await warningsFor(["a b", "c d"], ["b a", "c", "d", "a b"])).toEqual([]);
});
