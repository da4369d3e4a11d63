import { mkdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/izwi.ts";
import { BLOCK_BYTES, readLines } from "../text/lines.ts";
import { openText } from "./input.ts";

const file = scratchFolder();
const read = (paths, encoding = undefined) => readLines(openText(paths, { encoding }));
const latin1 = (text) => Buffer.from(text, "latin1");
const utf16 = (text) => Buffer.from(text, "utf16le");

test.each([
  ["plain.txt", "“bá”\n€", undefined],
  ["windows.txt", "\ufeff“bá”\r\n€\r\n", undefined],
  ["mac.txt", "“bá”\r€\r", undefined],
  ["packed.txt.GZ", gzipSync("\ufeff“bá”\n€\n"), undefined],
  ["ansi.txt", latin1("\x93b\xe1\x94\r\n\x80"), "windows-1252"],
  ["unicode.txt", utf16("\ufeff“bá”\r\n€"), "utf-16le"],
  ["unicode.gz", gzipSync(utf16("“bá”\n€")), "utf-16le"],
])("%s gives the same lines", async (name, content, encoding) => {
  expect(await read(file(name, content), encoding)).toEqual(["“bá”", "€"]);
});

test("a folder is read in order of name, without hidden files, and can be read again", async () => {
  mkdirSync(file("folder/b"), { recursive: true });
  const contents = { "c.txt": "\ufeffc\r", "b/b.gz": gzipSync("b"), "a.txt": "a", "a0.txt": "", ".hidden": "\0" };
  for (const [name, content] of Object.entries(contents)) file(`folder/${name}`, content);
  const text = openText([file("folder"), file("last.txt", "\nd")]);
  expect(await readLines(text)).toEqual(["a", "b", "c", "", "d"]);
  expect(await readLines(text)).toHaveLength(5);
});

test.each(["\n", "\r\n", "\r"])(
  "a bad byte's line is named, past the first block, when lines end in %j",
  async (end) => {
    const before = BLOCK_BYTES / 1000 + 500;
    const path = file("late.txt", latin1(`${`${"a".repeat(1000)}${end}`.repeat(before)}b\xe1${end}ba`));
    await expect(read(path)).rejects.toThrow(`${path}:${Math.floor(before) + 1}: this is not UTF-8`);
  },
);

test.each([
  ["replaced.txt", Buffer.concat([Buffer.from("\ufffd\n"), latin1("\xe1\n")]), undefined, /txt:2: .*--encoding/],
  ["wide.txt", utf16("ba"), undefined, /wide\.txt:1: .*NUL.*utf-16le/],
  ["odd.txt", "abc", "utf-16le", /odd\.txt: cannot read it as "utf-16le"/],
  ["label.txt", "ba", "zulu", /label\.txt: .*check --encoding/],
  ["cut.gz", gzipSync("ba").subarray(0, -4), undefined, /cut\.gz: .*not whole gzip/],
  ["missing.txt", undefined, undefined, /missing\.txt: cannot read it \(no such file/],
])("%s is refused, with the cause", async (name, content, encoding, message) => {
  await expect(read(file(name, content), encoding)).rejects.toThrow(message);
});

test.each([0, 1, 500, 999])("over 1000 combining marks in a row are refused, after %i letters", async (letters) => {
  const marked = (marks) => file("marks.txt", `ba\n${"a".repeat(letters)}${"\u0301".repeat(marks)}`);
  expect(await read(marked(1000))).toHaveLength(2);
  await expect(read(marked(1001))).rejects.toThrow(/marks\.txt:2: .*1000 combining marks/);
});

test("a long stretch without ASCII is ordinary text", async () => {
  const line = "ሰላም\u0301".repeat(2000);
  expect(await read(file("long.txt", line))).toEqual([line]);
});
