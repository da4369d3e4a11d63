import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const model = file("model.izwi");
izwi(["lm", "train", "--unit", "character", "-o", model], "Sala kahle baba.\nNgiyabonga kakhulu.\n".repeat(9));
const rescore = (args, input = "") => izwi(["rescore", "-m", model, ...args], input);

const kaldi = [
  file("text", "a-1 SALA KABLE\na-2 SALA KAHLE\nb-1 NGIYABONGA\n"),
  ...["--ac-cost", file("ac_cost", "a-1 100\na-2 105\nb-1 80\n")],
  ...["--lm-cost", file("lm_cost", "a-1 9\na-2 9.5\nb-1 7\n")],
];

test("Kaldi's lists give Kaldi's transcripts", () => {
  expect(rescore(kaldi)).toEqual({ status: 0, stdout: "a SALA KAHLE\nb NGIYABONGA\n", stderr: "" });
  expect(rescore([...kaldi, "--weight", 0]).stdout).toBe("a SALA KABLE\nb NGIYABONGA\n");
});

test("JSON lines give a line for each list, and --json can be read again", () => {
  const lists = '{"hypotheses": ["Sala kable.", "Sala kahle."]}\n{"hypotheses": []}\n';
  expect(rescore([], lists).stdout).toBe("Sala kahle.\n\n");
  const { stdout } = rescore(["--json"], lists);
  expect(JSON.parse(stdout.split("\n")[0]).hypotheses.map(({ rank }) => rank)).toEqual([2, 1]);
  expect(rescore(["--json"], stdout).stdout).toBe(stdout);
});

test("--tune prints the error rates and the flags to use", () => {
  const { stdout } = rescore([...kaldi, "--tune", "--ref", file("ref", "b Ngiyabonga.\na Sala kahle.\n")]);
  expect(stdout).toMatch(/before +33\.33% +5\.00%\nafter +0\.00% +0\.00%\noracle +0\.00%/);
  expect(stdout).toMatch(/ignoring case and punctuation\n--weight \S+ --penalty \S+ --first-pass-weight \S+\n$/);
});

test("a malformed row names its file and line, and leaves an earlier output", () => {
  const [lists, output] = [file("bad.jsonl", '{"hypotheses": ["a"]}\n{"hypotheses": 3}\n'), file("out", "earlier")];
  const { status, stderr } = rescore([lists, "-o", output]);
  expect(status).toBe(2);
  expect(stderr).toContain(`${lists}:2: hypotheses cannot be 3`);
  expect(readFileSync(output, "utf8")).toBe("earlier");
});

test("the manual's example can be copied, and no weights mean no deletions", () => {
  const manual = readFileSync(new URL("../docs/rescoring.md", import.meta.url), "utf8");
  expect(rescore([], manual.match(/^\{.*$/m)?.[0]).stdout).toBe("a sala kahle\n");
  expect(rescore([], '{"hypotheses": ["Sala kahle mngane.", ""]}').stdout).toBe("Sala kahle mngane.\n");
});
