import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { udhrLines } from "../../../scripts/udhr.js";
import { sum } from "../../core/arrays.ts";
import { LINE_END } from "../../text/scanner.ts";
import { countNgrams } from "./count.ts";
import { estimateNgrams, SMOOTHERS } from "./trainer.ts";

const UNITS = 6;
const lineOf = (least) => fc.array(fc.integer({ min: least, max: UNITS - 1 }), { maxLength: 20, size: "max" });
const anyText = fc.array(lineOf(1), { minLength: 1, maxLength: 12 });
const anyOrder = fc.integer({ min: 1, max: 16 });

const letters = udhrLines("zul").map((line) => [...line.toLowerCase().replace(/[^a-z]/g, "{")]);
const zulu = letters.map((line) => line.map((letter) => letter.charCodeAt(0) - 95));
const ZULU_UNITS = 29;
const [zuluTrain, zuluDev, zuluTest] = [[0, 1], [2], [3]].map((parts) =>
  zulu.filter((_, at) => parts.includes(at % 4)),
);

const flat = (lines) => Int32Array.from(lines.flatMap((line) => [...line, LINE_END]));
const train = async (lines, unitCount, options) =>
  (await estimateNgrams(await countNgrams(flat(lines), unitCount, options), options)).model;
const historiesOf = (lines) => lines.flatMap((line) => [[], ...line.map((_, at) => line.slice(0, at + 1))]);
const worstGap = (some, others) => Math.max(...Array.from(some, (value, at) => Math.abs(value - others[at])));
const sumErrors = (model, lines) => historiesOf(lines).map((history) => Math.abs(sum(model.distribution(history)) - 1));
const worstSum = (model, lines) => Math.max(...sumErrors(model, lines));

// The oracles keep a Map for each order, from an n-gram's units joined by commas to its count.
const keyOf = (units) => units.join();
const unitsOf = (key) => key.split(",").map(Number);
const increment = (map, key) => map.set(key, (map.get(key) ?? 0) + 1);
const timesSeen = (level, count) => [...level.values()].filter((value) => value === count).length;

function plainCounts(lines, order, minContextCount = 1) {
  const levels = [];
  for (let length = 1; length <= order; length++) {
    const level = new Map();
    for (const line of lines) {
      const padded = [LINE_END, ...line, LINE_END];
      for (let end = Math.max(2, length); end <= padded.length; end++) {
        const ngram = padded.slice(end - length, end);
        const isCommon = length < 3 || levels[length - 2].get(keyOf(ngram.slice(0, -1))) >= minContextCount;
        if (isCommon) increment(level, keyOf(ngram));
      }
    }
    levels.push(level);
  }
  return levels;
}

/** From the shortest context to the longest, `step` makes a distribution of the counts there and the one before. */
function climb(levels, unitCount, history, step) {
  const line = [LINE_END, ...history];
  let lower = new Array(unitCount).fill(1 / unitCount);
  for (let depth = 0; depth < levels.length && depth <= line.length; depth++) {
    const context = line.slice(line.length - depth);
    const counts = lower.map((_, unit) => levels[depth].get(keyOf([...context, unit])) ?? 0);
    if (sum(counts) > 0) lower = step(counts, lower, depth);
  }
  return lower;
}

