import { existsSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const corpus = file("zul.txt", udhrLines("zul").join("\n"));
const verbs = (subjects, roots) =>
  subjects.flatMap((subject) => roots.map((root) => `${subject}ya${root}a\t${subject} ya ${root} a\n`)).join("");
const surfaceGold = file("surface.tsv", verbs(["ngi", "si", "ba", "u"], ["bon", "hamb", "thand", "fund", "khulum"]));
const canonicalGold = file("canonical.tsv", "lesicelo\tla i si celo\nnomuntu\tna u mu ntu\nnabantu\tna a ba ntu\n");
const [surface, canonical] = [file("surface.izwi"), file("canonical.izwi")];
const train = (output, ...args) => izwi(["segment", "train", ...args, "--method", "supervised", "-o", output]);
const apply = (model, input, ...args) => izwi(["segment", "apply", "-m", model, "--separator", "|", ...args], input);

beforeAll(() => {
  expect(train(surface, "--gold", surfaceGold, "--lang", "zul")).toMatchObject({ status: 0, stderr: "" });
  expect(train(canonical, "--gold", canonicalGold)).toMatchObject({ status: 0, stderr: "" });
}, 60_000);

describe("a surface model", () => {
  it("cuts a new word, and keeps its case", () => {
    expect(apply(surface, "Ngiyadlala\n").stdout).toBe("Ngi|ya|dlal|a\n");
  });

  it("lists its best analyses with their probabilities last", () => {
    const rows = apply(surface, "ngiyadlala", "--nbest", 3)
      .stdout.trimEnd()
      .split("\n")
      .map((row) => row.split("\t"));
    expect(rows[0]).toEqual(["ngiyadlala", "1", expect.any(String), "ngi|ya|dlal|a", expect.any(String)]);
    for (const [, , bits, , probability] of rows) expect(Number(probability)).toBeCloseTo(2 ** -bits, 1);
  });

  it("also learns from text, and from a related language's gold", () => {
    for (const more of [[corpus], ["--related", file("xho.tsv", verbs(["ndi"], ["theth", "bon"]))]]) {
      expect(train(file("more.izwi"), ...more, "--gold", surfaceGold).status).toBe(0);
      expect(readFileSync(file("more.izwi")).equals(readFileSync(surface))).toBe(false);
    }
  });

  it("is a unit for lm train", () => {
    izwi(["lm", "train", corpus, "--unit", surface, "-o", file("lm.izwi")]);
    expect(izwi(["lm", "score", "-m", file("lm.izwi")], "Ngiyabonga ũ!").stdout).toMatch(/^\d+\.\d+\n$/);
  });
});

describe("a canonical model", () => {
  it("gives underlying forms, and is scored without boundaries", () => {
    expect(apply(canonical, "lesicelo\n").stdout).toBe("la|i|si|celo\n");
    const { seen } = JSON.parse(izwi(["segment", "eval", "-m", canonical, canonicalGold, "--json"]).stdout);
    expect([seen.words, seen.wordAccuracy, seen.boundaries]).toEqual([3, 1, undefined]);
  });

  it.each([
    ["lm train", ["--unit", canonical]],
    ["segment train", ["--method", "bpe", "--within", canonical]],
    ["segment export", ["-m", canonical, "--format", "huggingface"]],
  ])("is refused by %s", (command, args) => {
    const { status, stderr } = izwi([...command.split(" "), corpus, ...args, "-o", file("none")]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/canonical\.izwi: .*cannot be joined again/)]);
    expect(existsSync(file("none"))).toBe(false);
  });
});

it("info names both kinds", () => {
  expect(izwi(["info", surface]).stdout).toContain(": supervised, ");
  expect(izwi(["info", canonical]).stdout).toContain(": canonical, ");
});

it("training without gold is refused", () => {
  expect(train(file("none"), corpus)).toMatchObject({ status: 2, stderr: expect.stringMatching(/with --gold/) });
});
