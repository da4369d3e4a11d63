import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { udhrLines } from "../../../scripts/udhr.js";
import { concatenate, sum } from "../../core/arrays.ts";
import { decodeModelFile, encodeModelFile } from "../../core/model-file.ts";
import { countWords } from "../../text/corpus.ts";
import { piecesOf } from "../segmenter.ts";
import { SignatureSegmenter } from "./model.ts";
import { findSignatures } from "./search.ts";
import { trainSignatures } from "./trainer.ts";

const bytesOf = (model) => concatenate(Uint8Array, encodeModelFile(model.store()));
const cut = (model, word) => piecesOf(model, word).join("|");
const product = (...slots) => slots.reduce((words, slot) => words.flatMap((word) => slot.map((part) => word + part)));
const wordsOf = ({ side, affixes, stems }) => (side === "prefix" ? product(affixes, stems) : product(stems, affixes));

const nouns = ["hiš", "knjig", "lip", "miz", "rib", "vod", "šol", "žen"];
const endings = ["a", "ami", "e", "i", "o"];
const roots = ["bhal", "cul", "dlal", "fund", "hamb", "khulum", "phek", "thand"];
const prefixes = ["ba", "ngi", "si", "uku"];

describe("the sides", () => {
  it("are suffixes alone where only they save bits", async () => {
    const model = await trainSignatures(await countWords(product(nouns, endings)));
    expect(model.sides).toEqual(["suffix"]);
    expect(model.signatures()).toEqual([
      { side: "suffix", layer: 1, affixes: endings, stems: nouns, robustness: 4 * 26 + 7 * 7 },
    ]);
    expect(["Knjigami,", "slogami", "sir"].map((word) => cut(model, word))).toEqual(["Knjig|ami|,", "slog|ami", "sir"]);
  });

  it("are both where both do, unless one is asked for", async () => {
    const words = await countWords(product(prefixes, roots, ["a", "e", "ile"]));
    const cutWith = async (side) => cut(await trainSignatures(words, { side }), "ukuhambile");
    expect(await cutWith("both")).toBe("uku|hamb|ile");
    expect(await cutWith("prefix")).toBe("uku|hambile");
    expect((await trainSignatures(words, { side: "suffix" })).sides).toEqual(["suffix"]);
    await expect(cutWith("left")).rejects.toThrow(/prefix, suffix, both/);
  });
});

it("leaves whole a common word that fits no signature", async () => {
  const cutWith = async (times) =>
    cut(await trainSignatures(await countWords([...product(nouns, endings), "namiga ".repeat(times)])), "namiga");
  expect([await cutWith(1), await cutWith(10)]).toEqual(["namig|a", "namiga"]);
});

it("counts the bits that a signature saves", async () => {
  const words = product(nouns, endings);
  const letters = [...words.join("")];
  const bits = (texts) =>
    sum([...texts.join("")].map((letter) => Math.log2(letters.length / letters.filter((l) => l === letter).length)));
  const list = (entries) => bits(entries) - entries.length * Math.log2(words.length / Math.E);
  const toSignature = nouns.length * Math.log2(words.length / nouns.length);
  const toAffixes = endings.length * Math.log2(endings.length) + bits(endings) / nouns.length;
  const saved = list(words) - list(nouns) - toSignature - toAffixes;
  expect((await findSignatures(words, "suffix", {})).saving).toBeCloseTo(saved / bits(words), 9);
});

it("puts in signatures only words of the text, each once, and cuts them so", async () => {
  const anyList = fc.uniqueArray(fc.stringMatching(/^(abc|bcd|dab|cadb)?[a-d]{1,3}(abc|ddc)?$/), { size: "large" });
  await fc.assert(
    fc.asyncProperty(anyList, fc.constantFrom("prefix", "suffix"), async (words, side) => {
      const model = await trainSignatures({ words, counts: new Float64Array(words.length).fill(1) }, { side });
      const outermost = model.signatures().filter(({ layer }) => layer === 1);
      const covered = outermost.flatMap(wordsOf);
      expect(new Set(covered).size).toBe(covered.length);
      expect(words).toEqual(expect.arrayContaining(covered));
      for (const signature of outermost) {
        for (const word of wordsOf(signature)) {
          const pieces = piecesOf(model, word);
          const stem = side === "prefix" ? pieces.slice(1).join("") : pieces[0];
          expect(signature.stems.includes(stem) || signature.stems.includes(word)).toBe(true);
        }
      }
    }),
    { numRuns: 30 },
  );
});

describe("on real text", async () => {
  const zulu = await countWords(udhrLines("zul"));
  const model = await trainSignatures(zulu);

  it("takes prefixes first in isiZulu, and lists the most robust signature first", () => {
    const robustness = model.signatures().map((signature) => signature.robustness);
    expect(model.sides[0]).toBe("prefix");
    expect(robustness).toEqual(robustness.toSorted((a, b) => b - a));
  });

  it("is the same when trained again, and when saved and loaded", async () => {
    const loaded = SignatureSegmenter.load(decodeModelFile(bytesOf(model)));
    expect(bytesOf(await trainSignatures(zulu))).toEqual(bytesOf(loaded));
    expect(zulu.words.map((word) => loaded.cuts(word))).toEqual(zulu.words.map((word) => model.cuts(word)));
  });

  it("learns from a very long word and from a text with no letter, and stops when cancelled", async () => {
    const long = "sawubona".repeat(20_000);
    expect(piecesOf(await trainSignatures(await countWords(long)), long).join("")).toBe(long);
    expect(cut(await trainSignatures(await countWords("12")), "mama12")).toBe("mama|12");
    await expect(trainSignatures(zulu, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  });
});
