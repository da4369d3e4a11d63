import { describe, expect, it } from "vitest";
import { udhrLines } from "../../scripts/udhr.js";
import { sum } from "../core/arrays.ts";
import { decodeModelFile, encodeModelFile } from "../core/model-file.ts";
import { loadSegmenter } from "../segment/methods.ts";
import { evaluate } from "./evaluate.ts";
import { MARK_STYLES } from "./marks.ts";
import { NgramModel } from "./ngram/model.ts";
import { sampleLines } from "./sample.ts";
import { scoreLines } from "./score.ts";
import { TextModel } from "./text-model.ts";
import { trainTextModel } from "./trainer.ts";

const TINY = ["Ab a.", "ab", "A b", "b.", "ab ab", "Ba", "a", "a", "b", ". a", "ab.", "A. Ab"];
const tiny = { order: 3, vocabularySize: 8, dev: ["ab a", "B.", "ba"] };
const recipes = [
  { unit: "token" },
  { unit: "word" },
  ...["character", "syllable", "bpe", "unigram"].flatMap((unit) => MARK_STYLES.map((marks) => ({ unit, marks }))),
  ...["right", "both", "boundary"].map((marks) => ({ unit: ["word", "character", "bpe"], marks })),
].flatMap((recipe) => [false, true].map((foldCase) => ({ ...recipe, foldCase })));

/** Every line of up to `length` characters that has single spaces, and none at either end. */
function allLines(alphabet, length) {
  const lines = [""];
  for (const line of lines) if (line.length < length) lines.push(...alphabet.map((letter) => line + letter));
  return lines.filter((line) => !/^ | {2}| $/.test(line));
}

const SHORT_LINES = allLines([..."abAB. x"], 4);
const LITERALS = ["<s>", "</s>", "<unk>", "<UNK>", "<w>", "+", "a+", "+a", "￭", "a￭", "&#43;", "ж", "😀"];
const bytesOf = (model) => Buffer.concat(encodeModelFile(model.store()));
const loadPart = (stored) => (stored.kind === "ngram" ? NgramModel.load(stored) : loadSegmenter(stored));
const reloaded = (model) => TextModel.load(decodeModelFile(bytesOf(model)), loadPart);
const zulu = udhrLines("zul");

describe.each(recipes)("a model of $unit, marks $marks, folding $foldCase", (recipe) => {
  const trained = trainTextModel(TINY, { ...tiny, ...recipe });

  it("gives all short lines together no more than probability 1", async () => {
    const total = sum((await scoreLines(await trained, SHORT_LINES)).map((bits) => 2 ** -bits));
    expect(total).toBeLessThanOrEqual(1);
    expect(total).toBeGreaterThan(0.1);
  });

  it("pays for unseen characters, and for text that looks like a mark", async () => {
    const model = await trained;
    const [plain, ...others] = await scoreLines(model, ["a b", ...LITERALS.map((literal) => `a ${literal} b`)]);
    for (const bits of others) expect(bits - plain).toSatisfy((extra) => extra > 15 && Number.isFinite(extra));
    const [one, two] = await scoreLines(model, ["жж", "жжж"]);
    expect(two - one).toBeGreaterThan(20);
  });

  it("scores each line alone, and the same after save and load", async () => {
    const model = await trained;
    const loaded = reloaded(model);
    const lines = ["Ab a.", "", "ж b", "Ab", "<s> x.", "ab ab"];
    const alone = await Promise.all(lines.map(async (line) => (await scoreLines(model, [line]))[0]));
    expect([...(await scoreLines(loaded, lines))]).toEqual(alone);
    expect(bytesOf(loaded).equals(bytesOf(model))).toBe(true);
  });
});

