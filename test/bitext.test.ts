import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const LANGUAGES = ["--source-lang", "zul", "--target-lang", "en"];
const prepare = (...args) => izwi(["mt", "prepare", ...LANGUAGES, ...args]);
const ZULU = "UThandi wafika ngo-2010.\n\nWahlala eThekwini iminyaka engu-12, wase eya eKimberley ngo-2022.\n";
const ENGLISH = "Thandi came in 2010.\nShe lived in eThekwini for 12 years.\nThen she went to Kimberley in 2022.\n";
const [zulu, english] = [file("a.zu", ZULU), file("a.en", ENGLISH)];

test("align sentences prints line numbers, text or JSON", () => {
  const align = (...flags) => izwi(["align", "sentences", zulu, english, ...flags]).stdout;
  expect(align()).toBe("0\t0\n2\t1,2\n");
  expect(align("--text").split("\n")[1]).toMatch(/ngo-2022\.\tShe lived .* years\. Then/);
  expect(JSON.parse(align("--json").split("\n")[1])).toEqual({
    source: [2],
    target: [1, 2],
    score: expect.any(Number),
  });
});

test("align sentences pairs the files of two folders", () => {
  for (const folder of ["zu", "en"]) mkdirSync(file(folder));
  const names = [file("zu/1", ZULU), file("zu/2", "Yebo.")];
  file("en/1", ENGLISH);
  expect(izwi(["align", "sentences", file("zu"), file("en")]).stderr).toMatch(/2 source and 1 target documents/);
  file("en/2", "");
  const { stdout } = izwi(["align", "sentences", file("zu"), file("en")]);
  expect(stdout).toBe(`0\t0\t${names[0]}\n2\t1,2\t${names[0]}\n0\t\t${names[1]}\n`);
});

test("prepare makes pairs of the Universal Declaration's running text", () => {
  const [source, target] = ["zul", "eng"].map((code) => file(`udhr.${code}`, udhrLines(code).join(" ")));
  const { stdout } = prepare("--source-documents", source, "--target-documents", target);
  const rows = stdout.trimEnd().split("\n");
  expect(rows.length).toBeGreaterThan(50);
  expect(rows.find((row) => row.includes("right to education"))).toMatch(/^[^\t]*mfundo/);
});

test("prepare counts and shows what it dropped, and writes each format", () => {
  const raw = file(
    "raw.tsv",
    "English\tisiZulu\n<b>Yes</b> &amp; no\tYebo nocha\nYes & no\tYebo nocha\nNo\t\n=1 cow\t=1 inkomo\n",
  );
  const { stdout } = prepare("--bitext", raw, "-o", file("out.tmx"), "--dropped", file("dropped.tsv"), "--json");
  expect(JSON.parse(stdout)).toMatchObject({ duplicate: 1, empty: 1, kept: 2 });
  expect(readFileSync(file("dropped.tsv"), "utf8")).toBe("duplicate\tYebo nocha\tYes & no\nempty\t\tNo\n");

  const utf16 = Buffer.from(`\ufeff${readFileSync(file("out.tmx"), "utf8").replace("UTF-8", "UTF-16")}`, "utf16le");
  for (const bytes of [utf16, Buffer.from(utf16).swap16()]) {
    expect(prepare("--bitext", file("wide.tmx", bytes)).stdout).toBe("Yebo nocha\tYes & no\n =1 inkomo\t =1 cow\n");
  }
  prepare("--bitext", raw, "--output-source", file("out.zu"), "--output-target", file("out.en"));
  expect(readFileSync(file("out.en"), "utf8")).toBe("Yes & no\n=1 cow\n");
});

test.each([
  [["--source", zulu], /--source and --target together/],
  [["--source", zulu, "--target", file("short.en", "One.\n")], /a\.zu has 3 lines and .*short\.en has 1/],
  [
    ["--bitext", file("cut.tmx", '<tmx version="1.4">\n<body><tu>\n</body>')],
    /cut\.tmx:3: this is not well-formed XML/,
  ],
  [["--bitext", file("commas.csv", "Yebo,Yes\n")], /commas\.csv: no row has two columns/],
  [["--source", english, "--target", english], /no pair is left/],
  [["--source", zulu, "--target", english, "--dropped", zulu], /also uses this file/],
])("prepare refuses %j", (args, message) => {
  const { status, stderr } = prepare(...args, "-o", file("never.tsv"));
  expect([status, existsSync(file("never.tsv"))]).toEqual([2, false]);
  expect(stderr).toMatch(message);
});
