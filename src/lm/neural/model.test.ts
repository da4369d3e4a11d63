import { describe, expect, it } from "vitest";
import { udhrLines } from "../../../scripts/udhr.js";
import { toyTranslations } from "../../../test/toy-grammar.ts";
import { sum } from "../../core/arrays.ts";
import { decodeModelFile, encodeModelFile, fingerprintOf } from "../../core/model-file.ts";
import { seededRandom } from "../../core/random.ts";
import { loadSegmenter } from "../../segment/methods.ts";
import { readCorpus } from "../../text/corpus.ts";
import { evaluate } from "../evaluate.ts";
import { NgramModel } from "../ngram/model.ts";
import { sampleLines } from "../sample.ts";
import { scoreLines } from "../score.ts";
import { TextModel } from "../text-model.ts";
import { tokenizeCorpus } from "../tokenization.ts";
import { trainTextModel } from "../trainer.ts";
import { NeuralModel } from "./model.ts";

const zulu = udhrLines("zul");
const small = { type: "neural", hidden: 32, embedding: 16, steps: 20, minutes: 0.1 } as const;
const train = (options = {}, text = zulu.slice(12)) =>
  trainTextModel(text, { ...small, dev: zulu.slice(0, 12), ...options });
const networkOf = (model) => model.component(1).unitModel;
const bitsOf = async (model, text, options = {}) => (await evaluate(model, text, options)).bitsPerCharacter;

describe.each([
  { unit: "unigram", layers: 2 },
  { unit: "word", factored: true, classes: 10 },
  { unit: "syllable", marks: "boundary" },
  { unit: "character", marks: "left", alone: true },
])("a network over %o", async (options) => {
  const model = await train(options);
  const network = networkOf(model);
  const encoded = async (lines) =>
    model
      .component(1)
      .coder.encodeCorpus(tokenizeCorpus(await readCorpus(lines), model.tokens))
      .slice();
  const units = await encoded([...zulu.slice(0, 6), "Ngo-2031 ☃ ngo-2031 ☃"]);

  it("gives distributions that sum to 1, and lists the likely units from them", () => {
    const stepper = network.stepper();
    const [listed, costs] = [new Int32Array(network.unitCount), new Float64Array(network.unitCount)];
    for (let at = 0, state = stepper.start; units[at] !== 0 && at < 12; state = stepper.step(state, units[at++])) {
      const probabilities = network.distribution([...units.subarray(0, at)]);
      expect(sum(probabilities)).toBeCloseTo(1, 4);
      const likely = listed.slice(0, stepper.likely(state, 7, listed, costs));
      expect([...likely]).toEqual([...probabilities.keys()].filter((unit) => probabilities[unit] >= 2 ** -7));
    }
  });

  it("steps as it scores, whatever detours are taken", () => {
    const [stepper, random, costs] = [network.stepper(), seededRandom(1), network.costs(units)];
    const anyUnit = () => 1 + Math.floor(random() * (network.unitCount - 1));
    for (let at = 0, state = stepper.start; at < units.length; at++) {
      stepper.step(stepper.step(state, anyUnit()), anyUnit());
      if (random() < 0.5) stepper.releaseAfter(state);
      state = stepper.step(state, units[at]);
      expect(stepper.cost).toBeCloseTo(costs[at], 4);
      if (units[at] === 0) state = stepper.start;
    }
  });

  it("scores a line the same whatever lines are beside it, and after save and load", async () => {
    const load = (stored) =>
      ({ neural: NeuralModel.load, ngram: NgramModel.load })[stored.kind]?.(stored) ?? loadSegmenter(stored);
    const loaded = TextModel.load(decodeModelFile(Buffer.concat(encodeModelFile(model.store()))), load);
    const bits = await scoreLines(model, zulu);
    expect((await scoreLines(loaded, zulu.toReversed())).reverse()).toEqual(bits);
    expect((await scoreLines(loaded, [zulu[20]]))[0]).toBe(bits[20]);
  });

  it("reads a document the same in pieces, and never looks ahead", () => {
    const whole = network.reader()(units);
    const [read, cut] = [network.reader(), units.indexOf(0, 100) + 1 || units.indexOf(0) + 1];
    expect([...read(units.subarray(0, cut)), ...read(units.subarray(cut))]).toEqual([...whole]);
    const at = units.length - 4;
    const total = sum(Array.from({ length: 12 }, (_, unit) => 2 ** -network.reader()(units.with(at, unit))[at]));
    expect(total).toBeLessThanOrEqual(1);
    expect(network.reader()(units.with(at, 2)).subarray(0, at)).toEqual(whole.subarray(0, at));
  });

  it("draws lines", () => {
    expect([...sampleLines(model, { count: 3 })].join("")).toMatch(/\p{L}/u);
  });
});

