import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { normalWords, readCorpus } from "../text/corpus.ts";
import { MARK_STYLES, unitName, unitText } from "./marks.ts";
import { Tokenization, tokenizeCorpus } from "./tokenization.ts";

const AWKWARD = [..."aAuU  .?,\"'-+&#;<>￭ßẞİıǅſŉⒶ𐐀😀\u0301\u0345\u2003\u00a0", "<s>", "<w>", "<unk>", "&#43;"];
const anyString = fc.string({ unit: fc.oneof(fc.constantFrom(...AWKWARD), fc.constantFrom(..." a.￭")), maxLength: 12 });
const anyLine = fc.oneof(anyString, fc.string({ unit: "binary" })).map((line) => `a. ${line.replace(/\p{Cc}/gu, " ")}`);

async function tokensOf(line, style) {
  const { words, ids } = tokenizeCorpus(await readCorpus([line]), style);
  return Array.from(ids.subarray(0, -1), (id) => words[id]);
}

describe("Tokenization", () => {
  it("sets punctuation apart and folds the case that opens a sentence", async () => {
    const tokens = await tokensOf('"UJesu wathi: Yebo." Ngi-ya - bonga', { splitPunctuation: true, foldCase: true });
    expect(tokens).toEqual(['"￭', "uJesu", "wathi", "￭:", "Yebo", '￭."', "ngi-ya", "-", "bonga"]);
  });

  it("rebuilds any line from its tokens", () =>
    fc.assert(
      fc.asyncProperty(
        anyLine,
        fc.record({ splitPunctuation: fc.boolean(), foldCase: fc.boolean() }),
        async (line, style) => {
          expect(new Tokenization(style).textOf(await tokensOf(line, style))).toBe(normalWords(line).join(" "));
        },
      ),
      { numRuns: 1000 },
    ));
});

describe("unitName", () => {
  it("gives no piece a reserved name, and can be read back", () => {
    const anyPiece = anyString.map((text) => normalWords(text).join("")).filter(Boolean);
    fc.assert(
      fc.property(
        anyPiece,
        fc.boolean(),
        fc.boolean(),
        fc.constantFrom(...MARK_STYLES),
        (piece, isFirst, isLast, marks) => {
          const name = unitName(piece, isFirst, isLast, marks);
          expect(["<s>", "</s>", "<unk>", "<w>"]).not.toContain(name);
          const before = marks === "left" && isFirst ? " " : "";
          const after = (marks === "right" || marks === "both") && isLast ? " " : "";
          expect(unitText(name, marks)).toBe(before + piece + after);
        },
      ),
      { numRuns: 1000 },
    );
  });
});
