import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { languageProfile } from "./language.ts";
import { sentencesOf } from "./sentences.ts";
import { Tokenizer } from "./tokens.ts";

const tokenizerFor = (code) => new Tokenizer(languageProfile(code));
const zulu = tokenizerFor("zul");
const pieces = [
  "uMnu",
  "Ba",
  "ba",
  "ufun",
  "1",
  "www.",
  "a@b.co",
  "𐐀",
  "🎨",
  ..." \t\n\u00a0\ufeff\u00ad\u0303.,!?-'’‘“”\"(@",
];
const anyText = fc.oneof(
  fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30, size: "max" }),
  fc.string({ unit: "binary" }),
);
const withoutSpace = (text) => text.replace(/\p{White_Space}/gu, "");

function expectSpansOf(text, spans) {
  expect(withoutSpace(spans.map((span) => span.text).join(""))).toBe(withoutSpace(text));
  for (const span of spans) {
    expect(span.text).toBe(text.slice(span.start, span.end));
    expect(span.text !== "" && span.text.isWellFormed()).toBe(true);
  }
}

describe("tokens", () => {
  test.each([
    ["zul", "UJesu wathi: “Hamba eThekwini ngo-2010.”", "UJesu wathi : “ Hamba eThekwini ngo-2010 . ”"],
    ["zul", "uMnu. Zuma, UDkt. B.C. Mkhize noJ. Dube.", "uMnu. Zuma , UDkt. B.C. Mkhize noJ. Dube ."],
    ["zul", "uBab'Gumede (uR1,500.50) ngo-10:30... u- Dube", "uBab'Gumede ( uR1,500.50 ) ngo-10:30 ... u- Dube"],
    ["xho", "ufun’ ukuza ‘Ikasi Lam’ ngoku", "ufun’ ukuza ‘ Ikasi Lam ’ ngoku"],
    ["xho", "‘ufun’ ukuza’ ‘Classics’ ethi", "‘ ufun’ ukuza ’ ‘ Classics ’ ethi"],
    ["swa", "'Ng'ombe', ng’ombe na ngʼombe.", "' Ng'ombe ' , ng’ombe na ngʼombe ."],
    ["ven", "Ḓuvha ḽa u thoma!".normalize("NFD"), "Ḓuvha ḽa u thoma !".normalize("NFD")],
    ["zul", " \ufeffum\u00adlando\u00a0wa\u200bmi👨‍🎨! ", "\ufeffum\u00adlando wa\u200bmi 👨‍🎨 !"],
    ["slv", "»Čas je,« pravi dr. Novak—res.", "» Čas je , « pravi dr. Novak — res ."],
  ])("%s: %s", (code, line, expected) => {
    expect(tokenizerFor(code).spaced(line)).toBe(expected);
  });

  test("have kinds", () => {
    const line = "ngo-2010 3.5% $ ku-www.example.org/a?b=1, a.b@example.org. example.co.za #Zulu";
    expect([...zulu.tokens(line)].map(({ kind }) => kind).join(" ")).toBe(
      "word number punctuation symbol address punctuation address punctuation address address",
    );
  });

  test("hold all the text at their offsets, and `spaced` joins them", () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const tokens = [...zulu.tokens(text)];
        expectSpansOf(text, tokens);
        expect(zulu.spaced(text)).toBe(tokens.map((token) => token.text).join(" "));
      }),
      { numRuns: 1000 },
    );
  });
});

describe("sentences", () => {
  test.each([
    ["zul", "Kufike uMnu. Dlamini izolo.|Uhambile manje."],
    ["zul", "UNksz. Dube no-Dkt. J. Zuma bafikile!|“Ubani?” kubuza yena.|“Yimi.”|(Yebo.)|Cha.|eThekwini kuyashisa…"],
    ["zul", "1. Uthole uR1.5 million.|2. Hamba."],
    ["zul", "ufikile umnu. dube.|uhambile."],
    ["swa", "Alisema Dkt . Juma .|“ Ndiyo . ”|Basi"],
    ["fin", "Hän tuli 5. toukokuuta.|Hyvä."],
  ])("%s: %s", (code, expected) => {
    const sentences = [...sentencesOf(expected.replaceAll("|", " "), tokenizerFor(code))];
    expect(sentences.map(({ text }) => text).join("|")).toBe(expected);
  });

  test("end at a line's end, and where the space after a stop is missing", () => {
    expect([...sentencesOf("Isihloko\r\n\r\nUfikile.Uhambile", zulu)].map(({ start }) => start)).toEqual([0, 12, 20]);
  });

  test("hold all the text at their offsets", () => {
    fc.assert(
      fc.property(anyText, (text) => expectSpansOf(text, [...sentencesOf(text, zulu)])),
      { numRuns: 1000 },
    );
  });
});
