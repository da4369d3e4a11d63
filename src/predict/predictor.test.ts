import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { udhrLines } from "../../scripts/udhr.js";
import { tokenizeCorpus } from "../lm/tokenization.ts";
import { trainTextModel } from "../lm/trainer.ts";
import { trainWordModel } from "../lm/words/trainer.ts";
import { readCorpus, wordCountsOf } from "../text/corpus.ts";
import { languageProfile } from "../text/language.ts";
import { Orthography } from "../text/orthography.ts";
import { evaluatePrediction, Predictor, TypingSession } from "./index.ts";

const times = (count, ...lines) => new Array(count).fill(lines).flat();

async function modelsOf(code, lines, recipe = {}) {
  const language = languageProfile(code);
  const textModel = await trainTextModel(lines, { unit: "syllable", language, foldCase: true, ...recipe });
  const tokens = wordCountsOf(tokenizeCorpus(await readCorpus(lines), textModel.tokens));
  return { language, textModel, words: await trainWordModel(tokens, { language }) };
}

const ZULU = [
  ...udhrLines("zul"),
  ...times(6, "Ngiyabonga kakhulu.", "Uhamba kahle.", "Uhlala eThekwini noZuma.", "Uthe i-ANC iyeza."),
  ...times(4, "Ethekwini kuyashisa.", "Kusho uJesu, kusho Zuma."),
];
let zulu: Awaited<ReturnType<typeof modelsOf>>;
let predictor: Predictor;
beforeAll(async () => {
  zulu = await modelsOf("zul", ZULU, { unit: ["word", "syllable", "character"], dev: ZULU.slice(0, 10) });
  predictor = new Predictor(zulu);
});
const offers = (text, top = 3) => predictor.predict(text, { top }).words;

