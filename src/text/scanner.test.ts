import fc from "fast-check";
import { expect, test } from "vitest";
import { lineBlocks } from "./lines.ts";
import { WordScanner } from "./scanner.ts";

// Bytes are written as Latin-1 strings here, so that any byte can be tried.
const byte = fc.nat(255).map((code) => String.fromCharCode(code));
const fragment = fc.oneof(
  byte,
  fc.constantFrom(" ", "\t", "\v", "\f", "\r", "\n", "\r\n", "\0", "\x1f", "!", "\x80", "\xa0"),
  fc.nat(20).map((length) => "a".repeat(length)),
);

function plainWords(text) {
  const lines = text.split(/\r\n|\r|\n/);
  if (lines.at(-1) === "") lines.pop();
  return lines.flatMap((line) => [...(line.match(/[^ \t\v\f]+/g) ?? []), ""]);
}

async function scannedWords(text, size) {
  async function* chunks() {
    for (let at = 0; at < text.length; at += size) yield Buffer.from(text.slice(at, at + size), "latin1");
  }
  const scanner = new WordScanner();
  const blocks = [];
  for await (const block of lineBlocks(chunks())) blocks.push([...scanner.scan(block)]);
  const words = Buffer.from(scanner.vocabulary.toBytes()).toString("latin1").split("\n");
  return blocks.flat().map((id) => words[id]);
}

test("any bytes in any chunks give the words of a regex", async () => {
  const fragments = fc.array(fragment, { maxLength: 80, size: "max" });
  await fc.assert(
    fc.asyncProperty(fragments, fc.integer({ min: 1, max: 200 }), async (parts, size) => {
      const text = parts.join("").repeat(2);
      expect(await scannedWords(text, size)).toEqual(plainWords(text));
    }),
    { numRuns: 300 },
  );
});

test("words that differ in any one place stay apart, even when they crowd the table of recent words", async () => {
  const words = Array.from({ length: 80_000 }, (_, at) => "a".repeat(at % 16) + (at >> 4).toString(36));
  const text = `${words.join(" ")} ${words.join(" ")}`;
  expect((await scannedWords(text, text.length)).join(" ") === `${text} `).toBe(true);
});

test("each word is reported as new once", () => {
  const scanner = new WordScanner();
  const newIn = (text) => scanner.scan(Buffer.from(text)) && scanner.newWords();
  expect(["ba mũ ba\n", "mũ\n", "ba na"].map(newIn)).toEqual([["ba", "mũ"], [], ["na"]]);
});
