import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { udhrLines } from "../../../scripts/udhr.js";
import { concatenate, sum } from "../../core/arrays.ts";
import { decodeModelFile, encodeModelFile } from "../../core/model-file.ts";
import { countWords } from "../../text/corpus.ts";
import { letterRunCounts } from "../letter-runs.ts";
import { piecesOf } from "../segmenter.ts";
import { Constructions } from "./constructions.ts";
import { MorfessorSegmenter } from "./model.ts";
import { Search } from "./search.ts";
import { Substrings } from "./substrings.ts";
import { trainMorfessor } from "./trainer.ts";
import { readWordCounts } from "./word-counts.ts";

const zulu = await countWords(udhrLines("zul"));
const noWords = { words: [], counts: new Float64Array(0) };
const bytesOf = (model) => concatenate(Uint8Array, encodeModelFile(model.store()));
const cut = (model, word) => piecesOf(model, word).join("|");
const goldOf = (...rows) => ({
  words: rows.map((row) => {
    const analyses = row.split(", ").map((analysis) => analysis.split(" "));
    return { word: analyses[0].join(""), analyses };
  }),
  canonical: false,
});

const verbs = ["ngi", "si", "ba", "ni", "u"].flatMap((subject) =>
  ["ya", "zo", "sa"].flatMap((tense) =>
    ["thanda", "hamba", "funda", "khuluma", "pheka", "dlala"].map((stem) => `${subject} ${tense} ${stem}`),
  ),
);
const verbWords = await countWords([...verbs.map((verb) => verb.replaceAll(" ", "")), "hamba funda"]);

/** The description length, straight from a lexicon. */
function plainCost(morphs, words, alphabetSize, weight) {
  const logFactorial = (n) => (n < 2 ? 0 : Math.log(n) + logFactorial(n - 1));
  const sharing = (n, k) => (k < 2 || n < k ? 0 : logFactorial(n - 1) - logFactorial(k - 1) - logFactorial(n - k));
  const coding = (counts) => -sum(counts.filter(Boolean).map((count) => count * Math.log(count / sum(counts))));
  const counts = morphs.map(({ count }) => count);
  const letters = morphs.flatMap(({ morph }) => [...morph]);
  const letterCounts = [...new Set(letters)].map((letter) => letters.filter((other) => other === letter).length);
  return (
    weight * coding([...counts, words]) +
    sharing(sum(counts), morphs.length) +
    coding([...letterCounts, morphs.length]) +
    sharing(letters.length + morphs.length, alphabetSize + 1) -
    logFactorial(morphs.length)
  );
}

const anyList = fc.uniqueArray(fc.stringMatching(/^[abc]{1,9}$/), { minLength: 1, maxLength: 25 });
const anyWeight = fc.constantFrom(0.1, 0.5, 1, 3);

describe("the cost", () => {
  it("is that of the lexicon, whose morphs account for every letter", async () => {
    await fc.assert(
      fc.asyncProperty(anyList, anyWeight, async (words, corpusWeight) => {
        const counts = Float64Array.from(words, (_, index) => 1 + (index % 4) ** 2);
        const model = await trainMorfessor({ words, counts }, { corpusWeight, dampening: "none" });
        const morphs = model.morphs();
        const expected = plainCost(morphs, sum(counts), new Set(words.join("")).size, corpusWeight);
        expect(model.settings.cost).toBeCloseTo(expected, 3);
        expect(sum(morphs.map(({ morph, count }) => morph.length * count))).toBe(
          sum(words.map((word, index) => word.length * counts[index])),
        );
      }),
    );
  });

  it("is, after a word is split anew, no more than with any one cut", () => {
    fc.assert(
      fc.property(anyList, anyWeight, (words, corpusWeight) => {
        const substrings = new Substrings(words);
        const constructions = new Constructions(substrings);
        Object.assign(constructions.tally, { corpusWeight, words: words.length });
        for (const word of words.keys()) {
          constructions.add(constructions.at(substrings.starts[word], substrings.starts[word + 1]), 1);
        }
        new Search(substrings, constructions).resplitEach(Int32Array.of(1));
        const [first, ...others] = words;
        for (let at = 0; at < first.length; at++) {
          const used = [...others, first.slice(0, at), first.slice(at)].filter(Boolean);
          const morphs = [...new Set(used)].map((morph) => ({ morph, count: used.filter((m) => m === morph).length }));
          const cost = plainCost(morphs, words.length, substrings.alphabet.size, corpusWeight);
          expect(constructions.tally.cost).toBeLessThan(cost + 1e-3);
        }
      }),
    );
  });
});

it("cuts where the chance of a boundary over all segmentations passes the threshold", async () => {
  const model = await trainMorfessor(zulu);
  const counts = new Map(model.morphs().map(({ morph, count }) => [morph, count]));
  const total = sum([...counts.values()], 1);
  const weightOf = (morph) => Math.sqrt((counts.get(morph) ?? 0) / total + 0.05 * 0.075 ** morph.length);
  const allWays = (text) =>
    text === "" ? 1 : sum([...text].map((_, at) => weightOf(text.slice(0, at + 1)) * allWays(text.slice(at + 1))));
  fc.assert(
    fc.property(fc.constantFrom(...letterRunCounts(zulu).words), fc.stringMatching(/^[a-zũ]{0,2}$/), (run, ending) => {
      const word = run.slice(0, 7) + ending;
      const chanceAt = (at) => (allWays(word.slice(0, at)) * allWays(word.slice(at))) / allWays(word);
      expect(model.cuts(word)).toEqual([...Array(word.length).keys()].filter((at) => at > 0 && chanceAt(at) > 0.25));
    }),
  );
});

