import { expect, test } from "vitest";
import { udhrLines } from "../../scripts/udhr.js";
import { languageProfile } from "./language.ts";
import { textStats } from "./stats.ts";

test("counts words by their look-up forms", async () => {
  expect(await textStats("Mũndũ, mûndû 12\n\nna Musa.", languageProfile("kik"))).toMatchObject({
    lines: 2,
    characters: 25,
    words: 4,
    types: 3,
    hapaxes: 2,
    typeTokenRatio: 0.75,
    strayLetters: [
      { letter: "û", count: 2, example: "mûndû", variantOf: "ũ" },
      { letter: "s", count: 1, example: "Musa." },
    ],
  });
});

test("growth is what plain sets give", async () => {
  const words = udhrLines("tsn")
    .join(" ")
    .toLowerCase()
    .match(/[a-z]+/g);
  const [train, dev] = [words.slice(0, -300), words.slice(-300)];
  const { growth } = await textStats(train, languageProfile("tsn"), { dev });
  expect(growth.length).toBeGreaterThan(1);
  expect(growth.at(-1).words).toBe(train.length);
  for (const point of growth) {
    const seen = new Set(train.slice(0, point.words));
    expect(point).toMatchObject({
      types: seen.size,
      outOfVocabulary: dev.filter((word) => !seen.has(word)).length / 300,
    });
  }
});
