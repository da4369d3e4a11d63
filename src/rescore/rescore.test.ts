import { expect, test } from "vitest";
import { scoreLines } from "../lm/score.ts";
import type { TextModel } from "../lm/text-model.ts";
import { trainTextModel } from "../lm/trainer.ts";
import { evaluateRescoring } from "./evaluate.ts";
import type { NbestList } from "./nbest.ts";
import { type RescoreOptions, rescore } from "./rescore.ts";

const LINES = ["Ngiya eThekwini namuhla.", "Bona bahlala eThekwini.", "Ngiyabonga kakhulu, baba.", "Sala kahle baba."];
const train = (lines: string[]) =>
  trainTextModel(
    lines.flatMap((line) => Array(5).fill(line)),
    { unit: "character", order: 6 },
  );
const bare = (line: string) => line.toLowerCase().replace(/[.,]/g, "");
const model = await train(LINES);

const listOf = (texts: string[], reference?: string): NbestList => ({
  hypotheses: texts.map((text, cost) => ({ text, cost })),
  reference,
});

async function rescored(using: TextModel, texts: string[], options?: RescoreOptions) {
  for await (const [list] of rescore(using, [listOf(texts)], options)) return list.hypotheses;
  throw new Error("no list came back");
}
const bitsOf = async (using: TextModel, text: string, options?: RescoreOptions) =>
  (await rescored(using, [text], options))[0].bits;

test("the total is the cost, the weighted model and the penalty", async () => {
  const texts = ["Sala kable baba.", "Sala kahle baba."];
  const bits = await scoreLines(model, texts);
  expect(await rescored(model, texts, { weight: 2, penalty: 3 })).toMatchObject([
    { text: texts[1], rank: 2, total: expect.closeTo(1 + 2 * bits[1] * Math.LN2 + 9) },
    { text: texts[0], rank: 1, total: expect.closeTo(2 * bits[0] * Math.LN2 + 9) },
  ]);
  expect((await rescored(model, texts, { weight: 0 }))[0].rank).toBe(1);
  await expect(rescored(model, texts, { weight: -1 })).rejects.toThrow("only the penalty");
});

test("speech without case or punctuation is scored as it would be written, and comes back as it was", async () => {
  const [written] = await scoreLines(model, [LINES[0]]);
  for (const text of [
    "ngiya ethekwini namuhla",
    "NGIYA ETHEKWINI NAMUHLA",
    "<s> ngiya [noise] ethekwini namuhla </s>",
  ]) {
    expect(await rescored(model, [text])).toMatchObject([{ text, words: 3, bits: expect.closeTo(written) }]);
    expect(await bitsOf(model, text, { asWritten: true })).toBeGreaterThan(written + 10);
  }
  expect(await bitsOf(model, "ngiya <unk> ethekwini namuhla")).toBeCloseTo(written + 30);
});

test("a model without case or punctuation is not asked about them", async () => {
  for (const write of [bare, (line: string) => bare(line).toUpperCase()]) {
    const plain = await train(LINES.map(write));
    const [expected] = await scoreLines(plain, [write(LINES[2])]);
    expect(await bitsOf(plain, LINES[2])).toBeCloseTo(expected);
  }
});

test("error rates before, after and of the oracle", async () => {
  const lists = [
    listOf(["sala kable baba", "sala kahle baba"], "Sala kahle, baba."),
    listOf(["ngiyabonga kakhulu baba", "ngiyabonga kakhulu mama"], "Ngiyabonga kakhulu mama."),
    listOf([], "Yebo"),
  ];
  expect(await evaluateRescoring(model, lists, { weight: 1 })).toMatchObject({
    before: { wordErrors: 3, characterErrors: 7, wordErrorRate: 3 / 7 },
    after: { wordErrors: 2, characterErrors: 6 },
    oracle: { wordErrors: 1, characterErrors: 4 },
    compared: { hasCase: false, hasPunctuation: false },
  });
  expect((await evaluateRescoring(model, lists, { asWritten: true })).oracle.wordErrors).toBe(6);
  await expect(evaluateRescoring(model, [listOf(["yebo"])])).rejects.toThrow("no reference");
});

test("tuning finds weights that a default would miss, and they give the errors that it reports", async () => {
  const hypotheses = [
    { text: "Sala kable baba.", cost: 0 },
    { text: "Sala kahle baba.", cost: 500 },
  ];
  const lists = [{ hypotheses, reference: "Sala kahle baba." }];
  expect((await evaluateRescoring(model, lists)).after.wordErrors).toBe(1);
  const tuned = await evaluateRescoring(model, lists, { tune: true });
  expect(tuned.after.wordErrors).toBe(0);
  expect(await evaluateRescoring(model, lists, tuned.weights)).toEqual(tuned);
});

test("with no weights given, the model mends letters and drops no word, however rare", async () => {
  const best = async (texts: string[], options?: RescoreOptions) => (await rescored(model, texts, options))[0].rank;
  for (const shorter of ["", "sala", "sala kahle baba", "Sala kahle, baba."]) {
    const texts = ["sala kahle xyzzy baba", shorter];
    expect([await best(texts), await best(texts, { weight: 0.5 }), await best(texts, { penalty: 0 })]).toEqual([
      1, 2, 2,
    ]);
  }
  expect(await best(["sala kable xyzzy baba", "sala kahle xyzzy baba", "sala kahle baba"])).toBe(2);
  expect(await best(["ngiyabonga kakhulu baba sala kahle baba", "bona"])).toBe(1);
  const lists = [listOf(["sala kahle xyzzy baba", "sala kahle baba"], "sala kahle xyzzy baba")];
  expect(await evaluateRescoring(model, lists)).toMatchObject({ lengthNeutral: true, after: { wordErrors: 0 } });
});
