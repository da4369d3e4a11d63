import { describe, expect, it } from "vitest";
import { udhrLines } from "../../../scripts/udhr.js";
import { sum } from "../../core/arrays.ts";
import { decodeModelFile, encodeModelFile } from "../../core/model-file.ts";
import { seededRandom } from "../../core/random.ts";
import { loadSegmenter } from "../../segment/methods.ts";
import { ContextScorer } from "../context.ts";
import { evaluate } from "../evaluate.ts";
import { NgramModel } from "../ngram/model.ts";
import { sampleLines } from "../sample.ts";
import { scoreLines } from "../score.ts";
import { TextModel } from "../text-model.ts";
import { TokenStepper } from "../token-stepper.ts";
import { trainTextModel } from "../trainer.ts";
import { classesText, readClassFile } from "./class-file.ts";
import { ClassModel } from "./model.ts";

const zulu = udhrLines("zul");
const [dev, train] = [zulu.slice(0, 10), zulu.slice(10)];
const trained = (options, text = train) => trainTextModel(text, { type: "class", unit: "word", ...options });
const bytesOf = (model) => Buffer.concat(encodeModelFile(model.store()));
const loadPart = (stored) =>
  ({ class: ClassModel.load, ngram: NgramModel.load })[stored.kind]?.(stored) ?? loadSegmenter(stored);

describe.each([
  { classes: [4, 30] },
  { classes: 12, dev, unit: "token", classOrder: 4 },
  { classes: 12, alone: true },
  { classes: 12, clustering: "brown", order: 1, classOrder: 2 },
  { classes: 12, classForm: "direct", classOrder: 4 },
  { classes: 12, classForm: "direct", alone: true, minContextCount: 2 },
  { classes: 12, unit: "syllable", minContextCount: 2 },
  { classes: 12, unit: "character", marks: "right", order: 4, classForm: "direct" },
  { classFile: ["noma CONJ", "futhi CONJ", "umuntu NOUN", ". PUNCT"] },
])("a class model with %o", (options) => {
  const training = trained(options);

  it("has distributions that sum to 1, and that its costs, steps and likely units agree with", async () => {
    const [{ coder, unitModel }] = (await training).components;
    const stepper = unitModel.stepper();
    const [units, costs] = [new Int32Array(unitModel.unitCount), new Float64Array(unitModel.unitCount)];
    const words = [...zulu[12].split(" ").slice(0, 8), "ukuж", ...zulu[3].split(" ").slice(0, 8)];
    const line = [...words.flatMap((word) => coder.encode(word)), 0];
    const lineCosts = unitModel.costs(Int32Array.from([...line, ...line])).subarray(line.length);
    const byIdentity = new Map();
    let state = stepper.start;
    for (const [at, next] of line.entries()) {
      const distribution = unitModel.distribution(line.slice(0, at));
      expect(sum(distribution)).toBeCloseTo(1, 4);
      expect(byIdentity.get(stepper.identity(state)) ?? distribution).toEqual(distribution);
      byIdentity.set(stepper.identity(state), distribution);
      const expected = distribution.map((probability) => -Math.log2(probability));
      expect(Math.max(...expected)).toBeLessThan(200);
      const mostBits = 2.001 + (at % 12);
      const listed = [...units.subarray(0, stepper.likely(state, mostBits, units, costs))];
      expect(listed.toSorted((a, b) => a - b)).toEqual(
        [...expected.keys()].filter((unit) => expected[unit] <= mostBits),
      );
      expect(Math.max(...listed.map((unit, place) => Math.abs(costs[place] - expected[unit])))).toBeLessThan(1e-4);
      state = stepper.step(state, next);
      expect(stepper.cost).toBeCloseTo(expected[next], 4);
      expect(lineCosts[at]).toBeCloseTo(expected[next], 4);
    }
  });

  it("has the same bytes each time, and scores the same from its file", async () => {
    const model = await training;
    expect(bytesOf(await trained(options)).equals(bytesOf(model))).toBe(true);
    const reloaded = TextModel.load(decodeModelFile(bytesOf(model)), loadPart);
    expect(await scoreLines(reloaded, dev)).toEqual(await scoreLines(model, dev));
  });

  it("costs a word in context as it does in a line, and samples lines that it can score", async () => {
    const model = await training;
    const lines = ["ukuzwana", "ngokuж"].map((word) => `Wonke umuntu ${word} noma futhi noma futhi noma`);
    const [first, second] = await scoreLines(model, lines);
    const costs = new ContextScorer(model).costs(
      "Wonke ",
      lines.map((line) => line.slice("Wonke ".length)),
    );
    expect(costs[0] - costs[1]).toBeCloseTo(first - second, 3);
    const samples = [...sampleLines(model, { count: 3 })];
    expect(samples.join()).not.toContain("<unk>");
    expect((await scoreLines(model, samples)).every(Number.isFinite)).toBe(true);
  });
});

