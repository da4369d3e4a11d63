import { parseHTML } from "linkedom";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { udhrLines } from "../../../scripts/udhr.js";
import { IzwiError } from "../../core/errors.ts";
import { Component } from "../../lm/component.ts";
import { evaluate } from "../../lm/evaluate.ts";
import { TextModel } from "../../lm/text-model.ts";
import { trainTextModel } from "../../lm/trainer.ts";
import { Predictor } from "../../predict/predictor.ts";
import { SpellChecker } from "../../spell/checker.ts";
import { fileBytes } from "../budget.ts";
import { build } from "../build.ts";
import { loadPack } from "../kinds.ts";
import { renderModelComparison } from "../report/architectures.ts";
import { renderModelReport } from "../report/model.ts";
import { renderReport } from "../report/report.ts";
import { standingsNotes } from "../report/standings.ts";
import { compareModels } from "./compare.ts";

vi.mock("../../lm/trainer.ts", () => ({
  MODEL_TYPES: ["ngram", "class", "factored", "neural", "best"],
  trainTextModel: vi.fn(),
}));
const real = await vi.importActual("../../lm/trainer.ts");

const zulu = udhrLines("zul");
const [train, dev, test] = [zulu.slice(0, 40), zulu.slice(40, 50), zulu.slice(50)];
const CURVE = [1, 2, 3].map((step) => ({ step: 100 * step, train: 6 - step, dev: 4 + Math.abs(step - 2) }));
const { document } = parseHTML("<html></html>");
const select = (page, selector) => [...parseHTML(page).document.querySelectorAll(selector)];
const names = (rows) => rows.map(({ name }) => name);
const minutesGiven = () => trainTextModel.mock.calls.flatMap(([, { minutes }]) => minutes ?? []);

/** Quick stand-ins, on a clock that only they move. "best" is a class model that has seen the dev text, so it wins. */
async function standIn(text, { type, unit, alone, minutes, ...options }) {
  vi.advanceTimersByTime(minutes ? 60_000 * minutes : 10_000);
  if (type === "best")
    return real.trainTextModel([...text, ...options.dev], { ...options, type: "class", unit: "word" });
  const model = await real.trainTextModel(text, { ...options, unit, order: type === "ngram" ? 3 : 2 });
  if (type !== "neural") return model;
  const { coder, unitModel, speller } = model.component();
  const store = () => ({ ...unitModel.store(), settings: { ...unitModel.store().settings, curve: CURVE } });
  const network = { kind: "neural", costs: (units) => unitModel.costs(units), store };
  return new TextModel(model.tokens, [new Component("<b>pieces", coder, network, speller)]);
}

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["performance"] });
  trainTextModel.mockReset().mockImplementation(standIn);
});
afterEach(() => vi.useRealTimers());

