import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { udhrLines } from "../../../scripts/udhr.js";
import { sum } from "../../core/arrays.ts";
import { seededRandom } from "../../core/random.ts";
import { countWords } from "../../text/corpus.ts";
import { languageProfile } from "../../text/language.ts";
import { cutsOf, readGold } from "../gold.ts";
import { piecesAt, piecesOf } from "../segmenter.ts";
import { Analyzer } from "./analyzer.ts";
import { SlotSegmenter } from "./model.ts";
import { Restaurants } from "./restaurants.ts";
import { trainSlots } from "./trainer.ts";

const language = languageProfile("zul");
const zulu = await countWords(udhrLines("zul"));
const model = await trainSlots(zulu, { language });
const noWords = { words: [], counts: new Float64Array() };
const cut = (segmenter, word) => piecesOf(segmenter, word).join("-");
const slotNames = (segmenter) => segmenter.template().map(({ name }) => name);

/** Every way to take one choice from each list, as morphs. */
const paradigm = (...slots) =>
  slots
    .reduce((words, choices) => words.flatMap((word) => choices.split(" ").map((morph) => [...word, morph])), [[]])
    .map((morphs) => morphs.filter((morph) => morph !== "0"));
const countsOf = (analyses) => countWords(analyses.map((morphs) => morphs.join("")));
const shareRight = (segmenter, analyses) =>
  analyses.filter((morphs) => cut(segmenter, morphs.join("")) === morphs.join("-")).length / analyses.length;

const roots = "bon thand fund hamb lim phek khulum dlal theng sik bhal gez vul cul shay khiph fak thol buz xox";
const verbs = paradigm("ngi si ba u", "0 ya zo", roots, "0 is el an", "a e");
const [seen, unseen] = [0, 1].map((part) => verbs.filter((_, index) => index % 7 === part));

describe("Pitman-Yor restaurants", () => {
  it("give probabilities that sum to 1, whatever the weights", () => {
    const seatings = fc.array(fc.tuple(fc.nat(4), fc.double({ min: 0, max: 5, noNaN: true })));
    fc.assert(
      fc.property(seatings, (customers) => {
        const restaurants = new Restaurants(2, 5, { discount: 0.7, strength: 3 });
        for (const [dish, weight] of customers) restaurants.seat(1, dish, weight);
        expect(sum([0, 1, 2, 3, 4].map((dish) => restaurants.probability(1, dish, 0.2)))).toBeCloseTo(1, 9);
      }),
    );
  });
});

describe("the slots model", () => {
  it("finds the morphs of unseen words, and each slot's own", async () => {
    const trained = await trainSlots(await countsOf(seen), { language });
    expect(shareRight(trained, unseen)).toBeGreaterThan(0.9);
    const morphsOf = (slot, count) =>
      trained
        .template(count)
        .find(({ name }) => name === slot)
        .morphs.map(({ morph }) => morph)
        .sort();
    expect(morphsOf("extension", 3)).toEqual(["an", "el", "is"]);
    expect(morphsOf("final vowel", 9)).toEqual(["a", "e"]);
  });

  it("is not misled about the final vowels by one with a mark attached", async () => {
    const trained = await trainSlots(await countsOf([...seen, ["the\u00adnga"]]), { language });
    expect(cut(trained, "bazofundisa")).toBe("ba-zo-fund-is-a");
    expect(cut(trained, "bazofundise")).toBe("ba-zo-fund-is-e");
  });

  it("chooses its template from the words when the profile does not say", async () => {
    expect(slotNames(await trainSlots(zulu))).toContain("verb prefix");
    const nouns = paradigm("grad most zid klub park vrt korak oblak potok", "0 a u om ov ih");
    const suffixing = await trainSlots(await countsOf(nouns));
    expect(slotNames(suffixing)).toContain("ending");
    expect(cut(suffixing, "gradom")).toBe("grad-om");
  });

  it("follows labelled words, with or without others", async () => {
    const gold = await readGold(["abafundile\taba fund ile", "ababonile\taba bon ile", "ezithandile\tezi thand ile"]);
    for (const words of [noWords, zulu]) {
      expect(cut(await trainSlots(words, { language, gold }), "ezibonile")).toBe("ezi-bon-ile");
    }
  });

  it("refuses canonical gold", async () => {
    const gold = await readGold(["lesicelo\tla i si celo"]);
    await expect(trainSlots(zulu, { gold })).rejects.toThrow(/canonical/);
  });

  it("learns more from a few words with a related model", async () => {
    const few = await countsOf(seen.slice(0, 5));
    const related = await trainSlots(await countsOf(seen), { language });
    const alone = shareRight(await trainSlots(few, { language }), unseen);
    expect(shareRight(await trainSlots(few, { related }), unseen)).toBeGreaterThan(alone + 0.3);
  });

  it("cuts where most of the analyses that it draws have a boundary", () => {
    const { grammar } = model;
    const [analyzer, random] = [new Analyzer(grammar), seededRandom()];
    for (const word of zulu.words.filter((word) => /^[a-z]+$/.test(word)).slice(0, 40)) {
      const shares = new Float64Array(word.length);
      for (let draw = 0; draw < 400; draw++) {
        const { fillers, stem } = analyzer.sample(word, random);
        const morphs = fillers.map((filler) => grammar.fillers[filler].text || stem);
        expect(morphs.join("")).toBe(word);
        for (const at of cutsOf(morphs)) shares[at] += 1 / 400;
      }
      const cuts = model.cuts(word);
      for (const [at, share] of shares.entries()) expect(cuts.includes(at) ? share : 1 - share).toBeGreaterThan(0.4);
    }
  });

  it("gives the same model for the same seed, and again when loaded", async () => {
    expect((await trainSlots(zulu, { language })).store()).toEqual(model.store());
    expect((await trainSlots(zulu, { language, seed: 2 })).store()).not.toEqual(model.store());
    const loaded = SlotSegmenter.load(model.store());
    expect(loaded.store()).toEqual(model.store());
    expect(zulu.words.map((word) => loaded.cuts(word))).toEqual(zulu.words.map((word) => model.cuts(word)));
  });

  it("cuts any word into pieces that spell it, whatever it learned from", async () => {
    const texts = [["2024"], ["漢字 かな"], ["ba"], ["ng'ombe n'anga ẹ̀kọ́"]];
    const odd = await Promise.all(texts.map(async (text) => trainSlots(await countWords(text), { language })));
    const words = fc.oneof(fc.string({ unit: "binary" }), fc.stringMatching(/^[abkmnuwẹ'A]{1,150}$/u));
    fc.assert(
      fc.property(fc.constantFrom(model, ...odd), words, (segmenter, word) => {
        fc.pre(word !== "");
        const pieces = piecesAt(word, segmenter.cuts(word));
        expect(pieces.join("")).toBe(word);
        expect(pieces.every((piece) => piece !== "" && piece.isWellFormed())).toBe(true);
      }),
    );
  });

  it("stops when cancelled", async () => {
    await expect(trainSlots(zulu, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  });
});

it("cuts what stands before a number or a hyphen into prefixes, with no stem or final vowel", () => {
  const words = ["ngo-2010", "ngo2012", "kuka-2010", "abangu-20"];
  expect(words.map((word) => piecesOf(model, word).join(" "))).toEqual([
    "ngo - 2010",
    "ngo 2012",
    "ku ka - 2010",
    "a ba ngu - 20",
  ]);
});