describe("trainTextModel", () => {
  it.each(recipes.filter(({ foldCase }) => !foldCase))(
    "keeps marks in the training text apart from its own, with $unit and marks $marks",
    async (recipe) => {
      const text = LITERALS.flatMap((literal) => new Array(30).fill(literal));
      const model = await trainTextModel(text, { ...recipe, order: 8, vocabularySize: 60, dev: text });
      const lines = ["", "a", "a a", "aa", ...LITERALS];
      expect(sum((await scoreLines(model, lines)).map((bits) => 2 ** -bits))).toBeLessThanOrEqual(1);
    },
  );

  it.each([{ quantize: 4 }, { quantize: 8, smoothing: "katz" }, { pruneEntropy: 1e-4, smoothing: "witten-bell" }])(
    "makes a model with %o that scores lines alone and survives save and load",
    async (options) => {
      const model = await trainTextModel(zulu.slice(10), { unit: "syllable", ...options });
      const lines = zulu.slice(5, 15);
      const backwards = await scoreLines(reloaded(model), lines.toReversed());
      expect(backwards.reverse()).toEqual(await scoreLines(model, lines));
    },
  );

  it("can spell words when the text has none to learn spelling from", async () => {
    const model = await trainTextModel(["<unk> <s>"], { unit: "token", dev: ["a"] });
    expect((await scoreLines(model, ["ab"]))[0]).toSatisfy((bits) => bits > 40 && bits < 60);
  });

  it("fits a mixture that beats its members and even weights", async () => {
    const dev = zulu.slice(0, 15);
    const model = await trainTextModel(zulu.slice(15), { unit: ["word", "character"], order: 4, dev });
    const { bits, bitsPerCharacter, components } = await evaluate(model, dev);
    expect(sum(model.weights)).toBeCloseTo(1, 10);
    for (const member of components) expect(bitsPerCharacter).toBeLessThan(member.bitsPerCharacter);
    expect(bits).toBeLessThan((await evaluate(new TextModel(model.tokens, model.components, [0.5, 0.5]), dev)).bits);
  });
});

describe("evaluate", () => {
  it("gives the figures that can be counted by hand", async () => {
    const model = await trainTextModel(["a b c", "a b"], { unit: "token" });
    const bits = sum(await scoreLines(model, ["a b", "é😀 c"]));
    expect(await evaluate(model, " a  b\r\n\r\ne\u0301😀\tc")).toEqual({
      bits: expect.closeTo(bits, 6),
      characters: 9,
      bitsPerCharacter: expect.closeTo(bits / 9, 6),
      lines: 2,
      words: 4,
      wordPerplexity: expect.closeTo(2 ** (bits / 6), 3),
      outOfVocabularyRate: 1 / 4,
      components: [
        { unit: "token", weight: 1, bitsPerCharacter: expect.closeTo(bits / 9, 6), hitRates: [1, 4 / 6, 2 / 6] },
      ],
      signature: expect.stringMatching(/context:line\|punctuation:attached\|case:kept\|model:token\(order=3 /),
    });
  });

  it("refuses a text with no words", async () => {
    await expect(evaluate(await trainTextModel(TINY, { unit: "word" }), " \n")).rejects.toThrow("there is no text");
  });
});

describe("sampleLines", () => {
  it("draws the same lines for the same seed", async () => {
    const model = await trainTextModel(TINY, { unit: "character" });
    const [first, again, other] = [1, 1, 2].map((seed) => [...sampleLines(model, { count: 20, seed })]);
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  it("spells new words with the text's own characters", async () => {
    const model = await trainTextModel(TINY, { unit: "word" });
    expect([...sampleLines(model, { count: 200 })].join(" ")).toMatch(/^[abAB. ]+$/);
  });

  it.each(recipes.filter(({ unit, foldCase }) => foldCase && !["syllable", "bpe", "unigram"].includes(unit)))(
    "draws lines as often as $unit with marks $marks expects them",
    async (recipe) => {
      const text = new Array(20).fill(TINY).flat();
      const model = await trainTextModel(text, { ...recipe, order: 4, vocabularySize: 8, dev: text });
      const drawn = [...sampleLines(model, { count: 2000 })];
      const costs = await scoreLines(model, TINY);
      TINY.forEach((line, at) => {
        const share = drawn.filter((other) => other === line).length / drawn.length;
        expect(Math.abs(share - 2 ** -costs[at])).toBeLessThan(0.03);
      });
    },
  );
});
