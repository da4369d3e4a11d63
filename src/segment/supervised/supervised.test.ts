import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { rankSegmentations, segmentText } from "../apply.ts";
import { evaluateSegmenter } from "../evaluate.ts";
import { piecesOf } from "../segmenter.ts";
import { chunkAll } from "./align.ts";
import { Judge } from "./judge.ts";
import { CanonicalSegmenter, SupervisedSegmenter } from "./model.ts";
import { trainSupervised } from "./trainer.ts";

/** A made-up language in which a and i merge into e, as in Zulu. Each seed has its own stems. */
function labelled(seed, count, canonical) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const stems = Array.from(
    { length: 60 },
    () => pick([..."bdfghpt"]) + pick([..."aou"]) + pick(["mb", "nd", "th", "q"]),
  );
  const words = Array.from({ length: count }, () => {
    const stem = pick(stems);
    const verb = [pick(["ngi", "si", "ba"]), pick(["ya", "zo", ""]), stem, pick(["is", "el", ""]), "a"].filter(Boolean);
    const link = pick(["l", "y", "ng"]);
    const noun = { surface: [`${link}e`, "si", `${stem}o`], underlying: [`${link}a`, "i", "si", `${stem}o`] };
    const { surface, underlying } = random() < 0.6 ? { surface: verb, underlying: verb } : noun;
    return { word: surface.join(""), analyses: [canonical ? underlying : surface] };
  });
  return { words, canonical };
}

const accuracy = async (model, gold) => (await evaluateSegmenter(model, gold)).all.wordAccuracy;
const gather = async (items) => {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
};
const surface = await trainSupervised(labelled(1, 400, false));
const canonical = await trainSupervised(labelled(1, 400, true));

test("finds surface and underlying morphs in words with new stems", async () => {
  expect(await accuracy(surface, labelled(2, 200, false))).toBeGreaterThan(0.97);
  expect(await accuracy(canonical, labelled(2, 200, true))).toBeGreaterThan(0.97);
  expect(canonical.morphs("Lesicelo")).toEqual(["la", "i", "si", "celo"]);
});

test("aligns underlying morphs with the letters that stand for them", () => {
  const [{ chunks }] = chunkAll([{ word: "lesicelo", morphs: ["la", "i", "si", "celo"] }]);
  expect(chunks.map(({ surface }) => surface).join("")).toBe("lesicelo");
  expect(chunks.map(({ output }) => output).join(" ")).toBe("la i si celo");
  expect(chunks.at(-1)).toEqual({ surface: "celo", output: "celo" });
});

test("keeps case, parts punctuation, and cuts before a name", () => {
  expect(piecesOf(surface, "“Ngiyahambisa,”")).toEqual(["“", "Ngi", "ya", "hamb", "is", "a", ",”"]);
  expect(piecesOf(surface, "baYambo")[0]).toBe("ba");
});

test("any word is cut in order, between characters, and its first guess is its cuts", () => {
  const unit = fc.constantFrom(..."ngiyasbN-.'İ7", "😀", "q\u0301");
  fc.assert(
    fc.property(fc.string({ unit, minLength: 1, maxLength: 90, size: "max" }), (word) => {
      const pieces = piecesOf(surface, word);
      expect(pieces.join("")).toBe(word);
      for (const piece of pieces) expect(piece).toMatch(/^[^\p{M}\p{Surrogate}]\P{Surrogate}*$/u);
      const ranked = surface.nBest(word, 5);
      expect(ranked[0].cuts).toEqual(surface.cuts(word));
      expect(new Set(ranked.map(({ cuts }) => cuts.join())).size).toBe(ranked.length);
      expect(ranked.reduce((total, { logProbability }) => total + Math.exp(logProbability), 0)).toBeLessThan(1 + 1e-9);
      expect(canonical.morphs(word)).not.toContain("");
    }),
  );
});

test("the chances of all analyses sum to one", () => {
  const chances = surface.nBest("siyakhela", 1000).map(({ logProbability }) => Math.exp(logProbability));
  expect(chances.reduce((a, b) => a + b)).toBeCloseTo(1, 9);
});

test("a labelled word gets its commonest label, however odd", async () => {
  const gold = labelled(1, 100, false);
  for (const morphs of [
    ["n", "giyaqa"],
    ["ngi", "ya", "qa"],
    ["n", "giyaqa"],
  ])
    gold.words.push({ word: "ngiyaqa", analyses: [morphs] });
  const model = await trainSupervised(gold);
  expect(piecesOf(model, "Ngiyaqa")).toEqual(["N", "giyaqa"]);
  expect([model.hasSeen("Ngiyaqa"), model.hasSeen("ngiyaqe")]).toEqual([true, false]);
});

test("a related language makes up for few labels", async () => {
  const [few, unseen] = [labelled(3, 4, false), labelled(4, 200, false)];
  const pooled = await trainSupervised(few, { related: labelled(1, 300, false) });
  expect(await accuracy(pooled, unseen)).toBeGreaterThan((await accuracy(await trainSupervised(few), unseen)) + 0.2);
  await expect(trainSupervised(few, { related: labelled(1, 9, true) })).rejects.toThrow(/surface gold for both/);
});

test("training repeats exactly, and a stored model gives the same guesses, with unlabelled text too", async () => {
  const text = labelled(5, 300, false).words.map(({ word }) => word);
  const train = () =>
    trainSupervised(labelled(1, 80, false), { words: { words: text, counts: new Float64Array(300).fill(1) } });
  const model = await train();
  const bytesOf = ({ arrays }) => Buffer.concat(Object.values(arrays).map((array) => new Uint8Array(array.buffer)));
  expect(bytesOf((await train()).store()).equals(bytesOf(model.store()))).toBe(true);
  expect(model.store().arrays.variety).toBeDefined();
  for (const word of text.slice(0, 20)) {
    expect(SupervisedSegmenter.load(model.store()).nBest(word, 3)).toEqual(model.nBest(word, 3));
  }
  expect(CanonicalSegmenter.load(canonical.store()).nBest("yesifo", 3)).toEqual(canonical.nBest("yesifo", 3));
});

test("a canonical model stored without its judge still opens", () => {
  const stored = canonical.store();
  const { judge, ...arrays } = stored.arrays;
  expect(judge).toBeDefined();
  expect(CanonicalSegmenter.load({ ...stored, arrays }).morphs("lesicelo")).toEqual(["la", "i", "si", "celo"]);
});

test("the judge prefers morphs in an order that it has met", () => {
  const chunked = (morphs) => morphs.map((morph) => ({ surface: morph, output: morph }));
  const judge = Judge.train([{ word: "ukuhamba", chunks: chunked(["u", "ku", "hamb", "a"]), stem: 2 }]);
  const [usual, odd] = judge.score([chunked(["u", "ku", "fund", "a"]), chunked(["uk", "u", "fund", "a"])]);
  expect(usual).toBeGreaterThan(odd);
});

test("canonical text keeps its white space, and its guesses come with their chances", async () => {
  const blocks = await gather(segmentText(canonical, ["Lesicelo  siyahamba.", ""], { separator: "-" }));
  expect(Buffer.concat(blocks).toString()).toBe("la-i-si-celo  si-ya-hamb-a-.\n\n");
  const [{ best }] = await gather(rankSegmentations(canonical, ["lesicelo"], 2, { separator: "-" }));
  expect(best[0].segmented).toBe("la-i-si-celo");
  expect(best[0].probability).toBeGreaterThan(best[1].probability);
});

test("stops when cancelled", async () => {
  await expect(trainSupervised(labelled(1, 50, false), { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
});
