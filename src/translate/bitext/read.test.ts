import { describe, expect, it } from "vitest";
import { readBitext } from "./read.ts";

const PAIRS = { source: ["Sawubona.", "Hamba kahle."], target: ["Hello.", "Go well."] };
const SWAPPED = { source: PAIRS.target, target: PAIRS.source };
const ZULU_ENGLISH = { sourceLang: "zul", targetLang: "eng" };
const read = (bitext: string, options = {}) => readBitext({ bitext }, options);

describe("two texts", () => {
  it("keeps empty sides, and lets no line break in", async () => {
    const bitext = await readBitext({ source: "a\u2028b\n\n", target: "c\nd\n" });
    expect(bitext).toEqual({ source: ["a b", ""], target: ["c", "d"] });
  });

  it("refuses unequal lengths", async () => {
    await expect(readBitext({ source: "a\nb", target: "c" })).rejects.toThrow(/has 2 lines .* has 1/);
  });
});

describe("TSV", () => {
  it.each([
    ["no header", "Sawubona.\tHello.\r\n\t\r\nHamba kahle.\tGo well."],
    ["a title", "Greetings\t\n\nSawubona.\tHello.\nHamba kahle.\tGo well."],
    ["numbered rows", "1\tSawubona.\tHello.\t0.9\n2\tHamba kahle.\tGo well.\t0.8"],
    ["roles", "Made\ttoday\nid\tTarget\tSource text\nx\tHello.\tSawubona.\ny\tGo well.\tHamba kahle."],
    ["languages", "English\tNote\tisiZulu (zu-ZA)\nHello.\tok\tSawubona.\nGo well.\t\tHamba kahle."],
    ["a name in two words", "English\tIsi Zulu\nHello.\tSawubona.\nGo well.\tHamba kahle."],
    ["quoted cells", '"zu"\t"en"\n"Sawubona."\tHello.\n"Hamba\r\nkahle."\t"Go well."'],
  ])("reads a table with %s", async (_, text) => {
    expect(await read(text, ZULU_ENGLISH)).toEqual(PAIRS);
  });

  it("keeps quotation marks that are text", async () => {
    expect(await read('"Hamba," esho.\t"Go\n"Yebo"\tnow."')).toEqual({
      source: ['"Hamba," esho.', '"Yebo"'],
      target: ['"Go', 'now."'],
    });
    expect((await read('"""Hamba,"" esho."\tGo')).source).toEqual(['"Hamba," esho.']);
  });

  it("takes no sentence about languages for a header", async () => {
    expect((await read("Ngikhuluma isiZulu\tI speak English", ZULU_ENGLISH)).source).toHaveLength(1);
  });

  it("names the cause when it cannot choose columns", async () => {
    await expect(read("Sawubona,Hello")).rejects.toThrow(/put a tab/);
    await expect(read("xh\ten\nMolo\tHello", ZULU_ENGLISH)).rejects.toThrow(/no text in zu: its languages are xh, en/);
  });
});

describe("TMX", () => {
  const tmx = (body: string, prolog = "") =>
    `<?xml version="1.0"?>${prolog}\n<tmx version="1.4"><header srclang="EN-US"/><body>\n${body}</body></tmx>`;
  const variant = (language: string, segment: string) => `<tuv xml:lang="${language}"><seg>${segment}</seg></tuv>`;
  const units =
    `<tu><note>x</note>${variant("zu-ZA", "Sawubona&#46;")}${variant("en-GB", "<![CDATA[Hello.]]>")}</tu>` +
    `<tu>${variant("eng", '<bpt i="1">&lt;b&gt;</bpt>Go<ept i="1">&lt;/b&gt;</ept><ph>&lt;br/&gt;</ph><hi>well</hi>.')}` +
    `${variant("ZUL", "Hamba\n   kahle.")}</tu>`;

  it("matches any form of a code, and leaves out formatting", async () => {
    expect(await read(tmx(units), ZULU_ENGLISH)).toMatchObject(PAIRS);
    expect(await read(tmx(units), { targetLang: "en" })).toMatchObject(PAIRS);
  });

  it("takes the header's source language if none is named", async () => {
    expect(await read(tmx(units))).toEqual({ ...SWAPPED, sourceLang: "en", targetLang: "zu" });
  });

  it("asks which of three languages are meant", async () => {
    const three = tmx(`${units}<tu>${variant("xh", "Molo")}</tu>`);
    await expect(read(three)).rejects.toThrow(/languages are en, zu, xh; name two/);
    expect(await read(three, ZULU_ENGLISH)).toMatchObject(PAIRS);
  });

  it("reads no DTD, and gives the line of a fault", async () => {
    expect(await read(tmx(units, '<!DOCTYPE tmx SYSTEM "tmx14.dtd">'), ZULU_ENGLISH)).toMatchObject(PAIRS);
    const entity = tmx(`<tu>${variant("zu", "&x;")}</tu>`, '<!DOCTYPE tmx [<!ENTITY x SYSTEM "x.txt">]>');
    await expect(read(entity)).rejects.toThrow(/line 3: .*undefined entity/);
  });
});
