import { expect, it } from "vitest";
import { udhrLines } from "../../../scripts/udhr.js";
import { readCorpus } from "../../text/corpus.ts";
import { trainTextModel } from "../trainer.ts";
import { UnitCoder } from "../unit-coder.ts";
import { affixesOf } from "./affixes.ts";
import { readFactorFile } from "./factor-file.ts";
import { unitFactors } from "./factors.ts";

const hyphens = { cuts: (word) => Array.from(word.matchAll(/-/g), ({ index }) => index + 1) };

it("takes a word's rarest piece for its stem", async () => {
  expect(await affixesOf(["Ngi-ya-dl-a", "ngi-ya-hamb-a", "bo"], hyphens, {})).toEqual([
    ["ngi-ya-", "ngi-ya-", ""],
    ["dl-", "hamb-", "bo"],
    ["a", "a", ""],
  ]);
});

it("gives units the same id where they share a factor", async () => {
  const corpus = await readCorpus("ba-dl-a si-dl-a\nba-hamb-a si-lal-a ba-fik-a si-bon-a");
  const coder = UnitCoder.learn(corpus);
  const options = { classes: 2, factorSegmenter: hyphens, factorFile: "form,lemma\nba-hamb-a,go\nba-fik-a,go" };
  const factors = await unitFactors(coder, coder.encodeCorpus(corpus), options);
  const shared = (...words) =>
    factors
      .filter(({ ids }) => new Set(words.map((word) => ids[coder.encode(word)[0]])).size === 1)
      .map(({ name }) => name);
  expect(shared("ba-dl-a", "si-dl-a")).toEqual(["class2", "common", "stem", "suffix", "lemma"]);
  expect(shared("ba-dl-a", "ba-fik-a")).toEqual(["class2", "common", "prefix", "suffix"]);
});

it.each([
  [{ unit: "word", type: "class", classes: 2 }, ["word", "class5", "common", "prefix", "stem", "suffix"]],
  [{ unit: "syllable" }, ["word", "class5"]],
])("has an id of each factor for every unit of a coder with %o", async (options, names) => {
  const [{ coder }] = (await trainTextModel(udhrLines("zul"), options)).components;
  const text = coder.encodeCorpus(await readCorpus(udhrLines("zul").slice(20)));
  const factors = await unitFactors(coder, text, { classes: 5 });
  expect(factors.map(({ name }) => name)).toEqual(names);
  for (const { ids, size } of factors) {
    expect(ids).toHaveLength(coder.units.size);
    expect(ids.lastIndexOf(0)).toBe(0);
    expect(ids.every((id) => id >= 0 && id < size)).toBe(true);
  }
});

it.each([
  "word\tlemma\ttag\nna\tna\tADP\nna\tna\tCONJ\nna\t\tCONJ\nmũndũ\tndũ\tNOUN\n,\t_\tPUNCT",
  '\ufeffMy list\r\n\r\n"Word","Lemma","Tag"\r\nna, na, CONJ,\r\n,,\r\nmu\u0303ndu\u0303,ndũ,NOUN\r\n",",,PUNCT',
  "lemma\ttag\ttoken\nna\tCONJ\tna\nndũ\tNOUN\tmũndũ\n\tPUNCT\t,",
  ";word;lemma;tag\n;na;na;CONJ\n;mũndũ;ndũ;NOUN\n;,;;PUNCT",
  "# from a tagger\nform  lemma tag\n na na CONJ \nmũndũ ndũ NOUN\n, _ PUNCT",
])("reads a table however it is saved %#", async (text) => {
  const { names, rows } = await readFactorFile(text, []);
  expect(names).toEqual(["lemma", "tag"]);
  expect(Object.fromEntries(rows)).toEqual({ na: ["na", "CONJ"], mũndũ: ["ndũ", "NOUN"], ",": [undefined, "PUNCT"] });
});

it("reads CoNLL-U, and names columns that have no heading or a taken one", async () => {
  const row = (...cells) => [...cells, ...Array(10 - cells.length).fill("_")].join("\t");
  const conllu = await readFactorFile(["# text = on", row("1-2", "ettei"), row("1", "on", "olla", "AUX")], []);
  expect(conllu).toMatchObject({ names: ["lemma", "upos"], rows: new Map([["on", ["olla", "AUX"]]]) });
  expect((await readFactorFile("on olla AUX", [])).names).toEqual(["column2", "column3"]);
  expect((await readFactorFile("word\tstem\tNoun class\na\tb\tc", ["stem"])).names).toEqual([
    "file_stem",
    "noun_class",
  ]);
});

it.each([
  ["", /0 columns of factors/],
  ["a\tb\nc d", /line 2: this row has one column/],
  ["a b c\nd e", /line 2: this row has 2 columns, and another 3/],
  ["word,tag\na,b,c", /line 2: this row has 3 columns, and the header 2/],
  ["a 1 2 3 4 5 6 7", /7 columns of factors/],
])("refuses %j", async (text, message) => {
  await expect(readFactorFile(text, [])).rejects.toThrow(message);
});
