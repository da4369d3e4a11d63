import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { ALIGNMENT_MODELS, alignWords, evaluateLinks, pharaohLines, SYMMETRIZATIONS, symmetrize } from "./index.ts";

const random = seededRandom();
const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)];
const syllables = [..."bdfgklmnpstz"].flatMap((onset) => [..."aeiou"].map((vowel) => onset + vowel));
const newWord = (length: number) => Array.from({ length }, () => pick(syllables)).join("");
const meanings = Array.from({ length: 80 }, (_, id) => ({ stem: newWord(3), gloss: `w${id}` }));

/** Pairs whose words translate one for one, with some neighbours swapped. `write` gives a stem's tokens. */
function language(pairs: number, length: number, write: (stem: string) => string[]) {
  const text = { source: [] as string[], target: [] as string[], gold: [] as string[] };
  for (let pair = 0; pair < pairs; pair++) {
    const said = Array.from({ length }, () => pick(meanings));
    const order = said.map((_, at) => at);
    for (let at = 0; at + 1 < length; at += 2) if (random() < 0.4) [order[at], order[at + 1]] = [at + 1, at];
    const tokens = order.flatMap((at) => write(said[at].stem).map((token) => ({ token, at })));
    text.source.push(tokens.map(({ token }) => token).join(" "));
    text.target.push(said.map(({ gloss }) => gloss).join(" "));
    text.gold.push(tokens.map(({ at }, position) => `${position}-${at}`).join(" "));
  }
  return text;
}

const linksOf = async (source: string[], target: string[], options = {}) =>
  pharaohLines(symmetrize(await alignWords(source, target, options)));
const errorRate = async ({ source, target, gold }: ReturnType<typeof language>, options = {}) =>
  (await evaluateLinks(await linksOf(source, target, options), gold)).errorRate;

const plain = language(300, 6, (stem) => [stem]);

test.each(ALIGNMENT_MODELS)("%s learns a word-for-word language", async (model) => {
  expect(await errorRate(plain, { model })).toBeLessThan(0.04);
});

test.each([
  ["start", (stem: string) => [stem + newWord(2)]],
  ["middle", (stem: string) => [newWord(1) + stem + newWord(1)]],
  ["end", (stem: string) => [newWord(2) + stem]],
])("words seen once are aligned by a stem at their %s", async (_, write) => {
  expect(await errorRate(language(400, 6, write))).toBeLessThan(0.1);
});

test("several syllables link to one word, on either side", async () => {
  const { source, target, gold } = language(600, 5, (stem) => stem.match(/../g) ?? []);
  expect(await errorRate({ source, target, gold })).toBeLessThan(0.1);
  const turned = gold.map((line) => line.replace(/(\d+)-(\d+)/g, "$2-$1"));
  expect(await errorRate({ source: target, target: source, gold: turned })).toBeLessThan(0.1);
});

test("names seen once are aligned by their spelling", async () => {
  const links = await linksOf([...plain.source, "eThekwini uMandela"], [...plain.target, "Mandela Thekwini"]);
  expect(links.at(-1)).toBe("0-1 1-0");
});

test("a pair of the longest allowed length is aligned", async () => {
  const long = language(1, 1000, (stem) => [stem]);
  const links = await linksOf([...long.source, ...plain.source], [...long.target, ...plain.target]);
  expect((await evaluateLinks(links, long.gold)).errorRate).toBeLessThan(0.1);
});

test("skipped pairs are counted, keep their lines and change no other", async () => {
  const source = ["", "a", "a ".repeat(1001), ...plain.source, "\u00a0"];
  const alignment = await alignWords(source, ["w1", " ", "w2", ...plain.target, "w3"]);
  expect([...alignment.skipped]).toEqual([3, 1]);
  expect(pharaohLines(symmetrize(alignment))).toEqual(["", "", "", ...(await linksOf(plain.source, plain.target)), ""]);
});

test("letter case changes nothing", async () => {
  const shouted = plain.source.map((line, at) => (at % 2 ? line.toUpperCase() : line));
  expect(await alignWords(shouted, plain.target)).toEqual(await alignWords(plain.source, plain.target));
});

test("any text gives posteriors from 0 to 1, and sorted links within its lines", async () => {
  const line = fc.array(fc.constantFrom("a", "b", "aaaa", "aaaab", "\u0301", "😀😀", "\0", "x".repeat(50)));
  const inOrder = (one: number[], other: number[]) => one[0] - other[0] || one[1] - other[1];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(line, line)), fc.constantFrom(...SYMMETRIZATIONS), async (pairs, method) => {
      const [source, target] = [0, 1].map((side) => pairs.map((pair) => pair[side].join(" ")));
      const alignment = await alignWords(source, target);
      expect([...alignment.forward, ...alignment.backward].every((p) => p >= 0 && p <= 1)).toBe(true);
      const lines = pharaohLines(symmetrize(alignment, method));
      expect(lines).toHaveLength(pairs.length);
      for (const [at, written] of lines.entries()) {
        const links = (written.match(/\S+/g) ?? []).map((link) => link.split("-").map(Number));
        expect(links).toEqual(links.toSorted(inOrder));
        expect(links.every((link) => link.every((position, side) => position < pairs[at][side].length))).toBe(true);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("too large a text is refused", async () => {
  const lines = new Array(1001).fill("a ".repeat(1000));
  await expect(alignWords(lines, lines)).rejects.toThrow("too large to align");
});

test("it can be cancelled", async () => {
  const controller = new AbortController();
  const job = { signal: controller.signal, onProgress: () => controller.abort(new Error("stop")) };
  await expect(alignWords(plain.source, plain.target, job)).rejects.toThrow("stop");
});
