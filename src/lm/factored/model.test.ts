import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { udhrLines } from "../../../scripts/udhr.js";
import { sum } from "../../core/arrays.ts";
import { decodeModelFile, encodeModelFile } from "../../core/model-file.ts";
import { seededRandom } from "../../core/random.ts";
import { loadSegmenter } from "../../segment/methods.ts";
import { evaluate } from "../evaluate.ts";
import { NgramModel } from "../ngram/model.ts";
import { sampleLines } from "../sample.ts";
import { scoreLines } from "../score.ts";
import { TextModel } from "../text-model.ts";
import { trainTextModel } from "../trainer.ts";
import { FactoredModel } from "./model.ts";

const zulu = udhrLines("zul");
const [dev, train] = [zulu.slice(0, 10), zulu.slice(10)];
const trained = (options, text = train) =>
  trainTextModel(text, { type: "factored", unit: "word", classes: 8, ...options });
const bytesOf = (model) => Buffer.concat(encodeModelFile(model.store()));
const LOADERS = { factored: FactoredModel.load, ngram: NgramModel.load };
const loadPart = (stored) => (LOADERS[stored.kind] ?? loadSegmenter)(stored);
const backoffGraph = [
  "word | word-1 word-2 -> word | stem-1 class8-2, prefix | prefix-1",
  "word | stem-1 class8-2 -> common | stem-1, class8 | class8-1 class8-4, unigrams",
  "prefix | prefix-1 -> class8 | class8-1 class8-4",
];

