import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { bin, izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const text = `${udhrLines("zul").join("\n")}\n`;
const corpus = file("zul.txt", text);
const train = (...args) => izwi(["segment", "train", ...args]);
const apply = (model, input, ...args) => izwi(["segment", "apply", "-m", file(model), ...args], input);
const join = (input) => izwi(["segment", "join"], input).stdout;

beforeAll(() => {
  for (const method of ["bpe", "unigram"]) {
    expect(train(corpus, "--method", method, "--vocab-size", 300, "-o", file(method))).toMatchObject({
      status: 0,
      stderr: "",
    });
  }
});

describe("segment train", () => {
  it("does not wait for text when the method needs none", async () => {
    const args = ["segment", "train", "--method", "syllable", "--lang", "zul", "-o", file("syllable")];
    expect(await once(spawn(process.execPath, [bin, ...args]), "exit")).toEqual([0, null]);
    expect(apply("syllable", "angihambi\n", "--separator", "|").stdout).toBe("a|ngi|ha|mbi\n");
  });

  it("reads standard input, and says what size it reached", () => {
    const { status, stderr } = izwi(["segment", "train", "--method", "bpe", "-o", file("tiny")], "mama baba\n");
    expect([status, stderr]).toEqual([0, expect.stringMatching(/warning: the vocabulary reached 5 pieces/)]);
  });

  it("refuses empty text, and an output that is its input", () => {
    expect(train("--method", "bpe", "-o", file("none")).stderr).toMatch(/there is no text/);
    expect(existsSync(file("none"))).toBe(false);
    expect(train(corpus, "--method", "bpe", "-o", corpus).status).toBe(2);
    expect(readFileSync(corpus, "utf8")).toBe(text);
  });
});

describe("segment apply", () => {
  it.each(["bpe", "unigram"])("and join give back every byte (%s)", (model) => {
    const awkward = `mama  baba…\r\n\nmũndũ 炽 👨‍🎨\na@@ b@@\r\tngiyabonga \n${"mũndũ".normalize("NFD")}`;
    const { stdout } = apply(model, awkward);
    expect(stdout).toContain("@@ …");
    expect(join(stdout)).toBe(awkward);
  });

  it.each([
    ["bpe", "--dropout 0.2"],
    ["unigram", "--sample 0.2"],
    ["unigram", "--sample 0.2 --nbest 4"],
  ])("varies by the seed alone (%s %s)", (model, flags) => {
    const [first, again, other] = [1, 1, 2].map(
      (seed) => apply(model, text, ...flags.split(" "), "--seed", seed).stdout,
    );
    expect(again).toBe(first);
    expect(other).not.toBe(first);
    expect(join(first)).toBe(text);
  });

  it("lists the best segmentations of each word", () => {
    const { stdout } = apply("unigram", "amalungelo a\n", "--nbest", 2);
    const best = apply("unigram", "amalungelo").stdout;
    expect(stdout).toMatch(
      new RegExp(`^amalungelo\t1\t[\\d.]+\t${best}\t[\\d.]+\namalungelo\t2\t.+\na\t1\t[\\d.]+\ta\t0\\.\\d+\n$`),
    );
  });

  it.each([
    ["unigram", ["--dropout", 0.1], /dropout needs a bpe model/],
    ["bpe", ["--nbest", 2], /n-best needs a unigram or supervised model/],
    ["bpe", ["--dropout", 2], /dropout must be from 0 to 1/],
    ["zul.txt", [], /zul.txt: not an izwi model/],
  ])("refuses %s with %j", (model, flags, message) => {
    expect(apply(model, "mama\n", ...flags)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});
