import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const lines = udhrLines("zul");
const text = lines.slice(0, 40).join("\n");
const train = file("train.txt", text);
const dev = file("dev.txt", lines.slice(40, 50).join("\n"));
const unseen = file("test.txt", lines.slice(50).join("\n"));
const QUICK = ["--type", "ngram", "class", "--unit", "word", "syllable"];
const compare = (args, input = "") => izwi(["lm", "compare", ...args, "--threads", 1], input);

test("lm compare reads standard input, holds some out, and prints a row for each type and unit", () => {
  const { status, stdout, stderr } = compare([...QUICK, "--lang", "zul"], text);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toMatch(/held-out words\n.*model +dev +95% interval +as document +size +training +chars\/s\n/s);
  expect(stdout.match(/^(ngram|class), (word|syllable) +\d\.\d{3} /gm)).toHaveLength(4);
});

test("it writes the best model, which lm eval measures alike, and both write reports", () => {
  const outputs = ["-o", file("best.izwi"), "--report", file("compare.html"), "--json"];
  const [best] = JSON.parse(compare([train, "--dev", dev, "--test", unseen, ...QUICK, ...outputs]).stdout).models;
  const { stdout } = izwi(["lm", "eval", "-m", file("best.izwi"), unseen, "--json", "--report", file("model.html")]);
  const { bitsPerCharacter } = JSON.parse(stdout);
  expect(best.test.line.bitsPerCharacter).toBeCloseTo(bitsPerCharacter, 9);
  expect(readFileSync(file("compare.html"), "utf8")).toMatch(/<svg.*on the test text/s);
  expect(readFileSync(file("model.html"), "utf8")).toContain(`${bitsPerCharacter.toFixed(3)} bits per character`);
});

test.each([
  [["--minutes", 0], "the minutes must be above 0"],
  [["--type", "transformer"], "Allowed choices"],
  [["--unit", "morph"], "a unit must be one of"],
  [["--test", unseen, "--report", unseen], "test.txt"],
  [["--dev", dev, "-o", dev], "dev.txt"],
])("lm compare refuses %j", (flags, message) => {
  const { status, stderr } = compare([train, ...flags]);
  expect(status).not.toBe(0);
  expect(stderr).toContain(message);
});

test("build with too few minutes packs its n-grams, and says what it skipped", () => {
  const args = ["build", train, "--max-size", "100kB", "--threads", 1];
  const { stdout } = izwi([...args, "--minutes", 0.0001, "-o", file("timed.izwi"), "--report", file("build.html")]);
  expect(stdout).toMatch(/\nchosen n-grams +\d.*\nSkipped class, word: there was no time.*\nPacked: chosen n-grams\n/s);
  expect(readFileSync(file("build.html"), "utf8")).toContain("Skipped class, word");
}, 30_000);
