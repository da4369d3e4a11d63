import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { countWords } from "../../text/corpus.ts";
import { Runs } from "../runs.ts";
import { piecesAt, piecesOf } from "../segmenter.ts";
import { learnMerges, trainBpe } from "./trainer.ts";

const word = fc.string({ unit: fc.constantFrom(..."aaabbc"), minLength: 1, maxLength: 14, size: "max" });
const texts = fc.array(word, { minLength: 1, maxLength: 40, size: "max" });

// The algorithm as it is usually told, on strings.
function merged(pieces, left, right) {
  const result = [];
  for (let at = 0; at < pieces.length; at++) {
    result.push(pieces[at] === left && pieces[at + 1] === right ? pieces[at] + pieces[++at] : pieces[at]);
  }
  return result;
}

function pairCounts(words) {
  const counts = {};
  for (const pieces of words) {
    for (let at = 1; at < pieces.length; at++) {
      const pair = `${pieces[at - 1]} ${pieces[at]}`;
      counts[pair] = (counts[pair] ?? 0) + 1;
    }
  }
  return counts;
}

async function mergesOf(text) {
  const runs = new Runs(await countWords(text));
  const pieces = [...runs.alphabet.characters];
  return (await learnMerges(runs, 1000, {})).map(({ left, right, count }) => {
    pieces.push(pieces[left] + pieces[right]);
    return { left: pieces[left], right: pieces[right], count };
  });
}

describe("BPE", () => {
  it("always merges a commonest pair, until none occurs twice", async () => {
    await fc.assert(
      fc.asyncProperty(texts, async (text) => {
        let words = text.map((word) => [...word]);
        for (const { left, right, count } of await mergesOf(text)) {
          const counts = pairCounts(words);
          expect([counts[`${left} ${right}`], Math.max(...Object.values(counts))]).toEqual([count, count]);
          words = words.map((pieces) => merged(pieces, left, right));
        }
        expect(Math.max(1, ...Object.values(pairCounts(words)))).toBe(1);
      }),
    );
  });

  it("cuts a new word as its merges would, one after another", async () => {
    await fc.assert(
      fc.asyncProperty(texts, texts, async (text, others) => {
        const merges = await mergesOf(text);
        const model = await trainBpe(await countWords(text));
        for (const word of others) {
          const expected = merges.reduce((pieces, { left, right }) => merged(pieces, left, right), [...word]);
          expect(piecesOf(model, word)).toEqual(expected);
        }
      }),
    );
  });

  it("drops no merge at 0, every merge at 1, and some between", async () => {
    const model = await trainBpe(await countWords("sawubona sawubona"));
    const random = seededRandom();
    const dropped = (chance) => piecesAt("sawubona", model.cutsWithDropout("sawubona", chance, random));
    expect(dropped(0)).toEqual(["sawubona"]);
    expect(dropped(1)).toEqual([..."sawubona"]);
    const drawn = Array.from({ length: 200 }, () => dropped(0.3));
    expect(new Set(drawn.map(String)).size).toBeGreaterThan(4);
    expect(model.pieces()).toEqual(expect.arrayContaining(drawn.flat()));
  });
});
