import fc from "fast-check";
import { expect, test } from "vitest";
import { udhrLines } from "../../scripts/udhr.js";
import { trainTextModel } from "../lm/trainer.ts";
import { trainWordModel } from "../lm/words/trainer.ts";
import { countWords, readCorpus } from "../text/corpus.ts";
import { languageProfile } from "../text/language.ts";
import { SpellChecker } from "./checker.ts";
import { checkText, fixText } from "./document.ts";
import { evaluateSpelling } from "./evaluate.ts";
import { readWordList } from "./personal.ts";
import { fitThreshold } from "./threshold.ts";

async function modelsOf(code, lines) {
  const language = languageProfile(code);
  const words = await trainWordModel(await countWords(lines), { language });
  return {
    language,
    words,
    textModel: await trainTextModel(lines, { unit: "character", order: 9, foldCase: true }),
    threshold: -1,
  };
}
const often = (line, times = 20) => Array(times).fill(line);
const declaration = udhrLines("zul");
const zulu = await modelsOf("zul", [
  ...declaration,
  ...often("Abantu bahlala eThekwini ngoba bathanda i-lockdown ngakho-ke."),
  ...often("Izingane zifunda isikole."),
  ...often("Ubaba ufunda incwadi."),
  ...often("Umama ufunga isifungo."),
  "Abantu bahlala eThekwini ngoba bathqanda.",
]);
const checker = new SpellChecker(zulu);
const firsts = (line, by = checker) => by.check(line).map(({ word, suggestions }) => `${word} → ${suggestions[0]}`);
const gather = async (items) => {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
};

test.each([
  ["abantu bahlaal eThekwini", "bahlaal → bahlala"],
  ["Abnatu bahlala", "Abnatu → Abantu"],
  ["ABANTU BATHADNA", "BATHADNA → BATHANDA"],
  ["bahlala eThekwnii", "eThekwnii → eThekwini"],
  ["bahlala waseThekwnii", "waseThekwnii → waseThekwini"],
  ["abantu bthanad", "bthanad → bathanda"],
  ["abantubahlala eThekwini", "abantubahlala → abantu bahlala"],
  ["Izin gane zifunda", "Izin gane → Izingane"],
  ["ngakoh-ke", "ngakoh-ke → ngakho-ke"],
  ["ngoba bathqanda", "bathqanda → bathanda"],
  ["Ubaba ufunxa incwadi", "ufunxa → ufunda"],
  ["Umama ufunxa isifungo", "ufunxa → ufunga"],
])("flags %s", (line, expected) => {
  expect(firsts(line)).toEqual([expected]);
});

test.each([
  "",
  "namalungelo abo",
  "bahlala noNkosinathi ngo-2010 noR100",
  "ku-twitter yelockdown",
  "uMnu. Dlamini ufun’ incwadi",
  "https://abnatu.org/bahlaal abnatu@example.com @abnatu 12:30",
  "Calderón α µg",
  "aban\u00adtu\u00a0bah\u200blala",
])("accepts %j", (line) => {
  expect(firsts(line)).toEqual([]);
});

test("restores dropped marks, and takes variants and decomposed letters as right", async () => {
  const swahili = new SpellChecker(await modelsOf("swa", [...udhrLines("swh"), ...often("Ana ng'ombe wengi.", 5)]));
  expect(firsts("Ana ngombe na ng’ombe na ng’obme", swahili)).toEqual(["ngombe → ng'ombe", "ng’obme → ng’ombe"]);
  const gikuyu = new SpellChecker(await modelsOf("kik", often("mũndũ wa bũrũri ũyũ")));
  expect(firsts(`mundu wa bûrûri ${"ũyũ".normalize("NFD")}`, gikuyu)).toEqual(["mundu → mũndũ"]);
});

test("the way marks are typed, in training or in the text, changes no finding, and suggestions follow the text's", async () => {
  const lines = [
    ...often("mũndũ wa bũrũri ũyũ nĩ ngʼondu"),
    ...often("ũthamaki wa igũrũ", 3),
    ...often("mũthamaki wa thĩ"),
  ];
  const gikuyu = new SpellChecker(await modelsOf("kik", lines));
  const line = "ũthamaki wa igũrũ nĩ ng'ondu ngondu bũrrũi";
  const expected = ["ngondu → ng'ondu", "bũrrũi → bũrũri"];
  const circumflex = (text) => text.replaceAll("ũ", "û").replaceAll("ĩ", "î");
  const doubts = (text) => gikuyu.check(text).map(({ doubt }) => doubt);
  for (const retype of [
    (text) => text,
    circumflex,
    (text) => text.normalize("NFD"),
    (text) => text.replaceAll("'", "’"),
  ]) {
    expect(firsts(retype(line), gikuyu)).toEqual(expected.map(retype));
    expect(doubts(retype(line))).toEqual(doubts(line));
  }
});

