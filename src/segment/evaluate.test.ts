import { expect, test } from "vitest";
import { evaluateGuesses, evaluateSegmenter } from "./evaluate.ts";
import { readGold } from "./gold.ts";
import { readSeenWords } from "./seen-words.ts";

const gold = await readGold(["ukudla\tu ku dla", "umuntu\tu muntu", "ukuza\tu ku za", "ukuza\tu ku za"]);
const afterFirst = { cuts: () => [1] };

test("boundaries, morphemes and words are scored over all rows", async () => {
  expect((await evaluateSegmenter(afterFirst, gold)).all).toEqual({
    words: 4,
    boundaries: { precision: 1, recall: 4 / 7, f1: 8 / 11 },
    morphemes: { precision: 5 / 8, recall: 5 / 11, f1: 10 / 19 },
    wordAccuracy: 1 / 4,
  });
});

test("errors are listed, the commonest first", async () => {
  expect(await evaluateSegmenter(afterFirst, gold, { errors: 1 })).toMatchObject({
    wrongWords: [{ word: "ukuza", guess: ["u", "kuza"], gold: ["u", "ku", "za"], count: 2 }],
    confusions: [{ word: "ukuza", guess: ["kuza"], gold: ["ku", "za"], count: 2 }],
  });
});

test("a guess is scored against the closest alternative", async () => {
  const alternatives = await readGold("ababhuza\taba bhuz a, a ba bhuza, a b a bhuz a");
  expect((await evaluateSegmenter(afterFirst, alternatives)).wrongWords[0].gold).toEqual(["a", "ba", "bhuza"]);
  const reordered = await readGold("wo\tu a, a u");
  expect((await evaluateSegmenter({ morphs: () => ["A", "u"] }, reordered)).all.wordAccuracy).toBe(1);
});

test("boundaries are left out if either side is canonical", async () => {
  const morphs = () => ["u", "muntu"];
  expect((await evaluateSegmenter({ morphs }, gold)).all).toMatchObject({ boundaries: undefined, wordAccuracy: 1 / 4 });
  expect((await evaluateSegmenter(afterFirst, await readGold("lo\tla u"))).all.boundaries).toBeUndefined();
  expect((await evaluateSegmenter({ morphs, ...afterFirst }, gold)).all.boundaries.precision).toBe(1);
});

test("seen words are those given or else those that the model remembers", async () => {
  const sizes = ({ seen, unseen }) => [seen?.words, unseen?.words];
  const model = { ...afterFirst, hasSeen: (word) => word === "ukuza" };
  expect(sizes(await evaluateSegmenter(afterFirst, gold))).toEqual([undefined, undefined]);
  expect(sizes(await evaluateSegmenter(model, gold))).toEqual([2, 2]);
  expect(sizes(await evaluateSegmenter(model, gold, { seen: ["Umuntu"] }))).toEqual([1, 3]);
  expect(sizes(await evaluateSegmenter(model, gold, { seen: [] }))).toEqual([undefined, 4]);
});

test("seen words come from gold or from text", async () => {
  expect(await readSeenWords("ukudla\tuku dla")).toEqual(["ukudla"]);
  expect(await readSeenWords("3 uku + dla")).toEqual(["ukudla"]);
  expect(await readSeenWords("Umuntu ufuna ukudla.")).toEqual(expect.arrayContaining(["Umuntu", "ukudla"]));
  await expect(readSeenWords("ukudla\tuku-dla")).rejects.toThrow("line 1");
});

test("another tool's rows are paired with the gold's by word, in turn", async () => {
  const warnings = [];
  const guessed = await readGold(["ukuza\tu ku za", "ukuza\tuku za", "ukudla\tu ku dla"]);
  const { wrongWords } = evaluateGuesses(guessed, gold, { onWarning: (message) => warnings.push(message) });
  expect(wrongWords.map(({ guess }) => guess)).toEqual([["umuntu"], ["uku", "za"]]);
  expect(warnings).toEqual([expect.stringMatching(/1 of 4.*"umuntu"/)]);
  const others = await readGold("noma\tnoma");
  expect(() => evaluateGuesses(others, gold)).toThrow("none of the gold's words");
});

test("an evaluation can be cancelled", async () => {
  await expect(evaluateSegmenter(afterFirst, gold, { signal: AbortSignal.abort("stop") })).rejects.toBe("stop");
});

test("surface against canonical draws a warning, either way round", async () => {
  const canonical = await readGold(["lesicelo\tla i si celo"]);
  const warnings: string[] = [];
  const job = { onWarning: (warning: string) => void warnings.push(warning.split(",")[0]) };
  for (const model of [afterFirst, { morphs: () => ["u"] }]) {
    for (const labels of [gold, canonical]) await evaluateSegmenter(model, labels, job);
  }
  evaluateGuesses(await readGold(["lesicelo\tle si celo"]), canonical, job);
  expect(warnings).toEqual([
    "the model is surface but the gold is canonical",
    "the model is canonical but the gold is surface",
    "the guesses are surface but the gold is canonical",
  ]);
});
