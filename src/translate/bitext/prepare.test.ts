import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { toyBitext } from "../../../test/toy-bitext.ts";
import { languageProfile } from "../../text/language.ts";
import {
  cleanBitext,
  filterBitext,
  formatTmx,
  formatTsv,
  prepareBitext,
  readBitext,
  splitDocuments,
  stripMarkup,
} from "./index.ts";

const PROFILES = { sourceProfile: languageProfile("zul"), targetProfile: languageProfile("eng") };
const bitextOf = (pairs: string[][]) => ({ source: pairs.map(([a]) => a), target: pairs.map(([, b]) => b) });

it.each([
  ['<p class="x">Sawu<b>bona</b></p>', "\nSawubona\n"],
  ["a<br/>b<!-- c --><script>if (a<b) x</script>", "a\nb"],
  ['<g id="1">a</g><x/> <seg>b</seg>', "a b"],
  ["&lt;i&gt;R&amp;amp;D&lt;/i&gt; &eacute;&#361;", "R&D éũ"],
  ["<html><p>one\nline</p></html>", "\n\none line\n\n"],
  [
    "a < b > c, <your name>, <name>, <a@b.za>, AT&T, ?a=1&copy=2",
    "a < b > c, <your name>, <name>, <a@b.za>, AT&T, ?a=1&copy=2",
  ],
])("stripMarkup takes %j to %j", (text, bare) => {
  expect(stripMarkup(text)).toBe(bare);
});

it("cleanBitext counts what it did, and keeps a sentence's other translations", () => {
  const pairs = [
    ["mũ ndũ", "a"],
    [" mu\u0303\u00a0 <b>ndũ</b>\u200b", "a"],
    ["mũ ndũ", "b"],
    ["<br>", "c"],
  ];
  const { bitext, counts } = cleanBitext(bitextOf(pairs));
  expect(bitext).toEqual(bitextOf([pairs[0], pairs[2]]));
  expect(counts).toEqual({ read: 4, markup: 2, empty: 1, duplicate: 1, kept: 2 });
  expect(() => cleanBitext({ source: ["a"], target: [] })).toThrow(/has 1 sentences and the target has 0/);
});

describe("filterBitext", () => {
  const pairs = bitextOf([
    ["Yebo.", "Yes, that is so."],
    ["Umama uyahamba.", "Mother is going."],
    ["Standard Bank", "standard bank."],
    ["This is not what the people said.", "They did not say so at all."],
    ["Cha.", "No, and there is a great deal more that could be said about it."],
  ]);

  it("gives each dropped pair its reason", async () => {
    const { dropped, counts } = await filterBitext(pairs, PROFILES);
    expect(dropped.map(({ reason }) => reason)).toEqual(["untranslated", "language", "length"]);
    expect(counts.kept).toBe(2);
    expect((await filterBitext(pairs, { ...PROFILES, keep: ["length", "language"] })).counts.kept).toBe(4);
  });

  it("warns when the sides seem swapped", async () => {
    const warnings: string[] = [];
    const swapped = bitextOf([["This is not what the people said.", "Akukhona lokhu abakushilo abantu."]]);
    await filterBitext(swapped, { ...PROFILES, onWarning: (message) => warnings.push(message) });
    expect(warnings).toContainEqual(expect.stringContaining("which side is the source"));
  });

  it("finds mismatched pairs of fitting length, and spares a sound corpus", async () => {
    const { source, target } = toyBitext(2000);
    const sound = { source: source.slice(0, 1000), target: target.slice(0, 1000) };
    expect((await filterBitext(sound)).counts.kept).toBeGreaterThan(995);
    const alike = (text: string) =>
      target.slice(1000).find(({ length }) => Math.abs(length - text.length) < 5) as string;
    const damaged = { ...sound, target: sound.target.map((text, at) => (at % 11 === 0 ? alike(text) : text)) };
    const dropped = (await filterBitext(damaged)).dropped.map((pair) => source.indexOf(pair.source));
    expect(dropped.filter((at) => at % 11 === 0).length).toBeGreaterThan(80);
    expect(dropped.filter((at) => at % 11 !== 0).length).toBeLessThan(10);
  });
});

describe("splitting", () => {
  const split = async (source: string[], options = {}) =>
    (await splitDocuments([{ source, target: [] }], { ...PROFILES, ...options }))[0].source;

  it("cuts at semicolons and colons if asked", async () => {
    const line = 'Wathi: "Woza ngo-10:30; uMnu. Dube ukhona;" wahamba. Bona http://a.org/b.';
    expect(await split([line])).toHaveLength(2);
    expect(await split([line], { split: "clauses" })).toEqual([
      "Wathi:",
      '"Woza ngo-10:30;',
      'uMnu. Dube ukhona;"',
      "wahamba.",
      "Bona http://a.org/b.",
    ]);
  });

  it("joins wrapped lines", async () => {
    expect(await split(["Umama", "uyahamba", " ", "Yebo"], { wrapped: true })).toEqual(["Umama uyahamba", "Yebo"]);
  });

  it("replaces a pair by its parts", async () => {
    const { source, target } = toyBitext(400);
    const [twos, theirs] = [source, target].map((side) =>
      side.flatMap((text, at) => (at % 2 === 0 ? `${text.slice(0, -1)}; ${side[at + 1]}` : [])),
    );
    const { bitext } = await prepareBitext({ source: twos, target: theirs }, { split: "clauses" });
    expect(bitext.source.length).toBeGreaterThan(390);
    expect([bitext.source[1], bitext.target[1]]).toEqual([source[1], target[1]]);
  });
});

it("reads back the TSV and TMX that it writes", async () => {
  const languages = { sourceLang: "zul", targetLang: "eng" };
  const side = fc.stringMatching(/^[a"=<&'ũ-]([a "<&>,]{0,8}[a"])?$/);
  const property = fc.asyncProperty(fc.array(fc.tuple(side, side), { minLength: 1 }), async (pairs) => {
    const bitext = bitextOf(pairs);
    for (const pieces of [formatTsv(bitext), formatTmx(bitext, languages)]) {
      expect(await readBitext({ bitext: [...pieces].join("") }, languages)).toMatchObject(bitext);
    }
  });
  await fc.assert(property, { seed: 1 });
});
