import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { udhrLines } from "../../scripts/udhr.js";
import { countWords } from "../text/corpus.ts";
import { joinText, segmentText } from "./apply.ts";
import { cutsInText } from "./as-written.ts";
import { trainSegmenter } from "./methods.ts";
import { characterSegmenter, wordSegmenter } from "./plain.ts";
import { Separator } from "./separator.ts";

const bpe = await trainSegmenter(await countWords(udhrLines("ven")), { method: "bpe", vocabularySize: 400 });

async function collect(chunks) {
  const parts = [];
  for await (const chunk of chunks) parts.push(chunk);
  return Buffer.concat(parts).toString();
}
const segmented = (model, text, options = {}) => collect(segmentText(model, text, options));

const stringOf = (units, constraints) => fc.string({ unit: fc.constantFrom(...units), size: "max", ...constraints });
const separators = fc.oneof(fc.constant("@@ "), stringOf("@@a |$▁", { minLength: 1, maxLength: 4 }));
const texts = stringOf([..."@@@aab  |$▁…ḓ𝒜\t\n\r\u00a0\u032d", "@@ ", "muthu", "\r\n"], { maxLength: 40 });

describe("segmentText", () => {
  it("is undone by joinText, for any text and separator", async () => {
    const models = fc.constantFrom(characterSegmenter, wordSegmenter, bpe);
    await fc.assert(
      fc.asyncProperty(models, texts, separators, async (model, text, separator) => {
        const marked = await segmented(model, text, { separator });
        expect(await collect(joinText(marked, { separator }))).toBe(text);
        expect(marked).toBe(new Separator(separator).insert(text, cutsInText(model, text)));
      }),
      { numRuns: 2000 },
    );
  });

  it("doubles a separator in the text, and drops only cuts that would be misread", async () => {
    expect(await segmented(characterSegmenter, "ab@@ c@d")).toBe("a@@ b@@ @@ c@@ @@@ d");
    expect(await segmented(characterSegmenter, "ab|cd", { separator: "|" })).toBe("a|b|||c|d");
    expect(await segmented(characterSegmenter, "a@bc", { separator: "@@" })).toBe("a@@@b@@c");
  });

  it("cuts a decomposed text where it cuts the composed one", async () => {
    const text = `${udhrLines("ven").join("\n")} 한글 mũndũ`.normalize();
    const expected = await segmented(bpe, text);
    expect(await segmented(bpe, text.normalize("NFD"))).toBe(expected.normalize("NFD"));
  });

  it("gives the same across blocks and with a dropout of 0", async () => {
    const page = `${udhrLines("ven").join("\r\n")}\r\n`;
    const expected = await segmented(bpe, page, { dropout: 0 });
    expect(await segmented(bpe, page.repeat(60))).toBe(expected.repeat(60));
  });

  it("starts afresh when its cache is full", async () => {
    const lines = Array.from({ length: 1_500_000 }, (_, index) => `${index}\n`).join("");
    let calls = 0;
    const counting = {
      cuts(word) {
        if (word === "again") calls++;
        return [];
      },
    };
    const text = `again again\n${lines}again\n`;
    expect((await segmented(counting, text)) === text).toBe(true);
    expect(calls).toBe(2);
  });

  it.each(["", "\n", "a\rb"])("refuses the separator %j", async (separator) => {
    await expect(segmented(bpe, "mama", { separator })).rejects.toThrow(/the separator must be/);
  });
});
