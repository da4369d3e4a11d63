import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { udhrLines } from "../../scripts/udhr.js";
import { sum } from "../core/arrays.ts";
import { ContextScorer } from "./context.ts";
import { BlockScorer } from "./score.ts";
import { trainTextModel } from "./trainer.ts";

const zulu = udhrLines("zul");
const ODD = ["UJesu", "ж😀", "-", ".", '"', "(uma)", "Uma.", "mu\u0303ndu\u0303", "<s>", "a￭", "2010?", "\u00a0"];
const wordsOf = (line) => line.split(" ");
/** Mostly runs of real text, since only those reach the high orders. */
const phrase = fc.oneof(
  fc.constantFrom(...ODD),
  fc
    .tuple(fc.constantFrom(...zulu), fc.nat(12), fc.integer({ min: 1, max: 6 }))
    .map(([line, start, length]) => wordsOf(line).slice(start).slice(0, length).join(" ") || "Uma"),
);
const phrases = (minLength, maxLength) => fc.array(phrase, { minLength, maxLength }).map((parts) => parts.join(" "));

describe.each([
  { unit: "token", order: 1 },
  { unit: "token" },
  { unit: "character", marks: "left", order: 12 },
  { unit: "syllable", quantize: 6, pruneEntropy: 1e-5 },
  { unit: "bpe", marks: "both", smoothing: "katz", foldCase: false },
  { unit: ["word", "syllable", "unigram"], order: 5, dev: zulu.slice(0, 10) },
])("ContextScorer on a model with %o", (recipe) => {
  const trained = trainTextModel(zulu.slice(10), recipe);

  it("gives the bits that the batch scorer gives the same tokens", async () => {
    const model = await trained;
    const [scorer, batch] = [new ContextScorer(model), new BlockScorer(model)];
    const tokenCosts = async (line) => (await batch.score(new TextEncoder().encode(`${line}\n`))).costs.slice(0, -1);
    const edges = fc.tuple(fc.constantFrom("", "", "(", '..."'), fc.constantFrom("", " ", ", ", '." '));
    const middles = fc.array(fc.constantFrom("Umuntu", "ukuthi", "na ye", "eЖ"), { minLength: 1, maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(phrases(0, 4), edges, middles, phrases(0, 2), async (before, [open, close], middles, after) => {
        const [left, right] = [`${before} ${open}`, close && close + after];
        const skipped = (await tokenCosts(`${left}a`)).length - 1;
        const costs = scorer.costs(left, middles, right);
        for (const [at, middle] of middles.entries()) {
          expect(costs[at]).toBeCloseTo(sum((await tokenCosts(left + middle + right)).slice(skipped)), 3);
        }
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  it("reads only the end of a long line, and charges nothing for no text", async () => {
    const scorer = new ContextScorer(await trained);
    const near = `${zulu[20]} `;
    expect(scorer.costs("x".repeat(1e6) + near, ["umuntu", ""])).toEqual(scorer.costs(near, ["umuntu", ""]));
    expect(scorer.costs(near, [""])[0]).toBe(0);
  });
});
