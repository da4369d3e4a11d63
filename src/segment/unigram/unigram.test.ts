import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { udhrLines } from "../../../scripts/udhr.js";
import { sum } from "../../core/arrays.ts";
import { seededRandom } from "../../core/random.ts";
import { countWords } from "../../text/corpus.ts";
import { piecesAt, piecesOf } from "../segmenter.ts";
import { trainUnigram } from "./trainer.ts";

const counted = await countWords(udhrLines("zul"));
const model = await trainUnigram(counted, { vocabularySize: 300 });
const scores = new Map(model.pieces().map(({ piece, logProbability }) => [piece, logProbability]));
const words = fc.constantFrom(...counted.words.filter((word) => /^[a-z]{1,12}$/.test(word)));

/** The log probability of every way to spell a word. */
const allScores = (word) =>
  word === ""
    ? [0]
    : [...scores]
        .filter(([piece]) => word.startsWith(piece))
        .flatMap(([piece, score]) => allScores(word.slice(piece.length)).map((rest) => score + rest));

describe("the unigram model", () => {
  it("has probabilities that sum to 1", () => {
    expect(sum([...scores.values()].map(Math.exp))).toBeCloseTo(1, 5);
  });

  it("ranks segmentations as a search through all of them does", () => {
    fc.assert(
      fc.property(words, (word) => {
        const expected = allScores(word).sort((a, b) => b - a);
        const found = model.nBest(word, 5);
        expect(found).toHaveLength(Math.min(5, expected.length));
        expect(found[0].cuts).toEqual(model.cuts(word));
        for (const [rank, { cuts, logProbability }] of found.entries()) {
          expect(logProbability).toBeCloseTo(expected[rank], 9);
          expect(sum(piecesAt(word, cuts).map((piece) => scores.get(piece)))).toBeCloseTo(logProbability, 9);
        }
      }),
    );
  });

  it("samples the best segmentation as often as its probability says", () => {
    const word = "amalungelo";
    const odds = allScores(word).map((score) => Math.exp(0.2 * score));
    const random = seededRandom();
    const drawn = Array.from({ length: 5000 }, () => String(model.sample(word, 0.2, random)));
    const share = drawn.filter((cuts) => cuts === String(model.cuts(word))).length / drawn.length;
    expect(Math.abs(share - Math.max(...odds) / sum(odds))).toBeLessThan(0.02);
  });

  it("finds the parts that words are made of", async () => {
    const prefixes = ["ngi", "ba", "si", "ku"];
    const stems = ["thand", "hamb", "fund", "bon", "sebenz"];
    const text = prefixes.flatMap((prefix) => stems.flatMap((stem) => [prefix + stem, stem, prefix]));
    const characters = new Set(text.join("")).size;
    const found = await trainUnigram(await countWords(text), { vocabularySize: characters + 9 });
    expect(piecesOf(found, "ngisebenz")).toEqual(["ngi", "sebenz"]);
    expect(piecesOf(found, "kuthand")).toEqual(["ku", "thand"]);
  });
});
