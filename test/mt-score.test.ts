import { expect, test } from "vitest";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const score = (args, input = "") => izwi(["mt", "score", ...args], input);
const reference = file("reference.en", "e d c b a\n");
const guess = file("guess.en", "a b c d e\n");

test("the JSON has sacreBLEU's figures, from a file as Windows saves it or from standard input", () => {
  const figures = { chrf: expect.closeTo(20, 4), bleu: expect.closeTo(15.9736, 4), ter: 80, notes: [] };
  for (const { stdout } of [
    score([guess, "--ref", reference, "--json"]),
    score([file("windows.en", "\ufeffa b c d e\r\n"), "--ref", reference, "--json"]),
    score(["--ref", reference, "--json"], "a b c d e"),
  ]) {
    expect(JSON.parse(stdout)).toMatchObject(figures);
  }
});

test("the table leads with chrF, and says how it was made", () => {
  const { stdout } = score([guess, "--ref", reference, guess]);
  expect(stdout.split("\n")[1]).toMatch(/^chrF .*guess\.en +100\.00 +100\.00 to 100\.00$/);
  expect(stdout).toContain("nrefs:2|bs:1000|seed:1|case:mixed|eff:no|tok:13a|smooth:exp");
});

test("later systems are tested against the first", () => {
  const { systems } = JSON.parse(score([guess, guess, "--ref", reference, "--json"]).stdout);
  expect(systems.map(({ pValues }) => pValues?.bleu)).toEqual([undefined, 1]);
  expect(score([guess, guess, "--ref", reference]).stdout).toMatch(/baseline\nchrF .* 1\.0\n/);
});

test("each line can have its own scores", () => {
  const both = file("both.en", "a b c d e\ne d c b a\n");
  const twice = file("twice.en", "e d c b a\n".repeat(2));
  expect(score([both, "--ref", twice, "--by-sentence"]).stdout).toBe("20.00\t15.97\t80.00\n100.00\t100.00\t0.00\n");
});

test("a perfect sentence of two words has BLEU 0, with a note", () => {
  const short = file("short.en", "Thank you\n");
  const { status, stdout, stderr } = score([short, "--ref", short, "--json"]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ chrf: 100, bleu: 0, ter: 0 });
  expect(stderr).toMatch(/short\.en: BLEU is 0 only because/);
});

test("files of unequal length are refused with both counts", () => {
  const { status, stdout, stderr } = score([file("long.en", "a\nb\nc\n"), "--ref", file("two.en", "a\nb\n")]);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/long\.en has 3 lines and .*two\.en has 2/);
});
