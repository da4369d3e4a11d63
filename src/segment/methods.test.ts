import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { udhrLines } from "../../scripts/udhr.js";
import { concatenate } from "../core/arrays.ts";
import { decodeModelFile, encodeModelFile } from "../core/model-file.ts";
import { countWords } from "../text/corpus.ts";
import { loadSegmenter, trainSegmenter, UNLABELLED_METHODS } from "./methods.ts";
import { piecesOf } from "./segmenter.ts";

const zulu = await countWords(udhrLines("zul"));
const bytesOf = (model) => concatenate(Uint8Array, encodeModelFile(model.store()));
const anyWord = fc
  .array(fc.oneof(fc.constantFrom(...zulu.words, "'", "\u0303", "𝒜"), fc.string({ unit: "binary", maxLength: 2 })))
  .map((parts) =>
    parts
      .join("")
      .replace(/\p{White_Space}/gu, "")
      .normalize(),
  );

describe.each(UNLABELLED_METHODS)("%s", async (method) => {
  const model = await trainSegmenter(zulu, { method, vocabularySize: 400 });

  it("cuts any word into pieces that spell it, and never parts a mark from its base", () => {
    fc.assert(
      fc.property(anyWord, (word) => {
        const pieces = piecesOf(model, word);
        expect(pieces.join("")).toBe(word);
        for (const piece of pieces.slice(1)) expect(piece).toMatch(/^[^\p{M}\p{Surrogate}]/u);
        expect(pieces[0] === "").toBe(word === "");
      }),
    );
  });

  it("is the same when trained again, and when saved and loaded", async () => {
    const loaded = loadSegmenter(decodeModelFile(bytesOf(model)));
    expect(bytesOf(loaded)).toEqual(bytesOf(model));
    expect(bytesOf(await trainSegmenter(zulu, { method, vocabularySize: 400 }))).toEqual(bytesOf(model));
    fc.assert(fc.property(anyWord, (word) => void expect(loaded.cuts(word)).toEqual(model.cuts(word))));
  });
});

describe.each(["bpe", "unigram"])("the vocabulary of %s", (method) => {
  async function train(text, vocabularySize = undefined) {
    const warnings = [];
    const onWarning = (message) => warnings.push(message);
    const model = await trainSegmenter(await countWords(text), { method, vocabularySize, onWarning });
    return { model, warnings, cut: (word) => piecesOf(model, word).join("|") };
  }

  it("has the size asked for, and holds every piece of the text", async () => {
    const { model, warnings } = await train(udhrLines("zul"), 200);
    const vocabulary = new Set(model.pieces().map((entry) => entry.piece ?? entry));
    expect([vocabulary.size, warnings]).toEqual([200, []]);
    expect(zulu.words.flatMap((word) => piecesOf(model, word)).filter((piece) => !vocabulary.has(piece))).toEqual([]);
  });

  it("says what size it reached", async () => {
    const { model, warnings } = await train("sawubona mama\nsawubona baba");
    expect(warnings).toEqual([expect.stringContaining(`reached ${model.pieces().length} pieces, not 8000`)]);
  });

  it("is the alphabet when the size is below it", async () => {
    const { cut, warnings } = await train("sawubona sawubona", 3);
    expect([cut("bona"), warnings]).toEqual(["b|o|n|a", [expect.stringContaining("7 different characters")]]);
  });

  it("keeps letters, digits and punctuation apart, and case as it is", async () => {
    const { cut } = await train("ngo-2010... uR100 Mama ".repeat(20));
    expect(["ngo-2010...", "uR100", "Mama"].map(cut)).toEqual(["ngo|-|2010|...", "uR|100", "Mama"]);
  });

  it("takes an apostrophe for a letter only between letters", async () => {
    const { cut } = await train("ng'ombe ng’a ng'u 'ng' ".repeat(20));
    expect(["ng'ombe", "ng’a", "'ng'", "ng'."].map(cut)).toEqual(["ng'ombe", "ng’a", "'|ng|'", "ng|'|."]);
  });

  it("makes an unseen character a piece, with its marks", async () => {
    const { cut } = await train("mama ".repeat(20));
    expect(cut("mamaũ𝒜m\u0331mama")).toBe("mama|ũ|𝒜|m\u0331|mama");
  });

  it("learns from a very long word, and from a text with no run", async () => {
    const long = "sawubona".repeat(20_000);
    expect((await train(long)).model.cuts(long).length).toBeLessThan(20_000);
    expect((await train("'")).cut("a'b")).toBe("a|'|b");
  });

  it("stops when cancelled", async () => {
    await expect(trainSegmenter(zulu, { method, signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  });
});

it("refuses an unknown method, a size of 0 and another kind of model", async () => {
  await expect(trainSegmenter(zulu, { method: "magic" })).rejects.toThrow(/one of word, character/);
  await expect(trainSegmenter(zulu, { method: "bpe", vocabularySize: 0 })).rejects.toThrow(/from 1 to/);
  expect(() => loadSegmenter({ kind: "ngram", settings: {} })).toThrow(/"ngram", not a segmenter/);
});

it("refuses an option that the method does not use, or lacks", async () => {
  const gold = { words: [{ word: "bona", analyses: [["bon", "a"]] }], canonical: false };
  await expect(trainSegmenter(zulu, { method: "bpe", gold })).rejects.toThrow(/does not use the option "gold"/);
  await expect(trainSegmenter(zulu, { method: "slots", related: gold })).rejects.toThrow(/must be a slots model/);
  await expect(trainSegmenter(zulu, { method: "supervised" })).rejects.toThrow(/learns from labelled words/);
});

describe.each(["morfessor", "signatures", "slots"])("%s on runs of letters", (method) => {
  it("warns of a text that has none", async () => {
    const warnings: string[] = [];
    const options = { method, onWarning: (warning) => warnings.push(warning) };
    await trainSegmenter(await countWords("12 ukudla"), options);
    expect(warnings).toEqual([]);
    await trainSegmenter(await countWords("12 34 ."), options);
    expect(warnings).toEqual([expect.stringContaining("no letters")]);
  });
});