it.each(["b", "a\u0331"])(
  "shares an opening's probability among its words, and no more, with a and %s",
  async (other) => {
    const random = seededRandom();
    const letter = () => (random() < 0.6 ? "a" : other);
    const words = Array.from({ length: 500 }, () => Array.from({ length: 6 + random() * 4 }, letter).join(""));
    const [component] = (await trained({ classes: 3 }, words)).components;
    const { coder } = component;
    const stepper = new TokenStepper(component);
    const all = [""];
    for (let at = 0; all.length < 2 ** 13 - 1; at++) all.push(`${all[at]}a`, all[at] + other);
    const totals = new Map();
    for (const word of all.slice(1)) {
      const unit = coder.unknownUnit(word);
      // A known word is never spelt, but the speller's probability for it is part of the whole.
      const bits = stepper.speller.costAsLine(word) - coder.bitsPaidBy(unit);
      if (coder.units.idOf(word) < 0) expect(stepper.encode(word).spelling).toBe(bits);
      totals.set(unit, (totals.get(unit) ?? 0) + 2 ** -bits);
    }
    expect(totals.size).toBeGreaterThan(4);
    expect(Math.max(...totals.values())).toBeLessThanOrEqual(1);
    expect(Math.max(...totals.values())).toBeGreaterThan(0.9);
  },
);

it.each(["exchange", "brown"])(
  "%s learns agreement, and gives an unseen noun its prefix's class",
  async (clustering) => {
    const random = seededRandom();
    const pick = (items) => items[Math.floor(random() * items.length)];
    const stem = () => Array.from({ length: 4 }, () => pick([..."bdklmnst"]) + pick([..."aeiou"])).join("");
    const text = Array.from({ length: 600 }, () => {
      const [prefix, concord] = pick([
        ["aba", "ba"],
        ["isi", "si"],
      ]);
      return `${prefix}${stem()} ${concord}${pick(["hamba", "lala", "fika"])}`;
    });
    const [held, rest] = [text.slice(0, 100), text.slice(100)];
    const model = await trained({ classes: 10, clustering }, rest);
    const [agreeing, clashing] = await scoreLines(model, ["abafana bahamba", "abafana sihamba"]);
    expect(clashing - agreeing).toBeGreaterThan(3);
    const classOf = await readClassFile(classesText(model));
    expect(classOf.get("<unk> aba")).not.toBe(classOf.get("<unk> isi"));
    const plain = await trainTextModel(rest, { unit: "word" });
    expect((await evaluate(model, held)).bits).toBeLessThan((await evaluate(plain, held)).bits);
  },
);

it.each([["a"], ["ba ba\n".repeat(50)], ["<unk> <s> </s>"], [zulu.join(" ")]])(
  "trains on odd text %#",
  async (text) => {
    for (const options of [{}, { clustering: "brown", classes: 5 }, { classForm: "direct", classes: 5 }]) {
      const model = await trained({ unit: "token", ...options }, text);
      expect(sum(model.components[0].unitModel.distribution([]))).toBeCloseTo(1, 4);
      expect((await scoreLines(model, ["ba a ж", "", "<unk> ba"])).every(Number.isFinite)).toBe(true);
    }
  },
);

it("reads a word's commonest tag, however the rows are saved", async () => {
  const rows = '\ufeffna ADP\r\n\r\n"na"\tCONJ\tmore\r\n  na   CONJ\r\nmu\u0303ndu\u0303\tNOUN';
  expect(Object.fromEntries(await readClassFile(rows))).toEqual({ na: "CONJ", mũndũ: "NOUN" });
});

it.each([
  [{ classes: 0 }, /number of classes must be/],
  [{ classes: 4001 }, /from 1 to 4000/],
  [{ type: "ngram", classes: 5 }, /add --type class/],
  [{ smoothing: "katz" }, /leave out --smoothing/],
  [{ classFile: "noma CONJ", classes: 5 }, /leave out --classes/],
  [{ classFile: "noma CONJ\nfuthi,CONJ" }, /line 2: this row has one column/],
  [{ classFile: "CONJ noma" }, /none of its words/],
])("refuses %o", async (options, message) => {
  await expect(trained(options)).rejects.toThrow(message);
});
