import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const train = file("train.txt", [...udhrLines("zul"), ...Array(20).fill("Abantu banamalungelo.")].join("\n"));
const pack = file("zul.izwi");
const spell = (command, args, input = "") => izwi(["spell", command, "-m", pack, ...args], input);
beforeAll(() => {
  izwi(["build", train, "--lang", "zul", "--threads", 1, "-o", pack]);
}, 120_000);

test("check names each file, line and column, and says by its status whether it found anything", () => {
  const [good, bad] = [file("good.txt", "Abantu\n"), file("bad.txt", "\ufeffabantu\r\nbonke abnatu")];
  expect(spell("check", [good])).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(spell("check", [good, bad, "--suggestions", 1])).toMatchObject({
    status: 1,
    stdout: `${bad}:2:7: abnatu → abantu\n`,
  });
  expect(JSON.parse(spell("check", ["--json", "--suggestions", 1], "abnatu").stdout)).toEqual({
    line: 1,
    column: 1,
    word: "abnatu",
    suggestions: ["abantu"],
  });
  expect(spell("check", [bad, "--words", file("mine.txt", "Abnatu")]).status).toBe(0);
});

test("fix lists its changes, and will not write over its input", () => {
  expect(spell("fix", [], "Abnatu banamalungelo.\r\n")).toEqual({
    status: 0,
    stdout: "Abantu banamalungelo.\r\n",
    stderr: "-:1:1: Abnatu → Abantu\n",
  });
  const draft = file("draft.txt", "abnatu");
  expect(spell("fix", [draft, "-o", draft]).status).toBe(2);
  expect(spell("fix", [draft, draft, "--quiet", "-o", file("out.txt")]).stderr).toBe("");
  expect(readFileSync(file("out.txt"), "utf8")).toBe("abantu\nabantu");
});

test("eval measures seeded typos and real corrections", () => {
  const args = [train, "--corrections", file("pairs.tsv", "abnatu\tabantu\nabantu\tubuntu\n")];
  const { accepted, oneEdit, corrections } = JSON.parse(spell("eval", [...args, "--json"]).stdout);
  expect([accepted > 0.97, oneEdit.caught > 0.7]).toEqual([true, true]);
  expect(corrections).toMatchObject({ typos: 2, caught: 0.5, first: 0.5 });
  expect(spell("eval", args).stdout).toMatch(/one edit +two edits +corrections\n.*right word first/s);
});

test("a model that is no pack, and a file that is no text, are refused", () => {
  izwi(["lm", "train", train, "--unit", "character", "-o", file("lm.izwi")]);
  expect(izwi(["spell", "check", "-m", file("lm.izwi")], "abantu")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/not a pack/),
  });
  expect(spell("check", [pack])).toMatchObject({ status: 2, stderr: expect.stringMatching(/zul.izwi.*not UTF-8/) });
});
