import { describe, expect, test } from "vitest";
import { udhrLines } from "../../scripts/udhr.js";
import { countWords } from "./corpus.ts";
import { foreignLineTest, languageWarning } from "./fit.ts";
import { builtInProfiles, languageProfile, parseProfile } from "./language.ts";

describe("profiles", () => {
  test("are found by any form of their code", () => {
    for (const code of ["zul", "zu", "ZU", "zu-ZA", "zu_ZA", "isiZulu"]) expect(languageProfile(code).code).toBe("zul");
    expect(languageProfile().code).toBe("und");
    expect(languageProfile("LUG")).toEqual({ ...languageProfile(), code: "lug", name: "lug" });
  });

  test("survive JSON", () => {
    for (const profile of builtInProfiles()) expect(parseProfile(JSON.parse(JSON.stringify(profile)))).toEqual(profile);
  });

  test("take words as people type them", () => {
    expect(parseProfile({ code: "x", commonWords: " Ng’a  U\u0303", abbreviations: ["Mw."] })).toMatchObject({
      commonWords: ["ng'a", "ũ"],
      abbreviations: ["mw"],
    });
  });

  test.each([
    [null, "a language profile must be an object"],
    [{}, '"code" is missing'],
    [{ code: "x", vowels: "a" }, '"vowels" is no field'],
    [{ code: "x", syllables: { longVowels: "yes" } }, '"syllables.longVowels" must be true or false'],
    [{ code: "x", variants: { î: "ii" } }, '"variants.î" must be one letter'],
  ])("refuse %j", (json, message) => {
    expect(() => parseProfile(json)).toThrow(message);
  });
});

describe("fit", () => {
  const warningFor = async (translation, code) =>
    languageWarning(await countWords(udhrLines(translation)), languageProfile(code));

  test.each("zul xho ssw nbl sna nso sot tsn tso_MZ tso_ZW ven swh eng lug fin".split(" "))(
    "%s fits itself, line by line and as a whole",
    async (code) => {
      expect(await warningFor(code, code)).toBeUndefined();
      expect(udhrLines(code).filter(foreignLineTest(languageProfile(code)))).toEqual([]);
    },
  );

  test.each([
    ["sot", "nso", "more like Sesotho"],
    ["tsn", "nso", "more like Setswana"],
    ["xho", "zul", "more like isiXhosa"],
    ["fin", "zul", "few of that language's common words"],
  ])("%s does not fit %s", async (translation, code, message) => {
    expect(await warningFor(translation, code)).toContain(message);
  });

  test("English lines are foreign, and English titles are not", () => {
    const isForeign = foreignLineTest(languageProfile("zul"));
    expect(udhrLines("eng").filter(isForeign).length).toBeGreaterThan(0.9 * udhrLines("eng").length);
    expect(isForeign("Ufunda e-University of the Free State ngoba uthanda iBank of England.")).toBe(false);
  });
});
