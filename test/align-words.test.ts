import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const source = file("source.txt", "umama uyahamba\n\nubaba uyahlala\nubaba uyahamba\numama uyahlala\n".repeat(10));
const target = file("target.txt", "mother goes\nhello\nfather stays\nfather goes\nmother stays\n".repeat(10));
const LINKS = "0-0 1-1\n\n0-0 1-1\n0-0 1-1\n0-0 1-1\n".repeat(10);

test("align words gives a line for each pair, and counts those it skips", () => {
  expect(izwi(["align", "words", source, target])).toEqual({
    status: 0,
    stdout: LINKS,
    stderr: "izwi: warning: skipped 10 of 50 pairs for an empty side\n",
  });
  izwi(["align", "words", source, target, "--model", "hmm", "--symmetrize", "grow-diag-final-and", "-o", file("out")]);
  expect(readFileSync(file("out"), "utf8")).toBe(LINKS);
});

test("a large vocabulary gives the same links on one thread as on two", () => {
  const side = (name, step) => {
    const word = (at) => (at * step).toString(36);
    return file(
      name,
      Array.from({ length: 11_000 }, (_, at) => `${word(2 * at)} ${at % 9} ${word(2 * at + 1)}\n`).join(""),
    );
  };
  const args = ["align", "words", side("many-source", 7919), side("many-target", 104_729), "--threads"];
  const alone = izwi([...args, 1]);
  expect(alone.stdout).toContain("1-1");
  expect(izwi([...args, 2])).toEqual(alone);
});

test.each([
  [[source, file("short.txt", "one\n")], /source.txt has 50 lines and .*short.txt has 1;/],
  [[source, target, "--threshold", 2], /between 0 and 1/],
  [[source, target, "--threshold", 0.3, "--symmetrize", "union"], /union takes no threshold/],
  [[source, target, "--symmetrize", "grow-more"], /grow-diag-final-and/],
  [[source, target, "-o", source], /also uses this file/],
])("align words refuses %j", (args, message) => {
  expect(izwi(["align", "words", ...args])).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

const GUESS = "0-0 1-1 2-2\n0-1 1-0\n5-5\n";
const evaluate = (gold, ...flags) => izwi(["align", "eval", "--gold", file("gold.txt", gold), ...flags], GUESS);

test("align eval scores the pairs that the gold covers, however it is written", () => {
  // Of 5 guessed links, 2 are sure and 2 more are possible; the gold has 3 sure ones.
  const scores = { errorRate: 1 - 6 / 8, precision: 4 / 5, recall: 2 / 3, pairs: 2, guessedLinks: 5, sureLinks: 3 };
  expect(JSON.parse(evaluate("0-0 1?1 2-3\n0-1 1?0\n", "--json").stdout)).toEqual(scores);
  expect(JSON.parse(evaluate("\ufeff0-0\t1p1  2-3 0-0\r\n0-1 1p0 \r\n\r\n", "--json").stdout)).toEqual(scores);
  expect(JSON.parse(evaluate("1-1 2p2 3-4\n1-2 2p1", "--json", "--one-based").stdout)).toEqual(scores);
  expect(evaluate("0-0 1?1 2-3\n0-1 1?0\n").stdout).toMatch(/alignment error rate +25.0%/);
});

test("align eval names what is wrong with the gold", () => {
  expect(evaluate("0-0\n0:1\n").stderr).toMatch(/gold.txt:2: "0:1" is not a link/);
  expect(evaluate("0-0\n", "--one-based").stderr).toMatch(/gold.txt:1: .* positions from 1/);
  expect(evaluate("0-0\n".repeat(4)).stderr).toMatch(/the gold has 4 lines and .* only 3/);
  expect(evaluate("\n").stderr).toMatch(/the gold has no links/);
  expect(evaluate("1-1 2-2\n").stderr).toMatch(/warning: .* --one-based/);
});
