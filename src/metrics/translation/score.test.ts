import { expect, test } from "vitest";
import { compareTranslations, LONGEST_SCORED_LINE, scoreTranslations } from "./score.ts";

const hypotheses = [
  "The children went to school early today.",
  "She paid R1,200.50 for 3-4 goats &amp; a cow.",
  "Tomorrow it will rain in Durban.",
  "",
  "mũndũ ũcio nĩ mwega 😀",
];
const first = [
  "Today the children went to school early.",
  "She paid R1,200.50 for 3 - 4 goats & one cow.",
  "It will rain in Durban tomorrow.",
  "Thank you.",
  "mũndũ ũyũ nĩ mwega 😁",
];
const second = [
  "The children left for school early today.",
  "For three or four goats and a cow she paid R1,200.50.",
  "Rain is expected in Durban.",
  "",
  "mũndũ\u00a0ũcio\u2003nĩ mwega",
];

test.each([
  { references: [first], figures: [74.8679, 52.0416, 48.3871] },
  { references: [second], figures: [58.5603, 26.4028, 55.5556] },
  { references: [first, second], figures: [80.1216, 74.1695, 37.931] },
])("a text has sacreBLEU's figures $figures", async ({ references, figures }) => {
  const { chrf, bleu, ter } = await scoreTranslations(hypotheses, references);
  expect([chrf, bleu, ter].map((score) => Number(score.toFixed(4)))).toEqual(figures);
});

const reference = Array.from({ length: 400 }, (_, line) => `line ${line} has these same few words`);
const spoilt = (isSpoilt: (line: number) => boolean) =>
  reference.map((text, line) => (isSpoilt(line) ? "x x x x x x x" : text));
const half = spoilt((line) => line % 2 === 0);

test("the interval is the normal one where each line is right or wrong", async () => {
  const { ter, intervals } = await scoreTranslations(half, [reference]);
  const margin = (1.96 * 50) / Math.sqrt(reference.length);
  expect(ter).toBe(50);
  expect(Math.abs(intervals.ter.low - (50 - margin))).toBeLessThan(0.6);
  expect(Math.abs(intervals.ter.high - (50 + margin))).toBeLessThan(0.6);
});

test("pairing finds a small steady gain, but not one as small among noise", async () => {
  const steady = spoilt((line) => line % 2 === 0 && line >= 20);
  const noisy = spoilt((line) => line % 2 === 1 && line >= 20);
  const scores = await compareTranslations([half, steady, noisy, half], [reference]);
  expect(scores[0].pValues).toBeUndefined();
  expect(scores[1].ter).toBe(scores[2].ter);
  for (const p of Object.values(scores[1].pValues ?? [1])) expect(p).toBeLessThan(0.01);
  for (const p of Object.values(scores[2].pValues ?? [0])) expect(p).toBeGreaterThan(0.1);
  expect(scores[3].pValues).toEqual({ chrf: 1, bleu: 1, ter: 1 });
});

test("the seed alone decides the resamples", async () => {
  const alone = await scoreTranslations(half, [reference], { seed: 7 });
  const [, beside] = await compareTranslations([reference, half], [reference], { seed: 7 });
  expect(beside.intervals).toEqual(alone.intervals);
  expect((await scoreTranslations(half, [reference], { seed: 8 })).intervals).not.toEqual(alone.intervals);
});

test.each([
  ["Thank you", "Thank you", /no line has four tokens/],
  ["Thank you very much", " ", /empty reference lines \(1\)/],
  ["mũndũ ũcio nĩ mwega".normalize("NFD"), "mũndũ ũcio nĩ mwega", /decomposed/],
  ["It will rain today .", "It will rain today.", /detokenise/],
  ["Hello", "Goodbye", undefined],
  ["ɔ\u0301 has no composed form.", "ɔ\u0301 has none.", undefined],
])("the note on %j against %j", async (hypothesis, line, note) => {
  const { notes } = await scoreTranslations([hypothesis], [[line]]);
  expect(notes).toEqual(note ? [expect.stringMatching(note)] : []);
});

test("a book on one line is scored", async () => {
  const book = Array.from({ length: 30_000 }, (_, at) => `w${at}`);
  const moved = [...book.slice(0, 20_000), book[20_001], book[20_000], ...book.slice(20_002)];
  expect((await scoreTranslations([moved.join(" ")], [[book.join(" ")]])).ter).toBeCloseTo(100 / book.length, 10);
});

test("what cannot be scored is refused", async () => {
  await expect(scoreTranslations(["a", "b"], [["a", "b"], ["a"]])).rejects.toThrow(/2 lines and reference 2 has 1/);
  await expect(scoreTranslations(["a"], [])).rejects.toThrow(/one reference/);
  await expect(scoreTranslations([], [[]])).rejects.toThrow(/no lines/);
  await expect(scoreTranslations(["a".repeat(LONGEST_SCORED_LINE + 1)], [["a"]])).rejects.toThrow(/longer than/);
  await expect(scoreTranslations(["a"], [["a"]], { resamples: 0 })).rejects.toThrow(/resamples/);
  await expect(scoreTranslations(["a"], [["a"]], { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
});
