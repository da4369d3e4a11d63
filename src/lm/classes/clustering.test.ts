import { describe, expect, it } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { bigramsFrom } from "./bigrams.ts";
import { brown } from "./brown.ts";
import { exchange } from "./exchange.ts";

const ITEMS = 30;

/** Counts so varied that no two choices tie. */
function randomBigrams(seed) {
  const random = seededRandom(seed);
  const rows = Array.from({ length: 400 }, (_, at) =>
    [at % ITEMS, random() * ITEMS, 1 + random() * 500].map(Math.floor),
  );
  const [firsts, seconds, counts] = [0, 1, 2].map((column) => Int32Array.from(rows, (row) => row[column]));
  return { rows, bigrams: bigramsFrom(ITEMS, firsts, seconds, counts) };
}

/** The oracle: the mutual information of neighbouring classes, times the number of bigrams, less a constant. */
function information(rows, classOf) {
  const entropy = (keyOf) => {
    const tally = new Map();
    for (const [first, second, count] of rows) {
      const key = keyOf(classOf[first], classOf[second]);
      tally.set(key, (tally.get(key) ?? 0) + count);
    }
    return [...tally.values()].reduce((total, count) => total - count * Math.log(count), 0);
  };
  return entropy((first) => first) + entropy((_, second) => second) - entropy((first, second) => `${first} ${second}`);
}

/** Each item's class as the first item in it, so that the classes' numbers do not matter. */
const partition = (classOf) => Array.from(classOf, (own) => classOf.indexOf(own));

function mergeBest(rows, classOf) {
  const classes = [...new Set(classOf)].filter((own) => own > 0);
  const merged = classes.flatMap((a) => classes.filter((b) => a < b).map((b) => classOf.map((c) => (c === b ? a : c))));
  const scores = merged.map((candidate) => information(rows, candidate));
  return merged[scores.indexOf(Math.max(...scores))];
}

describe.each([1, 2, 3])("with seed %i", (seed) => {
  const { rows, bigrams } = randomBigrams(seed);

  it.each([true, false])("exchange ends where no move helps, when later passes try all: %s", async (triesAll) => {
    const classOf = await exchange(bigrams, 5, {}, undefined, [true, true, ...Array(20).fill(triesAll)]);
    const reached = information(rows, classOf);
    for (let item = 1; item < ITEMS; item++) {
      for (let other = 1; other <= 5; other++)
        expect(information(rows, classOf.with(item, other))).toBeLessThan(reached + 1e-6);
    }
    expect([...new Set(classOf)].sort()).toEqual([0, 1, 2, 3, 4, 5]);
  });

  it("exchange leaves pinned items where they are", async () => {
    const pinned = new Int32Array(ITEMS).map((_, item) => (item % 2) * (1 + (item % 3)));
    const classOf = await exchange(bigrams, 3, {}, pinned);
    expect(classOf.map((own, item) => own * (item % 2))).toEqual(pinned);
    expect(classOf.subarray(1).every((own) => own >= 1 && own <= 3)).toBe(true);
  });

  it("Brown's merging makes the merges of a plain search, and its paths spell them", async () => {
    let expected = Array.from({ length: ITEMS }, (_, item) => (item === 0 ? 0 : -1));
    for (const [rank, item] of bigrams.ranking.entries()) {
      expected[item] = item;
      if (rank >= 6) expected = mergeBest(rows, expected);
    }
    const { classOf, names } = await brown(bigrams, 6, {});
    expect(partition(classOf)).toEqual(partition(expected));
    expect(names.reduce((total, path) => total + 2 ** -path.length, 0)).toBe(1);
    for (let left = 6; left > 2; left--) expected = mergeBest(rows, expected);
    expect(partition(Array.from(classOf, (own) => names[own - 1]?.[0]))).toEqual(partition(expected));
  });
});
