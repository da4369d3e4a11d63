import { beforeAll, expect, test } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const lines = udhrLines("zul");
const pack = file("zul.izwi");
const predict = (args, input = "") => izwi(["predict", ...args, "-m", pack], input);

beforeAll(() => {
  izwi(["build", "--threads", 1, "--lang", "zul", "-o", pack], lines.slice(5).join("\n"));
}, 60_000);

test("predict gives a line of words for each line", () => {
  const { status, stdout } = predict(["--top", 2], `\ufeffWonke umu\r\n\r\n${"a".repeat(10_000)}\n%$\u0001\nWonke `);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^umuntu\t[^\t\n]+\n\p{Lu}[^\t\n]*\t[^\t\n]+\n\n[^\t\n]+\t[^\t\n]+\numuntu\t[^\t\n]+\n$/u);
});

test("lines are answered alone, unless they are a session", () => {
  const keys = file("keys.txt", "Wonke uk\nWonke uku\n");
  const second = (args) => JSON.parse(predict([keys, "--json", ...args]).stdout.split("\n")[1]);
  expect(second([])).toEqual({ words: predict([], "Wonke uku").stdout.trimEnd().split("\t"), start: 6, gap: "" });
  expect(second(["--session"]).words).not.toEqual(second([]).words);
});

test("predict eval beats a word list", () => {
  const text = lines.slice(0, 2).join("\n");
  const { keystrokesSaved, wordListKeystrokesSaved } = JSON.parse(predict(["eval", "--json"], text).stdout);
  expect(keystrokesSaved).toBeGreaterThan(wordListKeystrokesSaved);
  expect(predict(["eval"], text).stdout).toMatch(/^keystrokes saved +\d+\.\d%\nby a word list +\d+\.\d%\n/);
});

test("bad input gets one message", () => {
  expect(predict(["--top", 0])).toMatchObject({ status: 2, stderr: expect.stringContaining("number of words") });
  const binary = predict([], Buffer.of(0x89, 0x50, 0xff, 0, 1));
  expect(binary).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(/^izwi: .*\n$/) });
});
