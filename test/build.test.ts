import { existsSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const lines = udhrLines("zul");
const train = file("train.txt", lines.slice(0, 40).join("\n"));
const dev = file("dev.txt", lines.slice(40).join("\n"));
const pack = file("zul.izwi");
const build = (args, input = "") => izwi(["build", "--threads", 1, ...args], input);

let first = {};
beforeAll(() => {
  first = build([train, "--lang", "zul", "-o", pack]);
}, 60_000);

test("build prints its comparison and writes a pack", () => {
  expect(first).toMatchObject({ status: 0, stderr: "" });
  expect(first.stdout).toMatch(/held-out words\n\nunit +order.*\nsyllable .*\nchosen +\d\.\d+.*\nWrote .*zul\.izwi/s);
});

test("build tries the morph units", () => {
  for (const unit of ["slots", "morfessor", "signatures"]) expect(first.stdout).toMatch(new RegExp(`\n${unit} +8 `));
});

test("with gold it tries a supervised unit, on any number of threads", () => {
  const gold = file("gold.tsv", "umuntu\tu mu ntu\nabantu\ta ba ntu\nukubona\tu ku bon a\n");
  const [one, two] = [1, 2].map(
    (threads) => build([train, "--gold", gold, "--threads", threads, "--json", "-o", file("gold.izwi")]).stdout,
  );
  expect(JSON.parse(one).trials).toContainEqual(expect.objectContaining({ unit: "supervised", order: 8 }));
  expect(two).toBe(one);
});

test("two threads, a report and another way of saving the text give the same bytes", () => {
  const saved = `\ufeff${lines.slice(0, 40).join(" \r\n\r\n")}`;
  build(["--lang", "zu", "--threads", 2, "--report", file("zul.html"), "-o", file("two.izwi")], saved);
  expect(readFileSync(file("two.izwi")).equals(readFileSync(pack))).toBe(true);
  expect(readFileSync(file("zul.html"), "utf8")).toMatch(/<svg.*<h3>slots<\/h3>/s);
});

test("with dev text, the figure that build gives is the one that eval measures", () => {
  const findings = JSON.parse(build([train, "--dev", dev, "--json", "-o", file("dev.izwi")]).stdout);
  const measured = JSON.parse(izwi(["lm", "eval", "-m", file("dev.izwi"), dev, "--json"]).stdout);
  expect(findings.dev).toMatchObject({ heldOut: false, characters: measured.characters });
  expect(findings.choice.bitsPerCharacter).toBeCloseTo(measured.bitsPerCharacter, 3);
});

test.each([
  ["one word", "sawubona", true],
  ["one line", lines[0], false],
  ["ba ba on 50 lines", "ba ba\n".repeat(50), false],
  ["a book on one line", lines.join(" ").repeat(3), false],
])("%s gives a pack that scores any text", (_, text, isUndivided) => {
  const { status, stdout, stderr } = build(["-o", file("small.izwi")], text);
  expect(status).toBe(0);
  expect(stdout).not.toMatch(/NaN|Infinity/);
  expect(stderr.includes("too short to divide")).toBe(isUndivided);
  expect(izwi(["lm", "score", "-m", file("small.izwi")], "Mũndũ 😀 ba").stdout).toMatch(/^\d+\.\d+\n$/);
});

test.each([
  [[file("blank.txt", " \n")], /blank\.txt: there is no text/],
  [[train, "--gold", file("canonical.tsv", "lesicelo\tla i si celo\n")], /gold is canonical.*give surface gold/],
  [[train, "--size", "big"], /such as 500kB/],
  [[train, "--report", train], /train\.txt: the command also uses this file/],
])("bad input %# is refused, and nothing is written", (args, message) => {
  expect(build([...args, "-o", file("none.izwi")])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
  expect(existsSync(file("none.izwi"))).toBe(false);
});

test("info says what is in a pack, and nothing of where it was made", () => {
  expect(izwi(["info", pack]).stdout).toMatch(/zul\.izwi: pack, .*language = "zul".*text: text-model.*: ngram/s);
  const { stdout } = izwi(["info", pack, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ kind: "pack", settings: { recipe: { seed: 1 } } });
  expect(stdout).not.toMatch(/train\.txt|threads/);
});

test("info finds damage in an array, and tells text from a model", () => {
  const bytes = readFileSync(pack);
  bytes[bytes.length - 1] ^= 1;
  expect(izwi(["info", file("bad.izwi", bytes)]).stderr).toMatch(/^izwi: .*bad\.izwi: .*checksum.*\n$/);
  expect(izwi(["info", train])).toMatchObject({ status: 2, stderr: `izwi: ${train}: not an izwi model file\n` });
});