describe("without labels", async () => {
  const model = await trainMorfessor(zulu);

  it("finds the stems of a paradigm, in any case and beside punctuation", async () => {
    const found = await trainMorfessor(verbWords, { corpusWeight: 1 });
    expect(cut(found, "«Ngizokhuluma»")).toMatch(/^«\|Ngi\|?zo\|khuluma\|»$/);
  });

  it("cuts more at a lower corpus weight", async () => {
    const cutsAt = async (corpusWeight) => {
      const trained = await trainMorfessor(zulu, { corpusWeight });
      return zulu.words.flatMap((word) => trained.cuts(word)).length;
    };
    expect(await cutsAt(0.3)).toBeGreaterThan(await cutsAt(1));
  });

  it.each([
    ["types", 1],
    ["log", 3],
    ["none", 7],
  ])("dampens by %s", async (dampening, count) => {
    const trained = await trainMorfessor(await countWords("A a a a a a a."), { dampening });
    expect(trained.morphs()).toEqual([{ morph: "a", count }]);
  });

  it("is the same when trained again, and when saved and loaded", async () => {
    const loaded = MorfessorSegmenter.load(decodeModelFile(bytesOf(model)));
    expect(bytesOf(await trainMorfessor(zulu))).toEqual(bytesOf(loaded));
    expect(zulu.words.map((word) => loaded.cuts(word))).toEqual(zulu.words.map((word) => model.cuts(word)));
  });

  it("learns from a very long word, and from a text with no letter", async () => {
    const long = "sawubona".repeat(20_000);
    expect(piecesOf(await trainMorfessor(await countWords(long)), long).join("")).toBe(long);
    expect(cut(await trainMorfessor(await countWords("12")), "ũa12")).toBe("ũa|12");
  });

  it("stops when cancelled, and refuses wrong options", async () => {
    await expect(trainMorfessor(zulu, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
    await expect(trainMorfessor(zulu, { corpusWeight: 0 })).rejects.toThrow(/above 0/);
    await expect(trainMorfessor(zulu, { annotationWeight: 2 })).rejects.toThrow(/give gold/);
    await expect(trainMorfessor(zulu, { dampening: "ones" })).rejects.toThrow(/types, log, none/);
  });
});

describe("with labels", () => {
  it("learns from labels alone, by runs of letters and the likeliest analysis", async () => {
    const model = await trainMorfessor(noWords, {
      gold: goldOf("ngi ya hamb a", "sifunda, si fund a", "u- si hamb e"),
    });
    expect(cut(model, "siyafunde")).toBe("si|ya|fund|e");
    expect(model.morphs().map(({ morph }) => morph)).toContain("u");
  });

  it("follows the labels on other words, and keeps a weight that is given", async () => {
    const gold = goldOf(...verbs.slice(0, 60).map((verb) => verb.replace(/a$/, " a")));
    const words = await countWords([...verbWords.words, ...letterRunCounts(zulu).words]);
    const model = await trainMorfessor(words, { gold });
    expect(cut(model, "usakhuluma")).toBe("u|sa|khulum|a");
    expect((await trainMorfessor(words, { gold, annotationWeight: 5 })).settings.annotationWeight).toBe(5);
    expect((await trainMorfessor(words, { gold, corpusWeight: 0.7 })).settings.corpusWeight).toBe(0.7);
  });

  it("keeps an apostrophe at the edge of a morph", async () => {
    const model = await trainMorfessor(noWords, { gold: goldOf("u fun' uku za") });
    expect(model.morphs().map(({ morph }) => morph)).toEqual(["u", "fun'", "uku", "za"]);
    expect(cut(model, "Ufun’ukuza")).toBe("U|fun’|uku|za");
  });

  it("refuses canonical gold", async () => {
    const gold = { words: [{ word: "lesi", analyses: [["la", "i", "si"]] }], canonical: true };
    await expect(trainMorfessor(zulu, { gold })).rejects.toThrow(/"la i si" does not spell "lesi"/);
  });
});

describe("a word-count list", () => {
  it("has counts, bare words and comments", async () => {
    const list = await readWordCounts("\ufeff# a comment\r\n3 abantu\r\n\r\nmu\u0303ndu\n 2\tabantu \n0 lutho\n2010");
    expect(list).toEqual({ words: ["abantu", "mũndu", "2010"], counts: Float64Array.of(5, 1, 1) });
  });

  it.each([
    ["abantu 3", /comes after/],
    ["3 aba ntu", /3 fields/],
    ["1,200 abantu", /not a count/],
    ["3,abantu", /no space/],
  ])("may not have the row %s", async (row, cause) => {
    await expect(readWordCounts(["1 a", row])).rejects.toThrow(cause);
    await expect(readWordCounts(["1 a", row])).rejects.toThrow(/^line 2/);
  });
});