const oracles = {
  "kneser-ney"(plain, unitCount) {
    const levels = plain.map((level, depth) => {
      if (depth === plain.length - 1) return level;
      const adjusted = new Map([...level].filter(([key]) => depth > 0 && unitsOf(key)[0] === LINE_END));
      for (const key of plain[depth + 1].keys()) increment(adjusted, keyOf(unitsOf(key).slice(1)));
      return adjusted;
    });
    const discounts = levels.map((level) => {
      const n = (count) => timesSeen(level, count);
      const y = n(1) / (n(1) + 2 * n(2));
      const amounts = [1, 2, 3].map((count) => count - ((count + 1) * y * n(count + 1)) / n(count));
      return [0, ...(amounts.every((amount) => amount > 0) ? amounts : [0.5, 1, 1.5])];
    });
    return (history) =>
      climb(levels, unitCount, history, (counts, lower, depth) => {
        const taken = counts.map((count) => discounts[depth][Math.min(count, 3)]);
        return counts.map((count, unit) => (count - taken[unit] + sum(taken) * lower[unit]) / sum(counts));
      });
  },

  "witten-bell": (levels, unitCount) => (history) =>
    climb(levels, unitCount, history, (counts, lower) => {
      const distinct = counts.filter(Boolean).length;
      return counts.map((count, unit) => (count + distinct * lower[unit]) / (sum(counts) + distinct));
    }),

  katz(levels, unitCount) {
    const ratios = levels.map((level) => {
      const n = (count) => timesSeen(level, count);
      const trusted = (6 * n(6)) / n(1);
      return [0, 1, 2, 3, 4, 5]
        .map((count) => (((count + 1) * n(count + 1)) / (count * n(count)) - trusted) / (1 - trusted))
        .map((ratio) => (ratio > 0 && ratio < 1 ? ratio : 1));
    });
    return (history) =>
      climb(levels, unitCount, history, (counts, lower, depth) => {
        const kept = counts.map((count) => count * (ratios[depth][count] ?? 1));
        if (counts.every(Boolean)) return kept.map((count) => count / sum(kept));
        const total = sum(kept) === sum(counts) ? sum(counts) + 1 : sum(counts);
        const left = 1 - sum(kept) / total;
        if (depth === 0) return kept.map((count, unit) => count / total + left * lower[unit]);
        const unseen = sum(lower.filter((_, unit) => counts[unit] === 0));
        return kept.map((count, unit) => (count > 0 ? count / total : (left * lower[unit]) / unseen));
      });
  },
};

describe("countNgrams", () => {
  it("finds each n-gram's count, context and suffix, in sorted order", () =>
    fc.assert(
      fc.asyncProperty(
        anyText,
        anyOrder,
        fc.integer({ min: 1, max: 4 }),
        fc.constantFrom(1, 100, 15_000),
        async (narrow, order, minContextCount, spread) => {
          const lines = narrow.map((line) => line.map((unit) => unit * spread));
          const levels = await countNgrams(flat(lines), UNITS * spread, { order, minContextCount });
          const expected = plainCounts(lines, order, minContextCount);
          const names = [(unit) => [unit]];
          for (const { units, starts, suffixes } of levels.slice(1)) {
            const below = names.at(-1);
            const ngrams = Array.from(units, (unit, at) => [
              ...below(starts.findIndex((start) => start > at) - 1),
              unit,
            ]);
            expect(Array.from(suffixes, below).join(" ")).toBe(ngrams.map((ngram) => ngram.slice(1)).join(" "));
            names.push((at) => ngrams[at]);
          }
          levels.forEach(({ counts }, depth) => {
            const found = [];
            for (let at = 0; at < counts.length; at++) if (counts[at] > 0) found.push([names[depth](at), counts[at]]);
            const listed = [...expected[depth]].map(([key, count]) => [unitsOf(key), count]);
            listed.sort(([a], [b]) => a.map((unit, at) => unit - b[at]).find(Boolean) ?? 0);
            expect(found.join(" ")).toBe(listed.join(" "));
          });
        },
      ),
      { numRuns: 30 },
    ));
});