describe("Predictor", () => {
  it.each([
    ["Ngiyabonga ", "kakhulu"],
    ["Ngiyabonga ka", "kakhulu"],
    ["Uhamba ka", "kahle"],
    ["Uhamba kahle.\r\nNgiyab", "Ngiyabonga"],
    ["Ethek", "EThekwini"],
    ['Uhamba kahle. "Ethek', "EThekwini"],
    ["ethek", "eThekwini"],
    ["zum", "Zuma"],
    ["Uhlala ethek", "eThekwini"],
    ["Uhamba Kah", "Kahle"],
    ["UJ", "UJesu"],
    ["NGIYABONGA KAKH", "KAKHULU"],
    ["NGIYABONGA K", "KAKHULU"],
    ["UHAMBA ", "KAHLE"],
    ["NGIYABONGA k", "kakhulu"],
    ["Uthe I-ANC Z", "Zuma"],
    ["Uthe i-", "i-ANC"],
    ["Kusho uJesu,", "kusho"],
    ["Ngiyabonga ka\u00adkh", "ka\u00adkhulu"],
    ["Ngiyabonga kkah", "kakhulu"],
    ["Ngyabo", "Ngiyabonga"],
    ["Uhlala eTjekw", "eThekwini"],
  ])("after %j offers %s first", (text, word) => {
    expect(offers(text)[0]).toBe(word);
  });

  it("says what a word would replace", () => {
    expect(["", "Uthe ", 'Uthe "i-A', "a--be", "'yeb"].map((text) => predictor.predict(text).start)).toEqual([
      0, 5, 6, 3, 1,
    ]);
  });

  it.each([
    ["Ngiyabonga,", "Ngiyabonga, "],
    ["Uthe 'ngiyabonga'", "Uthe 'ngiyabonga' "],
    ["Uthe ‘ngiyabonga kakhulu’", "Uthe ‘ngiyabonga kakhulu’ "],
    ['Uthe "yebo."', 'Uthe "yebo." '],
    ["Ngiyabonga, ", "Ngiyabonga, "],
    ['Uthe:"', 'Uthe:"'],
    ["Uthe (", "Uthe ("],
    ["yena/", "yena/"],
    ["Uthe 'yebo' uBab'", "Uthe 'yebo' "],
  ])("puts a word for %j after %j", (text, kept) => {
    const { start, gap } = predictor.predict(text);
    expect(text.slice(0, start) + gap).toBe(kept);
    const session = new TypingSession(predictor);
    session.type(text);
    session.accept("yebo");
    expect(session.text).toBe(`${kept}yebo `);
  });

  it.each(["", "."])("opens no sentence after an abbreviation, if the text ends it with %j", async (stop) => {
    const lines = [...ZULU, ...times(9, `Kusho uMnu${stop} Zuma.`, `Izilwane, isib${stop} inja.`)];
    const trained = new Predictor(await modelsOf("zul", lines));
    const texts = ["Kusho uMnu. ", "Kusho uMnu. Z", "Izilwane, isib. ", "Izilwane, isib. i"];
    expect(texts.map((text) => trained.predict(text).words[0])).toEqual(["Zuma", "Zuma", "inja", "inja"]);
  });

  it("offers names after a title that it has never seen", () => {
    expect(offers("Kusho uDkt. ")).toContain("Zuma");
    expect(offers("Kusho uDkt. ")).not.toEqual(offers("Kusho yena. "));
  });

  it("offers a form that it has never seen", () => {
    expect(ZULU.join(" ")).not.toContain("nakwamalungelo");
    expect(offers("Uthe nakwamalung")).toContain("nakwamalungelo");
  });

  it("offers a new name again, from this line or an earlier one", () => {
    expect(offers("Kusho uX")).not.toContain("uXyzzy");
    expect(offers("Uthe uXyzzy uyeza, kusho uX")[0]).toBe("uXyzzy");
    expect(offers("Uthe uXyzzy uyeza.\nUx")[0]).toBe("UXyzzy");
  });

  it("never offers a typo of the training text", async () => {
    const lines = [...ZULU, ...times(200, "Ngiyabonga kakhulu."), "Ngiyabonga kakhlu."];
    const models = await modelsOf("zul", lines);
    expect(models.words.lexicon.isSlip("kakhlu")).toBe(true);
    expect(new Predictor(models).predict("Ngiyabonga kakhl", { top: 20 }).words).not.toContain("kakhlu");
  });

  it("keeps the user's apostrophe, and restores one that is left out", async () => {
    const swahili = new Predictor(await modelsOf("swa", [...udhrLines("swh"), ...times(9, "Ana ng’ombe wengi.")]));
    const texts = ["Ana ng'o", "Ana ngʼ", "Ya'ni ana ng", "Ana ng", "Ana ngom", "'Ana ng'"];
    const words = ["ng'ombe", "ngʼombe", "ng'ombe", "ng’ombe", "ng’ombe", "ng'ombe"];
    expect(texts.map((text) => swahili.predict(text).words[0])).toEqual(words);
  });

  it.each(["mũ", "mû", "mū", "mu\u0303", "mu\u0302"])("writes marked letters as in %j", async (typed) => {
    const gikuyu = new Predictor(await modelsOf("kik", times(9, "Nĩ mũrĩmi mwega.", "Nĩ andũ ega.")));
    const word = `murimi`.replace(/(?<=u|ri)/g, typed.normalize("NFD")[2]);
    expect(gikuyu.predict(`Ni ${typed}`).words[0]).toBe(typed.length === 2 ? word.normalize() : word);
  });

  it("restores dropped accents", async () => {
    const gikuyu = new Predictor(await modelsOf("kik", times(9, "Nĩ mũrĩmi mwega.", "Nĩ andũ ega.")));
    expect(gikuyu.predict("Ni murim").words[0]).toBe("mũrĩmi");
  });

  it("gives distinct whole words for any text, whatever it was asked before", () => {
    const orthography = new Orthography(zulu.language);
    const start = fc.tuple(fc.constantFrom(...ZULU), fc.nat(80)).map(([line, end]) => line.slice(0, end));
    const junk = fc.string({
      unit: fc.oneof(
        fc.constantFrom(..."aU'’- .\t\n\u0303\u200b1İß\ud83d"),
        fc.string({ unit: "binary", maxLength: 1 }),
      ),
    });
    const fresh = new Predictor(zulu);
    fc.assert(
      fc.property(start, fc.oneof(fc.constant(""), junk), fc.integer({ min: 1, max: 12 }), (line, end, top) => {
        offers(end + line);
        const words = offers(line + end, top);
        expect(words).toEqual(fresh.predict(line + end, { top }).words);
        expect(new Set(words.map((word) => orthography.lookupForm(word))).size).toBe(words.length);
        for (const word of words) expect(word).toMatch(/^[\p{L}\p{N}]([\p{L}\p{M}\p{N}\p{Cf}'’-]*[^\s'’-])?$/u);
        if (end === "") expect(words).toHaveLength(top);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it("offers nothing for what is too long to be a word, and goes on after it", () => {
    const long = "ba".repeat(5000);
    expect(predictor.predict(long)).toEqual({ words: [], start: long.length, gap: "" });
    expect(offers(`${long} Ngiyabonga ka`)[0]).toBe("kakhulu");
  });

  it("refuses a number of words out of range, and left marks", async () => {
    for (const top of [0, 101, 1.5]) expect(() => offers("", top)).toThrow("the number of words to offer");
    const models = await modelsOf("zul", ZULU, { marks: "left" });
    expect(() => new Predictor(models)).toThrow("left marks");
  });
});

describe("TypingSession", () => {
  it("makes room for other words, but keeps one that is by far the likeliest", () => {
    const session = new TypingSession(predictor);
    const first = session.type("Uthe uk").words;
    const [stateless, second] = [offers("Uthe uku"), session.type("u").words];
    const repeats = (words) => words.filter((word) => first.includes(word)).length;
    expect(repeats(second)).toBeLessThan(repeats(stateless));
    session.moveTo("Ngiyabonga kakhu");
    expect(session.type("l").words).toContain("kakhulu");
  });

  it("offers the same again after a backspace, and forgets when the word changes", () => {
    const session = new TypingSession(predictor, { top: 2 });
    session.type("Wonke u");
    const before = session.type("k");
    session.type("𝐮");
    expect(session.backspace()).toEqual(before);
    expect(session.moveTo(session.text)).toEqual(before);
    expect(session.moveTo("Bonke uku").words).toEqual(offers("Bonke uku", 2));
  });

  it("takes a word in place of what was typed", () => {
    const session = new TypingSession(predictor);
    expect(session.accept(session.type('"Ngyabo').words[0]).words[0]).toBe("kakhulu");
    expect(session.text).toBe('"Ngiyabonga ');
  });
});

describe("evaluatePrediction", () => {
  it("gives the figures that can be counted by hand", async () => {
    const models = await modelsOf("zul", [...times(9, "Yebo baba."), ...times(3, "Cha bhuti baba.")]);
    // izwi needs 1 + 1 keys, 2 + 1, and 4 for a word that it cannot spell; the list 2 + 1, 2 + 3, and 4.
    expect(await evaluatePrediction(models, "Yebo  baba.\r\n\r\nCha bhuti 12\nжжж", { top: 1 })).toEqual({
      keystrokesSaved: 1 - 9 / 24,
      wordListKeystrokesSaved: 1 - 12 / 24,
      nextWordRate: 3 / 5,
      offeredRate: 4 / 5,
      words: 5,
      keystrokes: 24,
      signature: "top:1|context:line|session:no|case:ignored",
    });
  });

  it("saves more in a session, and with the earlier lines", async () => {
    const text = [...times(2, "Kusho uXyzzy."), "Ukubona ukuhamba ngokukhululeka nokuhlala ezindaweni zabanye abantu."];
    const saved = async (options) => (await evaluatePrediction(zulu, text, options)).keystrokesSaved;
    const plain = await saved({});
    expect(await saved({ session: true })).toBeGreaterThan(plain);
    expect(await saved({ document: true })).toBeGreaterThan(plain);
  });

  it("refuses a text with no words, and can be cancelled", async () => {
    await expect(evaluatePrediction(zulu, "12 .\n")).rejects.toThrow("there are no words");
    await expect(evaluatePrediction(zulu, ZULU, { signal: AbortSignal.abort() })).rejects.toThrow("aborted");
  });
});
