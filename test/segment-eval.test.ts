import { expect, test } from "vitest";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const gold = file("gold.tsv", "ukubona\tu ku bon a\numa\tu ma\n");
const model = file("vowel.izwi");
izwi(["segment", "train", "--method", "vowel", "--lang", "zul", "-o", model]);
const evaluate = (...args) => izwi(["segment", "eval", ...args]);

test("a model's scores and errors are shown, with seen words apart", () => {
  const { stdout } = evaluate("-m", model, gold, "--seen", file("train.txt", "Uma, ngithi.\n"));
  expect(stdout).toMatch(/all +seen +unseen/);
  expect(stdout).toMatch(/boundary F1 +75.0% +100.0% +66.7%/);
  expect(stdout).toMatch(/^bo\|na +bon\|a +ukubona +1$/m);
});

test("another tool's output scores as a model that cuts the same does", () => {
  const guess = file("guess.tsv", "uma\tu ma\nukubona\tu ku bo na\n");
  const evaluation = JSON.parse(evaluate("--guess", guess, gold, "--json").stdout);
  expect(evaluation.all.boundaries.f1).toBe(0.75);
  expect(evaluation).toEqual(JSON.parse(evaluate("-m", model, gold, "--json").stdout));
});

test.each([
  [["-m", model, gold, file("bad.tsv", "uma\tu ma\nukubona\n")], /bad\.tsv:2: this row has no second column/],
  [["-m", model, file("empty.tsv", "")], /empty\.tsv: there are no labelled words/],
  [[gold], /-m.*--guess/],
  [["-m", model, "--guess", gold, gold], /cannot be used with/],
])("bad input is refused (%#)", (args, message) => {
  expect(evaluate(...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});
