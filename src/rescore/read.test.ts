import { expect, test } from "vitest";
import type { Text } from "../text/lines.ts";
import type { KaldiCosts } from "./kaldi.ts";
import { collect, readNbest, withReferences } from "./read.ts";

const read = (text: Text, costs?: KaldiCosts) => collect(readNbest(text, costs));
const hypothesesIn = async (row: unknown) => (await read(JSON.stringify(row)))[0].hypotheses;

test("scores, costs, confidences and bare ranks all become costs, the recogniser's choice first", async () => {
  const expected = [
    { text: "yebo", cost: expect.closeTo(0) },
    { text: "cha bo", cost: expect.closeTo(Math.LN2) },
  ];
  for (const row of [
    {
      hypotheses: [
        { text: "cha\nbo", score: -Math.LN2 },
        { text: "yebo", score: 0 },
      ],
    },
    {
      nbest: [
        { text: "yebo", cost: 0 },
        { text: " cha  bo", cost: Math.LN2 },
      ],
    },
    {
      alternatives: [
        { transcript: "yebo", confidence: 1 },
        { transcript: "cha bo", confidence: 0.5 },
      ],
    },
    { alternatives: [{ transcript: "yebo", confidence: 0.3 }, { transcript: "cha bo" }] },
    { hypotheses: ["yebo", "cha bo"] },
  ]) {
    expect(await hypothesesIn(row)).toEqual(expected);
  }
});

test.each([
  ["{", "this line is not JSON"],
  ['{"hypotheses": [{"text": "a", "score": -Infinity}]}', "JSON has no NaN or Infinity"],
  ['{"id": 1}', 'this line has no "hypotheses"'],
  ['{"hypotheses": [{"text": "a", "score": "high"}]}', 'hypotheses.0.score cannot be "high"'],
  ['{"hypotheses": [{"text": "a", "score": 1e999}]}', "hypotheses.0.score cannot be Infinity"],
  ['{"hypotheses": [{"score": 1}]}', 'hypothesis 1 has no "text"'],
  ['{"hypotheses": [{"text": "a", "score": 1}, {"text": "b"}]}', 'only some hypotheses have a "score"'],
])("the row %s is refused with its line", async (row, reason) => {
  await expect(read(["", '{"hypotheses": []}', row])).rejects.toThrow(`line 3: ${reason}`);
});

test("transcripts that would take too long are refused, however JSON spells them", async () => {
  await expect(hypothesesIn({ hypotheses: ["a ".repeat(60_000)] })).rejects.toThrow("over 100000 characters");
  await expect(read(`{"hypotheses": ["a${"\\u0301".repeat(2000)}"]}`)).rejects.toThrow("combining marks");
});

test("a JSON list is given before the next line has arrived", async () => {
  async function* stream() {
    yield new TextEncoder().encode('{"id": 7, "hypotheses": ["yebo"]}\n');
    throw new Error("read too far");
  }
  expect((await readNbest(stream()).next()).value).toMatchObject([{ id: "7" }]);
});

test("Kaldi's rows are grouped and ranked whatever their order", async () => {
  const lists = await read("a-10 kahle\na-1-1\na-1 sala  kahle \n", {
    acousticCosts: "a-1 10\na-1-1 20\na-10\t30\n",
    lmCosts: "a-10 3\na-1 1\na-1-1 2\n",
  });
  expect(lists.map(({ id, hypotheses }) => [id, ...hypotheses])).toEqual([
    ["a", { text: "sala kahle", cost: 1, lmCost: 1 }, { text: "kahle", cost: 3, lmCost: 3 }],
    ["a-1", { text: "", cost: 2, lmCost: 2 }],
  ]);
});

test.each([
  ["a-1 yebo\nyebo baba", {}, "line 2: this line is neither JSON nor a row of Kaldi's"],
  ["a-1 yebo\na-1 cha", {}, 'line 2: the key "a-1" is also on line 1'],
  ["a-1 yebo\na-2 cha", { acousticCosts: "a-1 1" }, 'line 2: "a-2" is not in the costs'],
  ["a-1 yebo", { acousticCosts: "\na-1 1,5" }, 'line 2: "1,5" is no cost'],
  ["a-1 4 8 15 16 23\na-2 4 8 15 16 42", {}, "int2sym.pl"],
  ["a-1 yebo", { lmCosts: "a-1 1" }, "needs --ac-cost"],
  ['{"hypotheses": []}', { acousticCosts: "a-1 1" }, "carry their own costs"],
])("%j with %j is refused", async (text, costs, message) => {
  await expect(read(text, costs)).rejects.toThrow(message);
});

test("references go by id, or else by line", async () => {
  const lists = await read("a-1 x\nb-1 y\nc-1 z");
  const references = async (text: string) => (await withReferences(lists, text)).map(({ reference }) => reference);
  expect(await references("b cha bo\nc\nd sala\na yebo")).toEqual(["yebo", "cha bo", ""]);
  expect(await references("a yebo\n\ncha bo")).toEqual(["a yebo", "", "cha bo"]);
  await expect(references("a yebo\nb cha")).rejects.toThrow('line 3: "c" has no reference');
  await expect(references("")).rejects.toThrow("3 lists and 0 references");
  await expect(references("yebo\ncha")).rejects.toThrow("3 lists and 2 references");
});
