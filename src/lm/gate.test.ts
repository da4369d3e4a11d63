import { describe, expect, it } from "vitest";
import { udhrLines } from "../../scripts/udhr.js";
import { sum } from "../core/arrays.ts";
import { decodeModelFile, encodeModelFile } from "../core/model-file.ts";
import { seededRandom } from "../core/random.ts";
import { loadSegmenter } from "../segment/methods.ts";
import { ContextScorer } from "./context.ts";
import { evaluate } from "./evaluate.ts";
import { featureCount, GatedMixer } from "./gate.ts";
import { fitGate } from "./gate-trainer.ts";
import { fitWeights, mixCosts } from "./mixture.ts";
import { NgramModel } from "./ngram/model.ts";
import { sampleLines } from "./sample.ts";
import { BlockScorer, scoreLines } from "./score.ts";
import { TextModel } from "./text-model.ts";
import { trainTextModel } from "./trainer.ts";

const zulu = udhrLines("zul");

/** Large random coefficients, so that a reader of the wrong features would show. */
function withWildGate({ tokens, components, weights }) {
  const random = seededRandom(3);
  const size = components.length * featureCount(components.length);
  const wild = () => Float32Array.from({ length: size }, () => 3 * random() - 1.5);
  return new TextModel(tokens, components, weights, { line: wild(), document: wild() });
}

/** Lines of ten tokens. One of two members is the better, and they swap with the given chance at each token. */
function regimes(length, swapping, seed) {
  const random = seededRandom(seed);
  const tokens = Int32Array.from({ length }, (_, at) => (at % 10 === 9 ? 0 : 1));
  const costs = [new Float64Array(length), new Float64Array(length)];
  for (let at = 0, better = 0; at < length; at++) {
    if (random() < swapping) better = 1 - better;
    costs[better][at] = 4 + 2 * random();
    costs[1 - better][at] = 7 + 2 * random();
  }
  return { tokens, costs };
}

describe("fitGate", () => {
  const saving = (fitted, { tokens, costs }, isDocument) => {
    const gate = fitGate(fitted.tokens, { line: fitted.costs });
    const gated = new GatedMixer(gate, 2, isDocument).mix(costs, tokens);
    return (sum(mixCosts(costs, fitWeights(fitted.costs))) - sum(gated)) / tokens.length;
  };

  it("follows the member that has been doing well, and over line ends only in a document", () => {
    const [line, document] = [false, true].map((is) => saving(regimes(5000, 0.01, 1), regimes(5000, 0.01, 2), is));
    expect(line).toBeGreaterThan(0.5);
    expect(document).toBeGreaterThan(line + 0.03);
  });

  it("loses next to nothing when a few tokens have nothing to teach", () => {
    expect(saving(regimes(20, 0.5, 1), regimes(5000, 0.5, 2), false)).toBeGreaterThan(-0.02);
  });
});

describe("a gated model", () => {
  const plain = trainTextModel(zulu.slice(10), { unit: ["word", "syllable"], order: 4, dev: zulu.slice(0, 10) });
  const gated = plain.then(withWildGate);
  const lines = zulu.slice(0, 12);

  it("scores lines alone, unlike its fixed weights, and the same after save and load", async () => {
    const bytes = Buffer.concat(encodeModelFile((await gated).store()));
    const loadPart = (stored) => (stored.kind === "ngram" ? NgramModel.load(stored) : loadSegmenter(stored));
    const loaded = TextModel.load(decodeModelFile(bytes), loadPart);
    const bits = await scoreLines(await gated, lines);
    expect((await scoreLines(loaded, lines.toReversed())).reverse()).toEqual(bits);
    expect(Math.abs(sum(bits) - sum(await scoreLines(await plain, lines)))).toBeGreaterThan(10);
    expect((await evaluate(loaded, lines)).signature).toContain("weights:gated");
  });

  it("scores a document the same wherever its blocks end", async () => {
    async function* lineByLine() {
      for (const line of lines) yield new TextEncoder().encode(`${line}\n`);
    }
    const whole = await evaluate(await gated, lines, { document: true });
    expect(await evaluate(await gated, lineByLine(), { document: true })).toEqual(whole);
    expect(whole.bits).not.toBeCloseTo((await evaluate(await gated, lines)).bits, 0);
  });

  it("costs alternatives in context as it scores their lines", async () => {
    const model = await gated;
    const scorer = new ContextScorer(model);
    const costsOf = async (line) => (await new BlockScorer(model).score(new TextEncoder().encode(`${line}\n`))).costs;
    const growing = ["Uma ", "Uma wonke ", "Uma wonke (", "Uma wonke (futhi) ", "Uma wonke (futhi) abantu. ", "Uma "];
    for (const left of [
      "",
      "Uma (",
      ...growing,
      ...lines.map((line) => `${line.split(" ").slice(0, 20).join(" ")} `),
    ]) {
      const skipped = (await costsOf(`${left}a`)).length - 2;
      const middles = ["umuntu", "na ye"];
      const costs = scorer.costs(left, middles, ", futhi");
      for (const [at, middle] of middles.entries())
        expect(costs[at]).toBeCloseTo(sum((await costsOf(`${left}${middle}, futhi`)).slice(skipped, -1)), 3);
    }
  });

  it("draws lines as often as it expects them", async () => {
    const texts = [
      ["a", "a a", "a a", "b"],
      ["b", "b b", "a b", "b a"],
    ].map((text) => new Array(30).fill(text).flat());
    const [first, second] = await Promise.all(texts.map((text) => trainTextModel(text, { unit: "word" })));
    const components = [first.component(), second.component()];
    const model = withWildGate({ tokens: first.tokens, components, weights: [0.5, 0.5] });
    const all = [...new Set(texts.flat())];
    const drawn = [...sampleLines(model, { count: 3000 })];
    const chances = (await scoreLines(model, all)).map((bits) => 2 ** -bits);
    expect(sum(chances)).toBeLessThanOrEqual(1);
    for (const [at, line] of all.entries())
      expect(Math.abs(drawn.filter((other) => other === line).length / 3000 - chances[at])).toBeLessThan(0.03);
  });

  it("is refused if its gate is for another mixture", async () => {
    const { tokens, components, gate } = await gated;
    expect(() => new TextModel(tokens, [components[0]], [1], gate)).toThrow("not one for a mixture of 1");
  });
});
