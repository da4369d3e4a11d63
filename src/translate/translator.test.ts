import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toyTranslations } from "../../test/toy-grammar.ts";
import { concatenate } from "../core/arrays.ts";
import { decodeModelFile, encodeModelFile } from "../core/model-file.ts";
import { NgramModel } from "../lm/ngram/model.ts";
import { bleuOf } from "../metrics/translation/index.ts";
import { loadSegmenter } from "../segment/methods.ts";
import { languageProfile } from "../text/language.ts";
import { FEATURE_COUNT, STARTING_WEIGHTS } from "./features.ts";
import { TranslationModel } from "./model.ts";
import { trainTranslation } from "./training/trainer.ts";
import { Translator } from "./translator.ts";
import { findCandidates } from "./tune/candidates.ts";

const [zulu, english] = ["zul", "eng"].map(languageProfile);
const languages = { sourceLanguage: zulu, targetLanguage: english };
const bitext = toyTranslations(800);
const dev = toyTranslations(250, 2);
const model = await trainTranslation(bitext, { ...languages, dev });
const translator = new Translator(model);
const translate = (line) => translator.translate(line).text;
const bytesOf = (trained) => concatenate(Uint8Array, encodeModelFile(trained.store()));

describe("translating", () => {
  test.each([
    ["a verb form never seen", "Ihhashi lizofundisa umama.", "The horse will teach the mother."],
    ["an adjective after its noun", "Inja ingabiza isitha esikhulu.", "The dog can call the big enemy."],
    ["a new name and year", "Umama uzothola uSmith ngo-2031.", "The mother will find Smith in 2031."],
    ["a heading", "INJA IZOBIZA UMFANA.", "THE DOG WILL CALL THE BOY."],
    ["an acronym", "Inja izobiza uSABC.", "The dog will call SABC."],
    ["an item of a list", "- Inja izobiza umfana.", "- The dog will call the boy."],
    ["a numbered item", "2. Inja izobiza umfana.", "2. The dog will call the boy."],
    [
      "two sentences",
      "Inja izobiza umfana. Umama uzothola inja.",
      "The dog will call the boy. The mother will find the dog.",
    ],
    ["a fragment", "isitha esikhulu, manje", "the big enemy, now"],
    ["nothing", " \u200b ", ""],
  ])("%s", (_, line, wanted) => expect(translate(line)).toBe(wanted));

  test.each(["R250.00", "US$3.20", "COVID-19", "-5", "80%", "info@example.org"])(
    "%s is kept whole, without its prefix",
    (kept) => {
      expect(translate(`Inja izobiza ${kept} manje`).split(/,? /)).toContain(kept);
      if (kept !== "-5") expect(translate(`Inja izobiza umfana ngo-${kept}`)).toMatch(` in ${kept}`);
    },
  );

  test("a word is never left out piece by piece", () => {
    const careless = new Translator(model.with({ ...model.parts.weights, skippedLetters: 5, omissions: 5 }));
    expect(careless.translate("Inja uSmith qaqa").text).toBe("Inja Smith qaqa");
  });

  test("nearly every new sentence of the grammar comes out right", () => {
    const { source, target } = toyTranslations(100, 3);
    expect(source.filter((line, at) => translate(line) === target[at]).length).toBeGreaterThan(95);
  });

  test("a line as people type it is translated as a clean one is", () => {
    expect(translate("\ufeff Umama\u00a0uzo\u00adthola  u\u2011Smith.\t")).toBe(translate("Umama uzothola uSmith."));
  });

  test("each phrase says what it translates, and how", () => {
    const line = "  Inja izobiza uSmith qqq.";
    const { text, phrases } = translator.translate(line);
    const traced = phrases.map((phrase) => [
      line.slice(phrase.sourceStart, phrase.sourceEnd),
      text.slice(phrase.start, phrase.end),
      phrase.origin,
    ]);
    expect(traced).toContainEqual(["Smith", "Smith", "copy"]);
    expect(
      traced
        .map(([source]) => source)
        .join("")
        .replaceAll(" ", ""),
    ).toBe(line.replaceAll(" ", ""));
    expect(traced.find(([source]) => source === "qqq")).toEqual(["qqq", "qqq", expect.not.stringMatching("table")]);
  });

  test("n-best lists are in order, and differ", () => {
    const odd = "Manje esikhulu inja thola, umama enkulu ingabiza.";
    const list = translator.best(odd, 20);
    expect(new Set(list.map(({ text }) => text)).size).toBeGreaterThan(5);
    expect(list.map(({ score }) => score)).toEqual(list.map(({ score }) => score).sort((a, b) => b - a));
    expect(list[0]).toEqual(translator.translate(odd));
  });

  test("a long line is translated sentence by sentence, with offsets into all of it", () => {
    const line = "Inja izobiza umfana. ".repeat(60);
    const { text, phrases } = translator.translate(line);
    expect(text.toLowerCase().match(/dog will call/g)).toHaveLength(60);
    expect(Math.max(...phrases.map(({ sourceEnd }) => sourceEnd))).toBe(line.length - 1);
  });

  test.each([
    "a".repeat(100_000),
    "a-".repeat(20_000),
    "u".repeat(40).concat(" ").repeat(100),
    "(".repeat(3000),
    "\ufdd0",
  ])("odd line %# gives one line", (line) => expect(translate(line)).not.toMatch(/[\n\ufdd0]/));

  test("any line keeps its numbers, and its translation does not depend on earlier lines", () => {
    const parts = fc.constantFrom(
      "inja",
      " ",
      " ",
      "ngo-",
      "u",
      "R",
      "12",
      "7",
      "-",
      ".",
      "'",
      "😀",
      "é",
      "\u0301",
      "<b>",
    );
    const numbersIn = (text) => (text.match(/\d+/g) ?? []).join("").split("").sort();
    fc.assert(
      fc.property(fc.string({ unit: parts, maxLength: 20 }), (line) => {
        expect(numbersIn(translate(line))).toEqual(numbersIn(line));
        expect(new Translator(model).translate(line)).toEqual(translator.translate(line));
      }),
    );
  });

  test("what lies beyond five million characters is passed through", () => {
    const { text, phrases } = translator.translate(`Inja izobiza umfana.${" ".repeat(4_999_980)}Inja`);
    expect(text).toBe("The dog will call the boy. Inja");
    expect(phrases.at(-1)).toMatchObject({ sourceStart: 5_000_000, origin: "unknown" });
  });

  test("a model survives its file", () => {
    const load = (stored) => (stored.kind === "ngram" ? NgramModel.load(stored) : loadSegmenter(stored));
    const revived = TranslationModel.load(decodeModelFile(bytesOf(model)), load);
    expect(Buffer.compare(bytesOf(revived), bytesOf(model))).toBe(0);
    expect(new Translator(revived).best(dev.source[0], 5)).toEqual(translator.best(dev.source[0], 5));
  });
});