describe("compareModels", () => {
  it("gives the mixture half of what the quick models leave, and the networks the rest", async () => {
    const { comparison } = await compareModels(train, { dev, minutes: 9 });
    expect(comparison.models).toHaveLength(9);
    expect(minutesGiven()).toEqual([2, 2, 4].map((minutes) => expect.closeTo(minutes, 1)));
    expect(comparison.models.find(({ name }) => name === "plain LSTM").curves[0].points).toEqual(CURVE);
  });

  it("ranks on dev, and gives the figures that evaluate gives", async () => {
    trainTextModel.mockImplementationOnce((text, options) => standIn([...text, ...test], options));
    const { comparison, best } = await compareModels(train, { dev, test, types: ["best", "ngram"] });
    const bits = comparison.models.map((model) => model.dev.line.bitsPerCharacter);
    expect(bits).toEqual(bits.toSorted((a, b) => a - b));
    const [first] = comparison.models;
    const bestOnTest = comparison.models.find(({ name }) => name === "ngram, unigram");
    expect(first.test.line.bitsPerCharacter).toBeGreaterThan(bestOnTest.test.line.bitsPerCharacter);
    expect(first.dev.line.bitsPerCharacter).toBeCloseTo((await evaluate(best, dev)).bitsPerCharacter, 9);
    expect(first.test.line.bitsPerCharacter).toBeCloseTo((await evaluate(best, test)).bitsPerCharacter, 9);
  });

  it("lists the models that there is no time for", async () => {
    const { comparison } = await compareModels(train, { dev, minutes: 0.1, units: ["word"] });
    expect(names(comparison.models)).toEqual(["ngram, word"]);
    expect(names(comparison.skipped)).toEqual([
      "class, word",
      "factored, word",
      "plain LSTM, word",
      "neural, word",
      "best",
    ]);
  });

  it("gives up a quick model that overruns, and one that its trainer refuses", async () => {
    trainTextModel
      .mockImplementationOnce(real.trainTextModel)
      .mockImplementationOnce(
        (_, { signal }) => new Promise((_, fail) => signal.addEventListener("abort", () => fail(signal.reason))),
      )
      .mockRejectedValueOnce(new IzwiError("not this unit"));
    const options = { dev, minutes: 0.001, types: ["ngram", "class", "factored"], units: ["word"] };
    expect(standingsNotes((await compareModels(train, options)).comparison)).toEqual([
      "Skipped class, word: there was no time for it; give more --minutes.",
      "Skipped factored, word: not this unit.",
    ]);
  });

  it("can be cancelled", async () => {
    const controller = new AbortController();
    const onProgress = ({ stage }) => stage.startsWith("class") && controller.abort(new IzwiError("stopped"));
    await expect(compareModels(train, { signal: controller.signal, onProgress })).rejects.toThrow("stopped");
  });

  it.each([
    [{ minutes: 0 }, "the minutes must be above 0"],
    [{ types: ["transformer"] }, "a type must be one of"],
    [{ units: [] }, "at least one"],
    [{ types: ["neural"], minutes: 0.01 }, "no model could be trained (plain LSTM: there was no time"],
  ])("refuses %o", (options, message) => expect(compareModels(train, options)).rejects.toThrow(message));

  it("has reports with a curve for each network, in which names stay text", async () => {
    const { comparison, best } = await compareModels(train, { dev, test, types: ["neural"] });
    const pages = [renderModelComparison(comparison, document), renderModelReport(best, document)];
    const curves = pages.map((page) => select(page, '.wide [aria-label^="Loss curve: lowest on dev at step 200"]'));
    expect(curves.map(({ length }) => length)).toEqual([2, 1]);
    for (const page of pages) expect(select(page, "b")).toEqual([]);
  });
});

describe("build with minutes", () => {
  it("packs the best on dev, with which spelling and prediction work", async () => {
    const { pack, findings, studies } = await build(train, { dev, minutes: 5 });
    expect(findings.architectures.packed).toBe("best");
    expect(minutesGiven()).toEqual([expect.closeTo(5 - 2 / 6, 1)]);
    expect(select(renderReport(findings, studies, document), "h1")[0].textContent).toBe("The choice is “best”");
    const loaded = loadPack(pack.store());
    expect(loaded.textModel.component().unitModel.kind).toBe("class");
    expect(new Predictor(loaded).predict("Wonke umuntu unelu").words).toContain("unelungelo");
    const mistakes = new SpellChecker(loaded, { strictness: 5 }).check("Wonke umuntu unelungleo lokuphila");
    expect(mistakes.map(({ suggestions }) => suggestions[0])).toContain("unelungelo");
  }, 30_000);

  it("keeps to the size, and names the better model that did not fit", async () => {
    const { pack, findings } = await build(train, { dev, minutes: 5, maxSize: 100e3 });
    expect(fileBytes(pack.store())).toBeLessThanOrEqual(100e3);
    expect(findings.architectures.packed).toBe("chosen n-grams");
    expect(standingsNotes(findings.architectures)[0]).toMatch(/^Better, but too large for the pack: best \(/);
  }, 30_000);

  it("ranks its n-grams by their figure from before they saw the held-out text", async () => {
    const { findings } = await build(train, { minutes: 5, maxSize: 100e3 });
    const ngrams = findings.architectures.models.find(({ type }) => type === "ngram");
    expect(ngrams.dev.line.bitsPerCharacter).toBe(findings.choice.bitsPerCharacter);
  }, 30_000);
});
