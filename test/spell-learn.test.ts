import { expect, test } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const lines = udhrLines("zul");
const misread = (line) => line.replaceAll("m", "rn").replaceAll("k", "lc");

test("weights learnt from a recogniser's output correct more of it than those for typing", () => {
  const [pack, channel, right] = [file("zul.izwi"), file("ocr.izwi"), file("right.txt", lines.join("\n"))];
  izwi(["build", right, "--lang", "zul", "--threads", 1, "-o", pack]);
  const wrong = lines.map((line, index) => (index % 2 === 0 ? misread(line) : line));
  expect(izwi(["spell", "learn", "--right", right, "-o", channel], wrong.join("\n")).stdout).toMatch(/\nm +rn +\d/);

  const fix = (...flags) =>
    izwi(["spell", "fix", "-m", pack, ...flags], misread("wonke umuntu unelungelo lokuphila\n"));
  expect(fix("--channel", channel, "--confidence", 0).stdout).toBe("wonke umuntu unelungelo lokuphila\n");
  expect(fix().stdout).not.toBe("wonke umuntu unelungelo lokuphila\n");
  expect(fix("--confidence", 60)).toMatchObject({ status: 2, stderr: expect.stringContaining("from 0 to 1") });
}, 60_000);

test("rows of pairs give the same weights as two files, and a bad row is named", () => {
  const learn = (...args) => izwi(["spell", "learn", ...args, "--json", "-o", file("out.izwi")]);
  const fromRows = learn(file("pairs.tsv", "arnanzi\tamanzi\nurnama\tumama\n")).stdout;
  expect(JSON.parse(fromRows).edits.rules[0]).toMatchObject({ meant: "m", typed: "rn" });
  expect(learn(file("a.txt", "arnanzi\nurnama\n"), "--right", file("b.txt", "amanzi\numama\n")).stdout).toBe(fromRows);
  expect(learn(file("a.txt"))).toMatchObject({ status: 2, stderr: expect.stringMatching(/a\.txt:1: .*--right/) });
});

test("a language's own rules are not shown as learnt", () => {
  const { stdout } = izwi(["spell", "learn", "--lang", "swa", "-o", file("one.izwi")], "ktabu\tkitabu\n");
  expect(stdout).toMatch(/^0 rules learnt from 1 pair, .*\n$/);
});