describe("training", () => {
  test("into pieces makes words that were never seen", async () => {
    const reversed = { source: bitext.target, target: bitext.source };
    const options = { sourceLanguage: english, targetLanguage: zulu, targetUnit: "syllable" };
    const back = new Translator(await trainTranslation(reversed, options));
    expect(back.translate("The horse will teach Smith in 2031.").text).toBe("Ihhashi lizofundisa uSmith ngo-2031.");
  });

  test("skips and counts empty, long and repeated pairs", async () => {
    const warnings = [];
    const source = ["inja", "", "inja", "inja ".repeat(300), "umama", "\u200b"];
    const target = ["dog", "cat", "dog", "dog", "mother", "cow"];
    const small = await trainTranslation({ source, target }, { onWarning: (warning) => warnings.push(warning) });
    expect(small.parts.recipe.pairs).toEqual({ read: 6, empty: 2, duplicate: 1, long: 1, kept: 2 });
    expect(warnings).toContainEqual(expect.stringContaining("skipped 2 with an empty side and 1 with a side of over"));
    await expect(trainTranslation({ source: [""], target: ["x"] })).rejects.toThrow("no pairs to learn from");
    await expect(trainTranslation({ source: ["a", "b"], target: ["x"] })).rejects.toThrow(/2.* 1/);
  });

  test("warns of swapped files", async () => {
    const warnings = [];
    const swapped = { source: dev.target, target: dev.source };
    await trainTranslation(swapped, { ...languages, units: ["word"], onWarning: (warning) => warnings.push(warning) });
    expect(warnings[0]).toMatch(/^the training source: the text does not fit isiZulu/);
  });

  test("counts all of a dev line that is too long to be searched whole", () => {
    const [source, target] = [dev.source, dev.target].map((lines) => [lines.slice(0, 30).join(" ")]);
    const [{ statistics }] = findCandidates.run(translator, { source, target });
    expect(bleuOf(statistics)).toBeGreaterThan(80);
  });

  test("has one empty candidate for a dev line with nothing to translate", () => {
    const [{ features }] = findCandidates.run(translator, { source: ["\u200b"], target: ["The dog."] });
    expect([...features]).toEqual(Array.from({ length: FEATURE_COUNT }, () => 0));
  });

  test("does not tune on pairs that it is trained on", async () => {
    const warnings = [];
    const same = await trainTranslation(dev, { ...languages, dev, onWarning: (warning) => warnings.push(warning) });
    expect(same.parts.weights).toEqual(STARTING_WEIGHTS);
    expect(warnings[0]).toContain("the dev text has 0 usable pairs");
  });

  test("without dev pairs, holds some out to tune on and then learns from them too", async () => {
    const { parts } = await trainTranslation(toyTranslations(4000), { ...languages, units: ["word"], tuningRounds: 1 });
    expect(parts.recipe.tuningPairs).toBeGreaterThan(99);
    expect(parts.memory.arrays.norms.length).toBe(parts.recipe.pairs.kept);
  });

  test.each(["aligning words", "tuning, round 2"])("stopped while %s, resumes to the same model", async (stop) => {
    const saved = new Map();
    const checkpoints = {
      load: async (name) => saved.get(name),
      save: async (name, stored) => saved.set(name, stored),
    };
    const controller = new AbortController();
    const onProgress = ({ stage, done }) => stage === stop && done === 1 && controller.abort("stop");
    const options = { ...languages, dev, checkpoints };
    await expect(trainTranslation(bitext, { ...options, onProgress, signal: controller.signal })).rejects.toBe("stop");
    const earlier = new Map(saved);
    expect(earlier.size).toBeGreaterThan(0);
    expect(Buffer.compare(bytesOf(await trainTranslation(bitext, options)), bytesOf(model))).toBe(0);
    for (const [name, stored] of earlier) expect(saved.get(name)).toBe(stored);

    // Other text must not take this run's stages.
    const other = toyTranslations(300, 9);
    const afresh = await trainTranslation(other, { ...languages, dev });
    expect(Buffer.compare(bytesOf(await trainTranslation(other, options)), bytesOf(afresh))).toBe(0);
  });
});
