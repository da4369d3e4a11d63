import fc from "fast-check";
import { expect, test } from "vitest";
import { udhrLines } from "../../../scripts/udhr.js";
import { areNear, EditModel, TYPING } from "../../channel/edit-model.ts";
import { partOf } from "../../core/model.ts";
import { countWords } from "../../text/corpus.ts";
import { languageProfile } from "../../text/language.ts";
import { NgramModel } from "../ngram/model.ts";
import { WordModel } from "./model.ts";
import { Neighbours } from "./neighbours.ts";
import { trainWordModel } from "./trainer.ts";

const train = async (text, code = "zul", options = {}) =>
  trainWordModel(await countWords(text), { language: languageProfile(code), ...options });
const zulu = await train(udhrLines("zul").map((line) => line.toLowerCase()));
const { lexicon } = zulu;
const known = lexicon.completions("", 5000);
const WIDE = { limit: 500, beam: 500 };

/** Every string one edit away, with the bits of the cheapest such edit. */
function plainNeighbours(typed) {
  const found = new Map();
  const add = (meant, bits) =>
    meant !== typed && meant !== "" && found.set(meant, Math.min(bits, found.get(meant) ?? Infinity));
  for (let at = 0; at <= typed.length; at++) {
    const [before, letter, after] = [typed.slice(0, at), typed[at], typed.slice(at + 1)];
    for (const other of lexicon.letters.text) {
      add(before + other + typed.slice(at), TYPING.drop);
      if (letter) add(before + other + after, areNear(letter, other) ? TYPING.replaceNear : TYPING.replace);
    }
    if (letter)
      add(before + after, areNear(letter, typed[at - 1]) || areNear(letter, after[0]) ? TYPING.addNear : TYPING.add);
    if (after) add(before + after[0] + letter + after.slice(1), TYPING.swap);
  }
  return found;
}

const mistyped = fc
  .tuple(fc.constantFrom(...known.filter((word) => word.length > 2)), fc.nat())
  .map(([word, choice]) => {
    const typos = [...plainNeighbours(word).keys()];
    return typos[choice % typos.length];
  });

function expectSame(found, expected) {
  expect([...found.keys()].sort()).toEqual(expected.map(([word]) => word).sort());
  for (const [word, bits] of expected) expect(found.get(word)).toBeCloseTo(bits, 1);
}

test("a search with no limit finds what listing every edit does, among known words and among all", () => {
  const neighbours = new Neighbours(zulu, new EditModel(TYPING));
  fc.assert(
    fc.property(mistyped, (typed) => {
      const all = [...plainNeighbours(typed)];
      expectSame(
        neighbours.of(typed, { ...WIDE, mostEdits: 1, knownOnly: true }),
        all.filter(([word]) => lexicon.cost(word) < Infinity),
      );
      expectSame(neighbours.of(typed, { ...WIDE, mostEdits: 1 }), all);
    }),
    { numRuns: 20 },
  );
});

test("a limit drops just the known words that pass it", () => {
  const neighbours = new Neighbours(zulu, new EditModel(TYPING));
  fc.assert(
    fc.property(mistyped, fc.integer({ min: 14, max: 28 }), (typed, whole) => {
      const limit = whole + 0.04;
      const within = [...plainNeighbours(typed)].filter(([word, bits]) => lexicon.cost(word) + bits <= limit);
      expectSame(neighbours.of(typed, { limit, beam: 500, mostEdits: 1, knownOnly: true }), within);
    }),
  );
});

test("finds words two edits away, the starts of words, and any number of dropped marks", async () => {
  const limits = { limit: 60, beam: 10, knownOnly: true };
  const typing = (words, code) => new Neighbours(words, EditModel.typing(languageProfile(code), ""));
  expect(
    typing(zulu, "zul")
      .of("amlungleo", { ...limits, mostEdits: 2 })
      .get("amalungelo"),
  ).toBe(TYPING.drop + TYPING.swap);
  expect(
    typing(zulu, "zul")
      .of("amlun", { ...limits, mostEdits: 1, isPrefix: true })
      .has("amalun"),
  ).toBe(true);
  const gikuyu = await train("bũrũrĩ mũndũ", "kik");
  expect([
    ...typing(gikuyu, "kik")
      .of("bururi", { ...limits, mostEdits: 1 })
      .keys(),
  ]).toEqual(["bũrũrĩ"]);
});

test("the unpacked letter model costs any string as its n-gram model does", () => {
  const ngrams = NgramModel.load(partOf(zulu.store(), "spelling"));
  const word = fc.oneof(mistyped, fc.string({ unit: fc.constantFrom(..."aeimnuk?") }));
  fc.assert(
    fc.property(word, (form) => {
      const symbols = new Uint8Array(form.length + 1);
      lexicon.letters.spell(form, symbols);
      const expected = ngrams.costs(Int32Array.from(symbols)).reduce((a, b) => a + b);
      expect(Math.abs(zulu.spelling.cost(symbols, symbols.length) - expected)).toBeLessThan(0.02 * symbols.length);
    }),
  );
});

test("the lexicon gives counts, capitals and completions, and outlives storing", async () => {
  const words = WordModel.load(
    (await train("eThekwini eThekwini ethekwini ethu ethu ethu ethu ethusa, ngo-2010")).store(),
  );
  expect(words.lexicon.completions("e", 9)).toEqual(["ethu", "ethekwini", "ethusa"]);
  expect(["ethekwini", "-thekwini", "etheku"].map((form) => words.lexicon.written(form))).toEqual([
    "eThekwini",
    "-Thekwini",
    "etheku",
  ]);
  expect(words.lexicon.cost("ethusa") - words.lexicon.cost("ethu")).toBeCloseTo(Math.log2(3.4 / 0.4), 0);
  expect([words.lexicon.cost("ngo-") < Infinity, words.lexicon.cost("eth"), words.cost("eth") < Infinity]).toEqual([
    true,
    Infinity,
    true,
  ]);
});

test("a rare misspelling of a common word is set aside", async () => {
  const words = await train([...udhrLines("zul"), "ilungelo ".repeat(200), "ilungqelo"]);
  expect([words.lexicon.isSlip("ilungqelo"), words.lexicon.cost("ilungqelo")]).toEqual([true, Infinity]);
  expect(known.filter((word) => words.lexicon.isSlip(word)).length).toBeLessThan(known.length / 50);
});

test("a text with no words gives a model all the same", async () => {
  const words = await train("1 2 3 !");
  expect([words.lexicon.completions("", 3), words.cost("yebo") < Infinity]).toEqual([[], true]);
});