describe.each(SMOOTHERS)("%s", (smoothing) => {
  async function expectOracle(lines, unitCount, order, probes) {
    const model = await train(lines, unitCount, { order, smoothing });
    const oracle = oracles[smoothing](plainCounts(lines, order), unitCount);
    const gaps = historiesOf(probes).map((history) => worstGap(model.distribution(history), oracle(history)));
    expect(Math.max(...gaps)).toBeLessThan(1e-4);
  }

  it("equals the plain algorithm on real text", () =>
    expectOracle(zuluTrain, ZULU_UNITS, 4, [zuluTrain[1], zuluDev[1]]));

  it("equals the plain algorithm on any text", () =>
    fc.assert(
      fc.asyncProperty(anyText, anyOrder, lineOf(1), (lines, order, probe) =>
        expectOracle(lines, UNITS, order, [lines[0], probe]),
      ),
      { numRuns: 30 },
    ));

  const anyOptions = fc.record(
    {
      order: anyOrder,
      smoothing: fc.constant(smoothing),
      minContextCount: fc.integer({ min: 1, max: 4 }),
      pruneCounts: fc.array(fc.nat(3), { maxLength: 3 }).map((counts) => [0, ...counts]),
      pruneEntropy: fc.constantFrom(1e-7, 1e-3, 0.5),
      tuning: anyText.map(flat),
    },
    { requiredKeys: ["order", "smoothing"] },
  );

  it("sums to 1 after every history, however it is fitted or pruned", () =>
    fc.assert(
      fc.asyncProperty(anyText, anyOptions, lineOf(1), async (lines, options, probe) => {
        expect(worstSum(await train(lines, UNITS, options), [...lines, probe])).toBeLessThan(1e-4);
      }),
    ));

  it.each([
    ["one empty line", [[]]],
    ["one unit", [[2]]],
    ["one unit over and over", [new Array(20_000).fill(2)]],
    ["one line over and over", new Array(5000).fill([2, 3, 4])],
    ["every unit after every unit", [1, 2, 3, 4, 5].flatMap((a) => [1, 2, 3, 4, 5].map((b) => [a, b]))],
  ])("sums to 1 and rules nothing out on %s", async (_, lines) => {
    const probes = [new Array(18).fill(2), [2, 3, 4, 5, 1]];
    for (const order of [1, 2, 3, 16]) {
      for (const more of [{}, { pruneCounts: [0, 0, 1] }, { pruneEntropy: 1e-4 }, { tuning: flat([[2, 3]]) }]) {
        const model = await train(lines, UNITS, { order, smoothing, ...more });
        expect(worstSum(model, probes)).toBeLessThan(1e-3);
        expect(model.costs(flat(probes)).every(Number.isFinite)).toBe(true);
      }
    }
  });

  it.each([
    [8, 0.01],
    [6, 0.05],
  ])("sums nearly to 1 at %i bits", async (quantize, tolerance) => {
    const model = await train(zuluTrain, ZULU_UNITS, { order: 5, smoothing, quantize });
    const errors = sumErrors(model, zuluDev);
    expect(sum(errors) / errors.length).toBeLessThan(tolerance);
    expect(Math.max(...errors)).toBeLessThan(6 * tolerance);
  });

  it("costs each unit as its distribution says, whatever lines are beside it", () =>
    fc.assert(
      fc.asyncProperty(
        anyText,
        anyOptions,
        fc.constantFrom(undefined, 4),
        anyText,
        async (lines, options, quantize, others) => {
          const model = await train(lines, UNITS, { ...options, quantize });
          const probes = [...others, ...lines];
          const units = flat(probes);
          const expected = historiesOf(probes).map((history, at) => -Math.log2(model.distribution(history)[units[at]]));
          expect(worstGap(model.costs(units), expected)).toBeLessThan(1e-4);
          expect(model.costs(units).join()).toBe(probes.map((line) => model.costs(flat([line]))).join());
        },
      ),
      { numRuns: 50 },
    ));
});

describe("estimateNgrams", () => {
  const bitsOf = async (lines, options) =>
    sum((await train(zuluTrain, ZULU_UNITS, { order: 5, ...options })).costs(flat(lines)));

  it("fits discounts that lower the bits of the dev text and of other text", async () => {
    for (const lines of [zuluDev, zuluTest]) {
      expect(await bitsOf(lines, { tuning: flat(zuluDev) })).toBeLessThan(await bitsOf(lines, {}));
    }
  });

  it("makes the same model from counts of a higher order", async () => {
    const { model } = await estimateNgrams(await countNgrams(flat(zuluTrain), ZULU_UNITS, { order: 7 }), { order: 5 });
    expect(sum(model.costs(flat(zuluDev)))).toBe(await bitsOf(zuluDev, {}));
  });

  it("prunes the n-grams seen no more often than their order's count", async () => {
    const { ngrams } = await train(zuluTrain, ZULU_UNITS, { order: 4, pruneCounts: [0, 1, 2] });
    const above = (level, least) => [...level.values()].filter((count) => count > least).length;
    const [, bigrams, trigrams, fourgrams] = plainCounts(zuluTrain, 4);
    expect(ngrams).toEqual([ZULU_UNITS, above(bigrams, 1), above(trigrams, 2), above(fourgrams, 2)]);
  });

  it("prunes more at a higher entropy threshold", async () => {
    const sizes = [];
    for (const pruneEntropy of [undefined, 1e-5, 1e-4, 1e-3]) {
      sizes.push(sum((await train(zuluTrain, ZULU_UNITS, { order: 5, pruneEntropy })).ngrams));
    }
    for (let at = 1; at < sizes.length; at++) expect(sizes[at]).toBeLessThan(sizes[at - 1]);
  });
});
