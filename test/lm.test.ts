import { existsSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, it } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const lines = udhrLines("zul");
const corpus = file("train.txt", lines.slice(10).join("\n"));
const dev = file("dev.txt", lines.slice(0, 10).join("\n"));
const [model, mixture, refused] = ["model", "mixture", "refused"].map((name) => file(name));
const recipe = ["--unit", "bpe", "--vocab-size", 200, "--order", 4, "--marks", "right", "--dev", dev];

function lm(args, input = "") {
  const { status, stdout, stderr } = izwi(["lm", ...args], input);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}
const score = (path) => lm(["score", "-m", path, dev]).trimEnd().split("\n").map(Number);

beforeAll(() => {
  lm(["train", corpus, ...recipe, "-o", model]);
  lm(["train", corpus, "--unit", "word", "--unit", "syllable", "--dev", dev, "-o", mixture]);
});

describe("lm", () => {
  it("trains the same bytes from standard input, on one thread", () => {
    lm(["train", ...recipe, "--threads", 1, "-o", file("again")], lines.slice(10).join("\r\n"));
    expect(readFileSync(file("again")).equals(readFileSync(model))).toBe(true);
  });

  it("scores a number a line, which add up to eval's bits", () => {
    const bits = score(mixture).reduce((total, line) => total + line);
    const evaluation = JSON.parse(lm(["eval", "-m", mixture, dev, "--json"]));
    expect(evaluation).toMatchObject({ lines: 10, bits: expect.closeTo(bits, 2) });
    expect(lm(["eval", "-m", mixture, dev])).toContain(evaluation.bitsPerCharacter.toFixed(4));
    expect(lm(["score", "-m", model], "a\n\nb")).toMatch(/^(\d+\.\d{4}\n){3}$/);
  });

  it("samples as many lines as asked for, by the seed", () => {
    const [first, other] = [1, 2].map((seed) => lm(["sample", "-m", model, "--count", 3, "--seed", seed]));
    expect(first).toMatch(/^(.*\n){3}$/);
    expect(other).not.toBe(first);
  });

  it("exports n-grams and a segmenter from which the model can be imported", () => {
    lm(["export", "-m", model, "-o", file("arpa")]);
    lm(["export", "-m", model, "--format", "segmenter", "-o", file("pieces")]);
    const zipped = file("arpa.gz", gzipSync(readFileSync(file("arpa"))));
    lm(["import", zipped, "--unit", file("pieces"), "--marks", "right", "-o", file("imported")]);
    expect(score(file("imported"))).toEqual(score(model).map((bits) => expect.closeTo(bits, 2)));
  });

  it.each([
    ["from 1 to 16, not 17", ["train", corpus, "--order", 17]],
    ["from 4 to 12, not 2", ["train", corpus, "--quantize", 2]],
    ["unigrams cannot be pruned", ["train", corpus, "--prune-counts", "1,1"]],
    ['there is no file "words"', ["train", corpus, "--unit", "words"]],
    ["give some with --dev", ["train", corpus, "--unit", "word", "--unit", "bpe"]],
    ['"token" cannot be mixed', ["train", corpus, "--unit", "token", "--unit", "bpe", "--dev", dev]],
    ["empty.txt: ", ["train", file("empty.txt", "\n")]],
    ["dev.txt: this is not an ARPA file", ["import", dev]],
    [
      "needs both its segmenter",
      ["import", file("tiny.arpa", "\\data\\\nngram 1=1\n\\1-grams:\n-1 a\n\\end\\\n"), "--marks", "left"],
    ],
    ["--component: 1 (word), 2 (syllable)", ["export", "-m", mixture]],
    ["it has no segmenter", ["export", "-m", mixture, "--component", 1, "--format", "segmenter"]],
    ["dev.txt: not an izwi model file", ["export", "-m", dev]],
  ])("refuses with '%s', and writes nothing", (message, args) => {
    const { status, stdout, stderr } = izwi(["lm", ...args, "-o", refused]);
    expect(status).toBeGreaterThan(0);
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/\n\s+at /);
    expect([stdout, existsSync(refused)]).toEqual(["", false]);
  });
});
