import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { beforeAll, expect, test, vi } from "vitest";
import { bin, izwi, scratchFolder } from "./izwi.ts";
import { toyTranslations } from "./toy-grammar.ts";

const file = scratchFolder();
const textOf = (lines, end = "\n") => lines.map((line) => line + end).join("");
const named = (prefix, { source, target }) => [
  ...[`--${prefix}source`, file(`${prefix}zu`, textOf(source))],
  ...[`--${prefix}target`, file(`${prefix}en`, textOf(target))],
];
const [bitext, held] = [toyTranslations(800), toyTranslations(150, 3)];
const LANGUAGES = ["--source-lang", "zu", "--target-lang", "en"];
const DEV = named("dev-", toyTranslations(250, 2));
const TEXT = named("", bitext);
const TRAIN = ["mt", "train", ...TEXT, ...DEV, ...LANGUAGES];
const model = file("model.izwi");
const isTheModel = (path) => readFileSync(path).equals(readFileSync(model));

beforeAll(() => expect(izwi([...TRAIN, "--threads", 2, "-o", model])).toEqual({ status: 0, stdout: "", stderr: "" }));

test("mt train leaves one file, the same from one thread and from a spreadsheet's TSV", () => {
  expect(existsSync(`${model}.resume`)).toBe(false);
  const rows = ["\ufeffEnglish\tisiZulu", ...bitext.source.map((line, at) => `${bitext.target[at]}\t${line}`), ""];
  const tsv = file("pairs.tsv", textOf(rows, "\r\n"));
  izwi(["mt", "train", "--bitext", tsv, ...DEV, ...LANGUAGES, "--threads", 1, "-o", file("again.izwi")]);
  const [one, two] = [file("again.izwi"), model].map((path) => JSON.parse(izwi(["info", path, "--json"]).stdout));
  expect(one.settings.weights).toEqual(two.settings.weights);
  expect(one.parts).toEqual(two.parts);
});

test("a run that is killed resumes, even past a damaged stage", async () => {
  const output = file("killed.izwi");
  const child = spawn(process.execPath, [bin, ...TRAIN, "-o", output]);
  const stages = () => readdirSync(`${output}.resume`).filter((name) => name.endsWith("stage"));
  await vi.waitFor(() => expect(stages().length).toBeGreaterThan(1), { interval: 5, timeout: 30_000 });
  child.kill("SIGKILL");
  await once(child, "close");
  expect(existsSync(output)).toBe(false);
  writeFileSync(join(`${output}.resume`, stages()[0]), "cut off");
  expect(izwi([...TRAIN, "-o", output]).status).toBe(0);
  expect(isTheModel(output)).toBe(true);
});

test("mt translate gives a line for each line, the same on any number of threads", () => {
  const input = textOf(["", ...held.source], "\r\n");
  const { stdout } = izwi(["mt", "translate", "-m", model, "--threads", 1], input);
  expect(stdout.split("\n").slice(0, 4)).toEqual(["", ...held.target.slice(0, 3)]);
  expect(stdout.split("\n")).toHaveLength(held.source.length + 2);
  expect(izwi(["mt", "translate", "-m", model, "--threads", 2], input).stdout).toBe(stdout);
});

test("mt translate --json gives n-best lists with spans", () => {
  const list = JSON.parse(izwi(["mt", "translate", "-m", model, "--json", "--best", 3], held.source[0]).stdout);
  expect(list).toHaveLength(3);
  expect(list[0]).toMatchObject({ text: held.target[0], features: { phrases: list[0].phrases.length } });
  expect(list[0].phrases[0]).toMatchObject({ start: 0, sourceStart: 0, origin: "table" });
});

test("the exported tables match each other, and text cut by mt tokenize", () => {
  const [phrases, reordering] = ["phrases", "reordering"].map((table) => {
    izwi(["mt", "export", "-m", model, "--table", table, "-o", file(table)]);
    return readFileSync(file(table), "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split(" ||| "));
  });
  expect(reordering.map((row) => row.slice(0, 2))).toEqual(phrases.map((row) => row.slice(0, 2)));
  for (const [, , scores] of reordering.slice(0, 200)) {
    expect(scores.split(" ").reduce((total, score) => total + Number(score), 0)).toBeCloseTo(2, 0);
  }
  const cut = (side, line) => izwi(["mt", "tokenize", "-m", model, "--side", side], line).stdout.trim();
  const pair = [cut("source", "Isitha esikhulu,"), cut("target", "the big Enemy,")];
  expect(phrases).toContainEqual([...pair, expect.stringMatching(/^(\S+ ){3}\S+$/)]);
  expect(cut("target", "a|b [c]")).toBe("a @@&#124;@@ b &#91;@@ c @@&#93;");
});

test("mt compare prints the table, and writes a report in which text stays text", () => {
  const odd = "Inja izobiza <script>alert(1)</script>.";
  const tested = { source: [odd, ...held.source.slice(0, 4)], target: [odd, ...held.target.slice(0, 4)] };
  izwi(["segment", "train", "--method", "vowel", "-o", file("<i>.izwi")]);
  const units = ["word", file("<i>.izwi"), "lattice"].flatMap((unit) => ["--unit", unit]);
  const args = ["mt", "compare", ...TEXT, ...named("test-", tested), ...LANGUAGES];
  const { stdout } = izwi([...args, ...units, "--symmetrize", "union", "grow", "--report", file("report.html")]);
  expect(stdout.split("\n").map((row) => row.split(/ +/).slice(0, 2).join(" "))).toEqual([
    "Symmetrisation Unit",
    ...["union", "grow"].flatMap((method) => ["word", "<i>.izwi", "lattice"].map((unit) => `${method} ${unit}`)),
    "",
  ]);
  const { document } = parseHTML(readFileSync(file("report.html"), "utf8"));
  expect(document.querySelectorAll("script, i")).toHaveLength(0);
  expect(document.body.textContent).toContain(odd);
  expect(document.querySelectorAll("table.alignment")).toHaveLength(3);
  expect(document.querySelectorAll(".link").length).toBeGreaterThan(10);

  const { systems } = JSON.parse(izwi([...args, "--json"]).stdout);
  expect(systems).toHaveLength(16);
  expect(systems.map(({ scores }) => "pValues" in scores).slice(0, 2)).toEqual([false, true]);
});

test.each([
  [["train", "--source", file("zu"), "--target", file("dev-en"), "-o", file("x")], /zu has 800 lines and .*has 250/],
  [["train", ...TEXT, "-o", file("zu")], /also uses this file/],
  [["train", ...TEXT, "--unit", "morph", "-o", file("x")], /a unit must be one of/],
  [["train", ...TEXT, "--phrase-words", 0, "-o", file("x")], /from 1 to 20/],
  [["compare", ...TEXT], /--test-source/],
  [["translate", "-m", file("zu")], /not an izwi model/],
  [["translate", "-m", model, "--best", 2], /add --json/],
  [["translate", "-m", model, "--beam", 0], /the beam must be/],
])("mt refuses %j", (args, message) => {
  expect(izwi(["mt", ...args])).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});
