import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { trainTextModel } from "../src/lm/trainer.ts";
import { trainWordModel } from "../src/lm/words/trainer.ts";
import { Predictor } from "../src/predict/index.ts";
import { SpellChecker } from "../src/spell/index.ts";
import { countWords } from "../src/text/corpus.ts";
import { languageProfile } from "../src/text/language.ts";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const zulu = udhrLines("zul");
const training = ["lm", "train", file("train.txt", zulu.join("\n")), "--unit", "word", "--type", "factored"];
const SUCCESS = { status: 0, stderr: "" };

it("takes a segmenter, factors and a graph from files, and shows the graph", () => {
  expect(izwi(["segment", "train", file("train.txt"), "--method", "signatures", "-o", file("cuts")])).toMatchObject(
    SUCCESS,
  );
  const tags = [
    "word,tag",
    ...zulu
      .join(" ")
      .match(/\p{L}+/gu)
      .map((word) => `${word},${word.length}`),
  ];
  const graph = "stem | tag-1 prefix-1 -> stem | tag-1, unigrams";
  const flags = [
    ...["--factor-segmenter", file("cuts"), "--factor-file", file("tags.csv", tags.join("\r\n"))],
    ...["--backoff-graph", file("graph.txt", graph), "--alone"],
  ];
  expect(izwi([...training, ...flags, "-o", file("given")])).toMatchObject(SUCCESS);
  expect(izwi(["info", file("given")]).stdout).toContain("stem | prefix-1 tag-1 -> stem | tag-1, unigrams");
  const [seen, jumbled] = izwi(
    ["lm", "score", "-m", file("given")],
    "Wonke umuntu unelungelo\nunelungelo umuntu Wonke\n",
  )
    .stdout.split("\n")
    .map(Number);
  expect(seen).toBeLessThan(jumbled);
});

it("finds the same graph and bytes on any number of threads", () => {
  const [one, two] = [1, 2].map((threads) => {
    expect(izwi([...training, "--classes", 10, "--threads", threads, "-o", file(`on${threads}`)])).toMatchObject(
      SUCCESS,
    );
    return readFileSync(file(`on${threads}`));
  });
  expect(one.equals(two)).toBe(true);
});

it.each([
  ["--backoff-graph", "word | word-1\nword | root-1\n", 'bad.txt:2: there is no factor "root"'],
  ["--factor-file", "noma\tCONJ\nfuthi\n", "bad.txt:2: this row has one column"],
])("names the file and line of a fault in %s", (flag, text, message) => {
  const { status, stderr } = izwi([...training, flag, file("bad.txt", text), "-o", file("refused")]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

it("serves prediction and spelling", async () => {
  const language = languageProfile("zul");
  const text = zulu.flatMap((line, at) => (at % 8 === 0 ? [line, "Izingane zidlala ngaphandle"] : [line]));
  const words = await trainWordModel(await countWords(text), { language });
  const textModel = await trainTextModel(text, { type: "factored", unit: "word", classes: 20 });
  const pack = { language, textModel, words, threshold: 0 };
  expect(JSON.stringify(new Predictor(pack).predict("Izingane zidlala ", { top: 1 }))).toContain("ngaphandle");
  const findings = new SpellChecker(pack).check("Izingane zidlaal ngaphandle");
  expect(findings.find(({ word }) => word === "zidlaal").suggestions[0]).toBe("zidlala");
});