test("the language's own apostrophe is no slip, though the training text lacks it", async () => {
  expect(firsts("Wako ng'ambo", new SpellChecker(await modelsOf("swa", often("Wako ngambo"))))).toEqual([]);
});

test.each([
  "/home/X/X.txt ./X X.md my_X_var isolezwe.africa/X C:\\X",
  "[ref]: X\n[abantu][X] [^X] ![](<a X>)",
  '<Foo X="1"> <X-tag> <img\nsrc="X">',
  "<script>\nX\n</script> <pre>X</pre> <!-- X -->",
  "`abantu\nX` ``X ` X``",
  "1. ```\n   X\n   ```",
  "~~~~~~~~~",
  "`<script>`",
  "X-\nX",
])("passes over %j, and checks what follows", async (text) => {
  const findings = await gather(checkText(checker, `${text}\n_X_ abantu/X`.replaceAll("X", "abnatu")));
  const line = text.split("\n").length + 1;
  expect(findings).toMatchObject([
    { line, column: 2 },
    { line, column: 17 },
  ]);
});

test("warns of code that is never closed", async () => {
  const warnings = [];
  await gather(checkText(checker, "abantu\n```\nabnatu", { onWarning: (message) => warnings.push(message) }));
  expect(warnings).toEqual([expect.stringMatching(/2.*never closed/)]);
});

test("warns of a text in another language", async () => {
  const warnings = [];
  await gather(checkText(checker, udhrLines("xho"), { onWarning: (message) => warnings.push(message) }));
  expect(warnings).toEqual([expect.stringMatching(/more like isiXhosa.*check the pack/)]);
});

test("a personal word is accepted behind prefixes, and suggested", async () => {
  const personal = await readWordList("\ufeff# mine\r\n1. ‘Bahlaal’, Qwyzzle/AB\r\nabnatu # not this");
  expect(personal).toEqual(["Bahlaal", "Qwyzzle", "abnatu"]);
  expect(firsts("bahlaal nabnatu uQwyzzle ngeqwyzzle uQwyzle", new SpellChecker(zulu, { personal }))).toEqual([
    "uQwyzle → uQwyzzle",
  ]);
});

test("strictness flags more, and has limits", () => {
  const flagged = (strictness) =>
    new SpellChecker(zulu, { strictness, suggestions: 0 }).check(udhrLines("xho").join(" ")).length;
  expect(flagged(-5)).toBeLessThan(flagged(0));
  expect(flagged(0)).toBeLessThan(flagged(5));
  expect(() => flagged(11)).toThrow(/from -10 to 10/);
});

test("any line gives ordered mistakes that quote it", () => {
  const unit = fc.oneof(
    fc.constantFrom(..."abntuU -'’.1 ", "abantu", "e\u0301", "😀", "\u00ad", "İ"),
    fc.string({ unit: "binary", maxLength: 1 }),
  );
  fc.assert(
    fc.property(fc.string({ unit, size: "medium" }), (line) => {
      let done = 0;
      for (const { word, start, end, suggestions, confidence } of checker.check(line)) {
        expect([start >= done, line.slice(start, end), confidence >= 0 && confidence <= 1]).toEqual([true, word, true]);
        expect(suggestions).not.toContain(word);
        done = end;
      }
    }),
    { numRuns: 300 },
  );
  expect(checker.check("ba".repeat(5000))).toMatchObject([{ start: 0, end: 10000, suggestions: [] }]);
});

const markdown = "😀 abnatu `abnatu` [abantu](abnatu.md)\r\n```\r\nabnatu\r\n```\r\n\r\nbahlala  eThekwnii abnatu";

test("a text's findings have lines and columns, and leave out code", async () => {
  const findings = await gather(checkText(checker, markdown));
  expect(findings.map(({ line, column }) => `${line}:${column}`)).toEqual(["1:3", "6:10", "6:20"]);
});

test("fix changes only what is sure, and keeps the rest as it is", async () => {
  const fixed = async (text) => (await gather(fixText(checker, text))).join("");
  expect(await fixed(markdown.replace("eThekwnii", "eThekwini"))).toBe(
    "😀 abantu `abnatu` [abantu](abnatu.md)\r\n```\r\nabnatu\r\n```\r\n\r\nbahlala  eThekwini abantu",
  );
  expect(await fixed("ufunxa\n")).toBe("ufunxa\n");
});

test("dev text sets a threshold at which few of its words are flagged and far more of its typos", async () => {
  const cut = Math.floor(declaration.length * 0.7);
  const [models, dev] = [await modelsOf("zul", declaration.slice(0, cut)), declaration.slice(cut)];
  const threshold = await fitThreshold(models.words, await readCorpus(dev), models);
  const { accepted, oneEdit } = await evaluateSpelling({ ...models, threshold }, dev);
  expect(accepted).toBeGreaterThan(0.95);
  expect(oneEdit.caught).toBeGreaterThan(10 * (1 - accepted));
  expect(oneEdit.first).toBeLessThanOrEqual(oneEdit.suggested);
});
