import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { bin, izwi, scratchFolder } from "./izwi.ts";

const METHODS = ["morfessor", "signatures", "slots"];
const file = scratchFolder();
const text = `${udhrLines("zul").join("\n")}\n`;
const corpus = file("zul.txt", text);
const verbs = file("verbs.tsv", "ngiyabona\tngi ya bon a\nsiyahamba\tsi ya hamb a\nbayathanda\tba ya thand a\n");
const nouns = file("nouns.txt", "umuntu u mu ntu\nabantu a ba ntu\n");
const canonical = file("canonical.tsv", "lesicelo\tla i si celo\nnomuntu\tna u mu ntu\n");
const train = (method, output, ...args) => izwi(["segment", "train", ...args, "--method", method, "-o", file(output)]);
const cut = (model, input) => izwi(["segment", "apply", "-m", file(model), "--separator", "|"], input).stdout;
const show = (model, ...args) => izwi(["segment", "show", "-m", file(model), ...args]);
const settingsOf = (model) => JSON.parse(izwi(["info", file(model), "--json"]).stdout).settings;
const refusal = (message) => ({ status: 2, stderr: expect.stringMatching(message) });

beforeAll(() => {
  for (const method of METHODS) {
    expect(train(method, method, corpus, "--lang", "zul")).toMatchObject({ status: 0, stderr: "" });
  }
}, 60_000);

describe.each(METHODS)("%s", (method) => {
  it("cuts text that join gives back, and info names it", () => {
    const pieces = cut(method, text);
    expect(pieces).toMatch(/[a-z]\|[a-z]/);
    expect(izwi(["segment", "join", "--separator", "|"], pieces).stdout).toBe(text);
    expect(izwi(["info", file(method)]).stdout).toContain(`: ${method}, `);
  });

  it("is a unit for lm train, by its name and by its file", () => {
    for (const unit of [method, file(method)]) {
      expect(izwi(["lm", "train", corpus, "--unit", unit, "--lang", "zul", "-o", file("lm")]).status).toBe(0);
      const { components, bitsPerCharacter } = JSON.parse(
        izwi(["lm", "eval", "-m", file("lm"), corpus, "--json"]).stdout,
      );
      expect([components[0].unit, bitsPerCharacter < 2]).toEqual([method, true]);
    }
  });
});

describe("segment train", () => {
  it.each(["morfessor", "slots", "supervised"])("pools gold files, and does not wait for text (%s)", async (method) => {
    const args = ["segment", "train", "--method", method, "--gold", verbs, nouns, "-o", file("labelled")];
    expect(await once(spawn(process.execPath, [bin, ...args]), "exit")).toEqual([0, null]);
    expect(cut("labelled", "siyabona abantu")).toBe("si|ya|bon|a a|ba|ntu");
  });

  it("learns the same from a word-count list as from its text", () => {
    train("morfessor", "of-text", file("few.txt", "abantu abantu bantu umuntu"), "--dampening", "none");
    train(
      "morfessor",
      "of-list",
      "--word-counts",
      file("counts.txt", "2 abantu\nbantu\n1 umuntu"),
      "--dampening",
      "none",
    );
    expect(readFileSync(file("of-list"))).toEqual(readFileSync(file("of-text")));
    expect(settingsOf("of-list").dampening).toBe("none");
  });

  it("passes on the weights, and cuts by chance only when given no corpus weight", () => {
    train("morfessor", "weighted", corpus, "--gold", verbs, "--corpus-weight", 0.5, "--annotation-weight", 7);
    expect(settingsOf("weighted")).toMatchObject({ corpusWeight: 0.5, annotationWeight: 7 });
    expect([settingsOf("weighted").threshold, settingsOf("morfessor").threshold]).toEqual([undefined, 0.25]);
  });

  it("looks for affixes on the side asked for", () => {
    train("signatures", "suffixes", corpus, "--side", "suffix");
    expect(settingsOf("suffixes").sides).toEqual(["suffix"]);
  });

  it("starts from a related language's slots", () => {
    train("slots", "seeded", file("xho.txt", "molo"), "--related", file("slots"));
    expect(show("seeded").stdout).toMatch(/verb prefix\* .*\bku\b/);
  });

  it("learns a vocabulary within morphs, which can be exported", () => {
    train("unigram", "within", corpus, "--within", file("slots"), "--vocab-size", 60);
    const cutsOf = (model) => Array.from(cut(model, text).matchAll(/\|/g), ({ index }, before) => index - before);
    expect(new Set(cutsOf("within"))).toEqual(new Set([...cutsOf("slots"), ...cutsOf("within")]));
    expect(izwi(["segment", "export", corpus, "-m", file("within"), "-o", file("tokenizer.json")]).status).toBe(0);
  });

  it.each([
    ["bpe", ["--gold", verbs], /bpe method does not use --gold; leave it out, or use morfessor or slots/],
    ["slots", ["--vocab-size", 100], /does not use --vocab-size/],
    ["slots", ["--within", file("slots")], /does not use --within/],
    ["slots", ["--corpus-weight", 1], /does not use --corpus-weight/],
    ["signatures", ["--dampening", "log"], /does not use --dampening/],
    ["morfessor", ["--side", "both"], /does not use --side/],
    ["morfessor", ["--related", file("slots")], /does not use --related/],
    ["syllable", ["--word-counts", corpus], /does not use --word-counts/],
    ["morfessor", [corpus, "--word-counts", corpus], /one or the other/],
    ["morfessor", ["--word-counts", corpus], /zul\.txt.*1.*fields/],
    ["morfessor", [corpus, "--annotation-weight", 3], /needs labelled words/],
    ["slots", [corpus, "--related", file("morfessor")], /morfessor: --related needs a slots model/],
    ["slots", ["--related", file("slots"), corpus], /one --related model/],
    ["slots", ["--gold", canonical], /canonical/],
    ["slots", ["--gold", file("bad.tsv", "umuntu\tu mu ntu\nabantu\n")], /bad\.tsv.*2.*no second column/],
  ])("refuses bad input %# (%s), and writes nothing", (method, args, message) => {
    expect(train(method, "none", ...args)).toMatchObject(refusal(message));
    expect(existsSync(file("none"))).toBe(false);
  });

  it("does not write over its gold", () => {
    expect(train("slots", "verbs.tsv", "--gold", verbs)).toMatchObject(refusal(/also uses this file/));
  });
});

describe("segment show", () => {
  it("prints morphs, signatures and slots", () => {
    expect(show("morfessor", "--top", 2).stdout).toMatch(/^morph +count\n(\S+ +\d+\n){2}$/);
    expect(show("signatures").stdout).toMatch(/^side +affixes .*\nprefix /);
    expect(show("slots").stdout).toMatch(/\nfinal vowel +a /);
  });

  it("gives everything with --json", () => {
    const { kind, morphs } = JSON.parse(show("morfessor", "--json").stdout);
    expect([kind, morphs.length > 100]).toEqual(["morfessor", true]);
    expect(JSON.parse(show("morfessor", "--json", "--top", 3).stdout).morphs).toEqual(morphs.slice(0, 3));
  });

  it("refuses a model that has none", () => {
    train("vowel", "vowel");
    expect(show("vowel")).toMatchObject(refusal(/vowel: only morfessor, signatures and slots/));
  });
});
