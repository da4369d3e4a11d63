import { mkdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const text = udhrLines("zul").join("\n");
const corpus = file("zul.txt", text);
const train = (name, ...flags) => {
  expect(izwi(["lm", "train", corpus, "--order", 3, ...flags, "-o", file(name)]).status).toBe(0);
  return file(name);
};
const evaluation = (model) => JSON.parse(izwi(["lm", "eval", "-m", model, corpus, "--json"]).stdout);

test.each(["a.txt", "new.izwi"])("an output in an input folder is refused: %s", (name) => {
  mkdirSync(file("folder"), { recursive: true });
  const inside = file("folder/a.txt", text);
  const { status, stderr } = izwi(["lm", "train", file("folder"), "-o", file(`folder/${name}`)]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("write outside that folder")]);
  expect(readFileSync(inside, "utf8")).toBe(text);
});

test("a segmenter is not overwritten by the model that uses it", () => {
  izwi(["segment", "train", "--method", "vowel", "-o", file("vowel.izwi")]);
  expect(izwi(["lm", "train", corpus, "--unit", file("vowel.izwi"), "-o", file("vowel.izwi")]).status).toBe(2);
});

test("outputs named .gz are compressed, and can be read again", () => {
  const model = train("m.izwi.gz", "--unit", "token");
  izwi(["lm", "export", "-m", model, "-o", file("m.arpa.gz")]);
  expect(gunzipSync(readFileSync(file("m.arpa.gz"))).toString()).toContain("\\3-grams:");
});

test("an exported model is imported with its own settings, and only with its own segmenter", () => {
  const model = train("bpe.izwi", "--unit", "bpe", "--marks", "both", "--fold-case");
  const other = train("other.izwi", "--unit", "bpe", "--marks", "both", "--fold-case", "--vocab-size", 100);
  expect(evaluation(other).signature).not.toBe(evaluation(model).signature);
  izwi(["lm", "export", "-m", model, "-o", file("bpe.arpa")]);
  const importWith = (unit) => izwi(["lm", "import", file("bpe.arpa"), "--unit", unit, "-o", file("again.izwi")]);
  expect(importWith(other).stderr).toContain("not those of this segmenter");
  expect(importWith(model).status).toBe(0);
  expect(evaluation(file("again.izwi")).bitsPerCharacter).toBeCloseTo(evaluation(model).bitsPerCharacter, 4);
});

test("a mistyped profile path is not taken for a language code", () => {
  expect(izwi(["text", "stats", corpus, "--lang", "lug.jsn"]).status).toBe(2);
});

test.each(["tokenize", "clean"])("text %s does not overwrite the profile it was given", (command) => {
  const profile = file("lug.json", '{"code":"lug"}');
  expect(izwi(["text", command, corpus, "--lang", profile, "-o", profile]).status).toBe(2);
  expect(readFileSync(profile, "utf8")).toBe('{"code":"lug"}');
});