describe.each([
  {},
  { backoffGraph, dev },
  { backoffGraph, alone: true, minContextCount: 1, factorSegmenter: "syllable" },
  { backoffGraph, order: 1, unit: "token", clustering: "brown" },
  { unit: "syllable", backoffGraph: "class8 | word-1 class8-2", minContextCount: 3 },
  { factorFile: ["word tag", "noma CONJ", "futhi CONJ", "umuntu NOUN"], backoffGraph: "tag | tag-1\nword | tag-2" },
])("a factored model with %o", (options) => {
  const training = trained(options);

  it("gives after any history a distribution that sums to 1, and that all its other answers agree with", async () => {
    const [{ coder, unitModel }] = (await training).components;
    const stepper = unitModel.stepper();
    const [units, costs] = [new Int32Array(unitModel.unitCount), new Float64Array(unitModel.unitCount)];
    const byIdentity = new Map();
    const known = train.join(" ").split(" ");
    const phrase = fc.nat(known.length).map((at) => known.slice(at, at + 3).flatMap((word) => coder.encode(word)));
    const anyUnit = fc.integer({ min: 1, max: unitModel.unitCount - 1 }).map((unit) => [unit]);
    const lines = fc.array(fc.oneof(phrase, anyUnit), { maxLength: 4 }).map((parts) => [...parts.flat(), 0]);
    const property = fc.property(lines, fc.nat(), fc.nat(12), (line, place, bits) => {
      const at = place % line.length;
      const history = line.slice(0, at);
      const distribution = unitModel.distribution(history);
      expect(sum(distribution)).toBeCloseTo(1, 4);
      expect(Math.min(...distribution)).toBeGreaterThan(0);

      stepper.releaseAfter(stepper.start);
      const state = history.reduce((before, unit) => stepper.step(before, unit), stepper.start);
      const expected = distribution.map((probability) => -Math.log2(probability));
      const cheap = [...expected.keys()].filter((unit) => expected[unit] <= bits + 2);
      expect([...units.subarray(0, stepper.likely(state, bits + 2, units, costs))]).toEqual(cheap);
      expect([...costs.subarray(0, cheap.length)]).toEqual(cheap.map((unit) => expected[unit]));
      expect(byIdentity.get(stepper.identity(state)) ?? distribution).toEqual(distribution);
      byIdentity.set(stepper.identity(state), distribution);
      for (const unit of [...cheap.slice(0, 3), line[at]]) {
        stepper.step(state, unit);
        expect(stepper.cost).toBeCloseTo(expected[unit], 3);
      }
      expect(unitModel.costs(Int32Array.from([...line, ...line]))[line.length + at]).toBeCloseTo(stepper.cost, 4);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it("has the same bytes each time, scores the same from its file, and samples", async () => {
    const model = await training;
    const bytes = bytesOf(model);
    expect(bytes.equals(bytesOf(await trained(options)))).toBe(true);
    const samples = [...sampleLines(model, { count: 3 })];
    expect(samples.join()).not.toContain("<unk>");
    const lines = [...dev, ...samples];
    expect(await scoreLines(TextModel.load(decodeModelFile(bytes), loadPart), lines)).toEqual(
      await scoreLines(model, lines),
    );
  });
});

it("finds that a tag two words back decides, and makes the same model from the graph it records", async () => {
  const random = seededRandom();
  const draw = (count) => Math.floor(random() * count);
  const nouns = Array.from({ length: 400 }, (_, at) => ({ word: `n${at}`, kind: draw(4) }));
  const text = Array.from({ length: 1500 }, () => {
    const { word, kind } = nouns[draw(nouns.length)];
    return `${word} x${draw(40)} v${kind}${draw(5)}`;
  });
  const factorFile = ["word\tkind", ...nouns.map(({ word, kind }) => `${word}\t${kind}`)];
  const [test, tuning, rest] = [text.slice(0, 300), text.slice(300, 800), text.slice(800)];
  const options = { factorFile, dev: tuning };
  const model = await trained(options, rest);
  const { graph } = model.components[0].unitModel.settings;
  expect(graph.join("\n")).toContain("kind-2");
  const { bits } = await evaluate(model, test);
  const withoutTags = await evaluate(await trained({ dev: tuning }, rest), test);
  expect(withoutTags.bits - bits).toBeGreaterThan(test.length);
  expect((await evaluate(await trained({ ...options, backoffGraph: graph }, rest), test)).bits).toBe(bits);
});

it.each(["a", "<s>", "ba ba\n".repeat(50), "<unk> <s> </s> ￭", zulu.join(" ")])(
  "trains on odd text %#",
  async (text) => {
    for (const options of [{}, { alone: true }, { unit: "token", dev: "ж" }, { unit: "character" }]) {
      const model = await trained(options, text);
      expect(sum(model.components[0].unitModel.distribution([]))).toBeCloseTo(1, 4);
      expect((await scoreLines(model, ["ba a ж", "", "<unk> ba"])).every(Number.isFinite)).toBe(true);
    }
  },
);

it.each([
  [{ factorSegmenter: "bpe", unit: "syllable" }, /have no prefix or suffix/],
  [{ factorFile: "noma CONJ" }, /the factor file has only \d\.\d% of/],
])("warns about %o", async (options, message) => {
  const warnings = [];
  await trained({ ...options, onWarning: (warning) => warnings.push(warning) });
  expect(warnings.join()).toMatch(message);
});

it("can be cancelled during the search", async () => {
  const controller = new AbortController();
  const onProgress = ({ stage }) => stage.startsWith("searching") && controller.abort(new Error("enough"));
  await expect(trained({ signal: controller.signal, onProgress })).rejects.toThrow("enough");
});

it.each([
  [{ type: "class", factorFile: "a b" }, /does not use --factor-file.*add --type factored/],
  [{ classOrder: 2 }, /add --type class/],
  [{ quantize: 8 }, /a factored model needs whole/],
  [{ backoffNodes: 0 }, /from 1 to 64/],
  [{ backoffNodes: 3, backoffGraph }, /leave out --backoff-nodes/],
  [{ factorSegmenter: "supervised" }, /factor segmenter must be one of/],
  [{ factorFile: "CONJ noma" }, /none of its words/],
  [{ backoffGraph: "# nothing" }, /has 0 nodes/],
  [{ backoffGraph: "\nword | lemma-1" }, /line 2: there is no factor "lemma"; use one of word, class8, common/],
  [{ backoffGraph: "word | stem" }, /"stem" is no parent/],
  [{ backoffGraph: "word | stem-0" }, /"stem-0" is no parent/],
  [{ backoffGraph: "word stem-1" }, /is no node/],
  [{ backoffGraph: "word | stem-1 -> word | word-1 -> unigrams" }, /two arrows/],
  [{ backoffGraph: "word | stem-1 -> word | word-1\nword | word-1 -> word | stem-1" }, /backs off to itself/],
])("refuses %o", async (options, message) => {
  await expect(trained(options)).rejects.toThrow(message);
});