describe("training", () => {
  /** The last word repeats the first, from beyond the reach of a trigram. */
  const echoes = (count, seed) => {
    const random = seededRandom(seed);
    return Array.from({ length: count }, () => "abcdefgh"[Math.floor(8 * random())]).map(
      (word) => `${word} x y z ${word}`,
    );
  };

  it.each([false, true])("learns what n-grams cannot, down to the source's entropy (alone: %s)", async (alone) => {
    const options = { unit: "word", dev: echoes(100, 2), steps: 200, dropout: 0, alone };
    const bits = await scoreLines(await train(options, echoes(2000, 1)), echoes(200, 3));
    expect(sum(bits) / 200).toBeGreaterThan(2.95);
    expect(sum(bits) / 200).toBeLessThan(3.5);
  });

  it("learns that a document repeats its own new names", async () => {
    const stories = (seed, count) => toyTranslations(count, seed).source.flatMap((line) => [line, line, line]);
    const model = await train({ unit: "syllable", dev: stories(2, 30), steps: 100 }, stories(1, 300));
    expect(await bitsOf(model, stories(3, 40), { document: true })).toBeLessThan(
      0.7 * (await bitsOf(model, stories(3, 40))),
    );
  });

  it("gains from a related language", async () => {
    const options = { unit: "character", alone: true, steps: 150, dropout: 0 };
    const [without, helped] = [{}, { related: [udhrLines("xho"), udhrLines("nbl")] }].map(async (more) =>
      bitsOf(await train({ ...options, ...more, minutes: 0.05 }, zulu.slice(12, 18)), zulu.slice(30)),
    );
    expect(await helped).toBeLessThan(0.97 * (await without));
  });

  it("repeats a timed run from the steps that it records, but not with another seed", async () => {
    const timed = await train({ steps: undefined, minutes: 0.02 });
    const again = (seed) => train({ steps: networkOf(timed).steps, minutes: 0.02, seed });
    expect(fingerprintOf((await again(undefined)).store())).toBe(fingerprintOf(timed.store()));
    expect(fingerprintOf((await again(2)).store())).not.toBe(fingerprintOf(timed.store()));
  });

  it("stops early when the dev text gains no more, and keeps its best", async () => {
    const model = await train({ steps: 5000, alone: true, dropout: 0 }, zulu.slice(12, 20));
    const { steps, curve } = networkOf(model);
    const best = curve.reduce((a, b) => (b.dev < a.dev ? b : a));
    expect(steps).toBeLessThan(1000);
    expect(best.step).toBeLessThan(steps);
    const shorter = await train({ steps: best.step, alone: true, dropout: 0 }, zulu.slice(12, 20));
    expect(await scoreLines(model, zulu)).toEqual(await scoreLines(shorter, zulu));
  });

  it("goes on from a checkpoint to the very same model", async () => {
    const files = new Map();
    const stopper = new AbortController();
    const checkpoints = {
      load: async (name) => files.has(name) && decodeModelFile(files.get(name)),
      async save(name, stored) {
        files.set(name, Buffer.concat(encodeModelFile(stored)));
        stopper.abort(new Error("stopped"));
      },
    };
    const options = { steps: 30, layers: 2, dropout: 0.2 };
    await expect(train({ ...options, checkpoints, signal: stopper.signal })).rejects.toThrow("stopped");
    let taken = 0;
    const onProgress = ({ stage }) => (taken += Number(stage === "training the network"));
    const resumed = await train({ ...options, checkpoints, onProgress });
    expect(taken).toBeLessThan(30);
    expect(fingerprintOf(resumed.store())).toBe(fingerprintOf((await train(options)).store()));
  });

  it("stops a diverging run with a message, and keeps its best checkpoint", async () => {
    const warnings = [];
    const model = await train({ learningRate: 1, steps: 200, onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual([expect.stringMatching(/diverged at step \d+, so the model is as it was at step 0/)]);
    expect(await scoreLines(model, zulu)).toEqual(await scoreLines(await train({ steps: 0 }), zulu));
  });

  it.each([[["a"]], [["a b", "b a"]], [zulu]])("needs no dev text, however short the text", async (text) => {
    for (const type of ["neural", "best"])
      expect(await bitsOf(await train({ type, dev: undefined, steps: 3 }, text), text)).toBeLessThan(5);
  });

  it.each([
    [{ hidden: 30 }, "multiple of 8"],
    [{ dropout: 1 }, "from 0 to 0.9"],
    [{ marks: "left" }, "where a word ends"],
    [{ alone: true, order: 3 }, "has no n-grams"],
    [{ minutes: 0 }, "above 0"],
    [{ steps: [1, 2] }, "one number of steps"],
    [{ type: "ngram" }, "does not use --"],
    [{ type: "best", unit: "word" }, "does not use --unit"],
    [{ related: [[""]] }, "there is no text"],
  ])("refuses %o", (options, message) => expect(train(options)).rejects.toThrow(message));
});

it("the best mixture beats the n-gram model, and has a quick member", async () => {
  const [best, ngrams] = await Promise.all([
    train({ type: "best" }),
    trainTextModel(zulu.slice(12), { dev: zulu.slice(0, 12) }),
  ]);
  expect(await bitsOf(best, zulu.slice(0, 12))).toBeLessThan(await bitsOf(ngrams, zulu.slice(0, 12)));
  expect(best.gate).toBeDefined();
  expect(best.components.some(({ coder, unitModel }) => coder.cutting && !unitModel.isSlow)).toBe(true);
});
