import fc from "fast-check";
import { expect, test } from "vitest";
import { BLOCK_BYTES, joinLines, lineBlocks, MAX_LINE_BYTES, readLines } from "./lines.ts";

async function* streamOf(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

const text = fc.string({ unit: fc.constantFrom("a", "ũ", "😀", " ", "\r", "\n", "\u2028", "\ufeff"), maxLength: 30 });

test("a string and a stream in any chunks give the lines of a regex, less an opening byte order mark", async () => {
  await fc.assert(
    fc.asyncProperty(text, fc.integer({ min: 1, max: 9 }), async (whole, size) => {
      const lines = whole.replace(/^\ufeff/, "").split(/\r\n|\r|\n/);
      if (lines.at(-1) === "") lines.pop();
      expect(await readLines(whole)).toEqual(lines);
      expect(await readLines(streamOf(Buffer.from(whole), size))).toEqual(lines);
    }),
    { numRuns: 300 },
  );
});

test("a list of lines comes back, blank ones too", async () => {
  const lines = Array.from({ length: 40_000 }, (_, line) => "ba".repeat(line % 3));
  expect(joinLines(await readLines(lines))).toBe(`${lines.join("\n")}\n`);
  expect(await readLines([])).toEqual([]);
});

test("a long text is cut into blocks at line ends, and a long line stays whole", async () => {
  const line = `${"a".repeat(1023)}\n`;
  const lengths = [];
  for await (const block of lineBlocks(line.repeat(BLOCK_BYTES / 512 + 1))) lengths.push(block.length / line.length);
  expect(lengths).toEqual([BLOCK_BYTES / 1024, BLOCK_BYTES / 1024 + 1]);
  expect((await readLines("a".repeat(2 * BLOCK_BYTES))).map(({ length }) => length)).toEqual([2 * BLOCK_BYTES]);
});

test("an endless line is refused by name", async () => {
  const chunk = new Uint8Array(BLOCK_BYTES).fill(97);
  async function* endless() {
    for (;;) yield chunk;
  }
  await expect(readLines(Object.assign(endless(), { name: "book.txt" }))).rejects.toThrow(
    `book.txt: a line is longer than ${MAX_LINE_BYTES / 2 ** 20} MB`,
  );
});

test("an array item that is more than one line is refused, since results would no longer line up", async () => {
  await expect(readLines(["a", "b\nc"])).rejects.toThrow("line 2: each item");
});
