import { describe, expect, it } from "vitest";
import { udhrLines } from "../../scripts/udhr.js";
import { sum } from "../core/arrays.ts";
import { inPlace } from "../core/executor.ts";
import { readCorpus } from "../text/corpus.ts";
import { Component } from "./component.ts";
import { evaluate } from "./evaluate.ts";
import { scoreLines, sumByLine } from "./score.ts";
import { TextModel } from "./text-model.ts";
import { tokenCosts } from "./token-scorer.ts";
import { tokenizeCorpus } from "./tokenization.ts";
import { trainTextModel } from "./trainer.ts";

const zulu = udhrLines("zul");
const long = new Array(6).fill(zulu).flat();
const plain = await trainTextModel(zulu, { unit: "syllable", order: 3 });
const { unit, coder, unitModel } = plain.component();

/** The same n-grams, said to be slow. In a document, each unit costs a bit more for each line before its own. */
const slow = new TextModel(plain.tokens, [
  new Component(unit, coder, {
    isSlow: true,
    costs: (units) => unitModel.costs(units),
    store: () => ({ kind: "slow", settings: { steps: 7, curve: [{ step: 1 }], shape: {} } }),
    reader() {
      let line = 0;
      return (units) => unitModel.costs(units).map((bits, at) => bits + (units[at] === 0 ? line++ : line));
    },
  }),
]);

function countingExecutor() {
  const executor = { ...inPlace, threads: 2, tasks: 0 };
  executor.run = (...args) => {
    executor.tasks++;
    return inPlace.run(...args);
  };
  return executor;
}

describe("a slow model", () => {
  it.each(["\n", "\r\n", "\r"])("is given to threads in small blocks of lines that end with %j", async (end) => {
    const executor = countingExecutor();
    const bits = await scoreLines(plain, long, { executor });
    expect(executor.tasks).toBe(0);
    expect(await scoreLines(slow, long.join(end), { executor })).toEqual(bits);
    expect(executor.tasks).toBeGreaterThan(2);
  });

  it("is evaluated on threads, and its signature has no bulky settings", async () => {
    const executor = countingExecutor();
    const evaluation = await evaluate(slow, long, { executor });
    expect(executor.tasks).toBeGreaterThan(2);
    expect(evaluation.bits).toBe((await evaluate(plain, long)).bits);
    expect(evaluation.signature).toMatch(/marks=boundary steps=7\)$/);
  });

  it("can be cancelled inside a short text", async () => {
    const controller = new AbortController();
    const job = { signal: controller.signal, onProgress: () => controller.abort(new Error("stopped")) };
    await expect(evaluate(slow, long, job)).rejects.toThrow("stopped");
  });
});

it("a document is read in order, and each line pays for its own units", async () => {
  const options = { document: true, executor: countingExecutor() };
  const corpus = tokenizeCorpus(await readCorpus(long), plain.tokens);
  const bits = await scoreLines(slow, long, options);
  expect(sumByLine(corpus.ids, tokenCosts(slow.component(), corpus, options))).toEqual(bits);
  expect((await evaluate(slow, long, options)).bits).toBeCloseTo(sum(bits), 3);
  const alone = await scoreLines(slow, long);
  const units = coder.encodeCorpus(tokenizeCorpus(await readCorpus([long[200]]), plain.tokens)).length;
  expect(bits[0]).toBe(alone[0]);
  expect(bits[200] - alone[200]).toBeCloseTo(200 * units, 1);
});
