import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const text = (args, input) => izwi(["text", ...args], input);

test("tokenize gives a line for each line", () => {
  expect(text(["tokenize", "--lang", "zu"], "\ufeffYebo, uMnu.\r\n\r\nCha!").stdout).toBe("Yebo , uMnu.\n\nCha !\n");
  expect(JSON.parse(text(["tokenize", "--json"], " ba").stdout)).toEqual([
    { kind: "word", text: "ba", start: 1, end: 3 },
  ]);
});

test("sentences follows a user's profile", () => {
  const profile = file("lug.json", '\ufeff{ "code": "lug", "abbreviations": "mw" }');
  expect(text(["sentences", "--lang", profile], "Mw. Kato azze. Weebale.").stdout).toBe("Mw. Kato azze.\nWeebale.\n");
});

test.each([
  ['{\n"code": "lug",\n}', /bad\.json.*must be JSON/],
  ['{ "code": "lug", "elision": 1 }', /bad\.json: the profile's "elision" must be true or false/],
])("the profile %s is refused by name", (json, message) => {
  const { status, stderr } = text(["tokenize", "--lang", file("bad.json", json)]);
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
});

test("clean says what each step did, and each can be turned off", () => {
  const input = "Ufike  ngo - 2018.\n\nUfike ngo-2018.\nThis is one of the lines.\n";
  const { stdout, stderr } = text(["clean", "--lang", "zul"], input);
  expect(stdout).toBe("Ufike ngo-2018.\n");
  expect(stderr.match(/\d+$/gm).map(Number)).toEqual([4, 1, 1, 1, 1, 1, 1]);
  const kept = text(
    ["clean", "--lang", "zul", "--keep-hyphens", "--keep-duplicates", "--keep-foreign"],
    `${input}Ufike ngo-2018.`,
  );
  expect(kept.stdout).toBe("Ufike ngo - 2018.\nUfike ngo-2018.\nThis is one of the lines.\nUfike ngo-2018.\n");
});

test("clean splits by seed", () => {
  const input = file("zul.txt", udhrLines("zul").join("\n"));
  const split = (seed) => {
    text(["clean", input, "--lang", "zul", "--split", "80/10/10", "--seed", seed, "-o", file("part.txt")]);
    return ["train", "dev", "test"].map((part) =>
      readFileSync(file(`part.${part}.txt`), "utf8")
        .trimEnd()
        .split("\n"),
    );
  };
  const first = split(1);
  expect(first.map((lines) => lines.length)).toEqual([48, 6, 6]);
  expect(split(1)).toEqual(first);
  expect(split(2)).not.toEqual(first);
  expect(text(["clean", input, "--split", "80/10/10"]).stderr).toContain("-o");
  expect(text(["clean", input, "-o", input]).stderr).toContain("also uses this file");
});

test("stats warns of Sesotho declared as Sepedi", () => {
  const input = udhrLines("sot").join("\n");
  const { status, stdout, stderr } = text(["stats", "--lang", "nso", "--json"], input);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    language: "nso",
    lines: 60,
    warnings: [expect.stringContaining("Sesotho")],
  });
  expect(stderr).toContain("does not fit Sepedi");
  expect(text(["stats", "--lang", "sot"], input)).toMatchObject({
    stdout: expect.stringContaining("type-token ratio"),
    stderr: "",
  });
});

test.each(["tokenize", "sentences", "clean", "stats"])("%s takes a huge word and a huge line", (command) => {
  const input = `${"a".repeat(1e6)} - b\n${"a.".repeat(5e4)}\n${"Yebo. ".repeat(5e4)}`;
  expect(text([command, "--lang", "zul"], input).status).toBe(0);
});
