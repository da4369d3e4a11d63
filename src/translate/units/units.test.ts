import fc from "fast-check";
import { expect, test } from "vitest";
import { Vocabulary } from "../../core/vocabulary.ts";
import { characterSegmenter, wordSegmenter } from "../../segment/plain.ts";
import { SyllableSegmenter } from "../../segment/syllable/model.ts";
import { normalWords } from "../../text/corpus.ts";
import { languageProfile } from "../../text/language.ts";
import { atomsOf } from "./atoms.ts";
import { isSpaced, JOIN, withoutJoins } from "./joins.ts";
import { SourceCutter } from "./source.ts";
import { TargetCutter } from "./target.ts";

const [zulu, english] = ["zul", "eng"].map(languageProfile);
const paths = [wordSegmenter, new SyllableSegmenter(zulu)];
const source = new SourceCutter(zulu, paths, new Vocabulary(["lockdown", "zuma"]));
const lettersOf = (word) => source.tokensOf(word).flatMap(({ atoms }) => atoms.map(({ letters }) => letters));
const lines = fc.string({ unit: fc.constantFrom(..."uiaMnk  '’\"-.,(1ĩ😀\u00ad"), maxLength: 30 });

test("signs and clitics are units of their own, marked where they cling", () => {
  const units = normalWords("\"It's the Director-General,\" O'Brien said.").flatMap((word) =>
    new TargetCutter(english).unitsOf(word),
  );
  expect(units.join(" ").replaceAll(JOIN, "+")).toBe(`"+ It +'s the Director +-+ General +, +" O'Brien said +.`);
});

test.each([
  ["words", new TargetCutter(english)],
  ["syllables", new TargetCutter(zulu, paths[1])],
  ["characters", new TargetCutter(zulu, characterSegmenter)],
])("any line can be put back together from its %s", (_, cutter) => {
  fc.assert(
    fc.property(lines, (line) => {
      const units = normalWords(line).flatMap((word) => cutter.unitsOf(word));
      const text = units.map((unit, at) => (at > 0 && isSpaced(units[at - 1], unit) ? " " : "") + withoutJoins(unit));
      expect(text.join("")).toBe(normalWords(line).join(" "));
    }),
    { numRuns: 500 },
  );
});

test("a prefix is the same with or without a hyphen", () => {
  expect(lettersOf("uZuma")).toEqual(["u", "zu", "ma"]);
  expect(lettersOf("U-Zuma")).toEqual(["u", "zu", "ma"]);
  expect(lettersOf("ngo2010")).toEqual(["ngo", "2010"]);
  expect(lettersOf("uMama")).toEqual(lettersOf("umama"));
});

test("what may be copied begins behind the prefix", () => {
  const tailsOf = (word) => source.tokensOf(word)[0].tails.map(({ text, after }) => `${after} ${text}`);
  expect(tailsOf("eThekwini")).toEqual(["space eThekwini", "capital Thekwini"]);
  expect(tailsOf("ye-ANC")).toEqual(["space ye-ANC", "hyphen ANC"]);
  expect(tailsOf("yelockdown")).toEqual(["space yelockdown", "prefix lockdown"]);
});

test("quotation marks are told apart by their side, not by how they are typed", () => {
  expect(lettersOf('"yebo"')).toEqual(["“", "ye", "bo", "”"]);
  expect(lettersOf("”yebo“")).toEqual(lettersOf('"yebo"'));
});

test("atoms lie in order in the word as written, decomposed or not", () => {
  const [{ atoms }] = source.tokensOf("mũ\u00adndũ".normalize("NFD"));
  expect(atoms.map(({ letters, start }) => [letters, start])).toEqual([
    ["mũ", 0],
    ["ndũ", 4],
  ]);
  fc.assert(
    fc.property(lines, (line) => {
      const tokens = normalWords(line).flatMap((word) => source.tokensOf(word));
      const spelt = tokens.map(({ atoms }) => ` ${atoms.map(({ letters }) => letters).join("")}`).join("");
      expect(new TextDecoder().decode(atomsOf(tokens).bytes)).toBe(`${spelt} `);
      for (const { atoms, text, tails } of tokens) {
        expect(tails[0].atom).toBe(0);
        expect(atoms.every(({ start }, at) => start < text.length && start >= (atoms[at - 1]?.start ?? 0))).toBe(true);
      }
    }),
    { numRuns: 500 },
  );
});
