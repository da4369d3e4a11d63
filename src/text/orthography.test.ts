import { expect, test } from "vitest";
import { languageProfile } from "./language.ts";
import { Orthography } from "./orthography.ts";

const of = (code) => new Orthography(languageProfile(code));

test.each([
  ["zul", "eThekwini", "prefix:e name:Thekwini"],
  ["zul", "UJesu", "prefix:U name:Jesu"],
  ["zul", "KwaZulu-Natal", "prefix:Kwa name:Zulu hyphen:- name:Natal"],
  ["zul", "iANC", "prefix:i name:ANC"],
  ["zul", "ama-akhawunti", "prefix:ama hyphen:- stem:akhawunti"],
  ["zul", "Ezingu-54", "prefix:Ezingu hyphen:- number:54"],
  ["zul", "ngo2012", "prefix:ngo number:2012"],
  ["zul", "ngakho-ke", "stem:ngakho hyphen:- stem:ke"],
  ["zul", "Dube-Ncube", "stem:Dube hyphen:- name:Ncube"],
  ["zul", "ANC", "stem:ANC"],
  ["sna", "VaMoyo", "prefix:Va name:Moyo"],
  ["sna", "zvakasiyana-siyana", "stem:zvakasiyana hyphen:- stem:siyana"],
  ["eng", "iPhone", "stem:iPhone"],
])("the parts of %s %s", (code, word, expected) => {
  expect(
    of(code)
      .partsOf(word)
      .map(({ role, text }) => `${role}:${text}`)
      .join(" "),
  ).toBe(expected);
});

test("a foreign stem can be found behind a prefix", () => {
  expect(of("zul").stemsOf("yelockdown")).toContain("lockdown");
  expect(of("zul").stemsOf("ku-Twitter")).toEqual(["twitter"]);
});

test("look-up folds apostrophes, invisible characters and only the language's own variants", () => {
  expect(of("kik").lookupForm("\ufeffNG’O\u00adNDÛ")).toBe("ng'ondũ");
  expect(of("kik").lookupForm("Gīkúyu\u0302")).toBe("gĩkũyũ");
  expect(of("nso").lookupForm("sets\u030chabî")).toBe("setšhabî");
});
