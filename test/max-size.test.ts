import { existsSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const train = file("train.txt", ["zul", "xho", "sna", "ssw", "nbl"].flatMap((code) => udhrLines(code)).join("\n"));
const build = (output, ...args) => izwi(["build", "--threads", 1, "-o", file(output), ...args]);

test.each([50, 90, 250])(
  "a pack of at most %d kB uses its room, and scores and checks text",
  (kilobytes) => {
    expect(build("pack.izwi", train, "--max-size", `${kilobytes}kB`)).toMatchObject({ status: 0, stderr: "" });
    const { size } = statSync(file("pack.izwi"));
    expect(size).toBeLessThanOrEqual(1000 * kilobytes);
    expect(size).toBeGreaterThan(600 * kilobytes);
    const [right, wrong] = izwi(["lm", "score", "-m", file("pack.izwi")], "umuntu\nutnumu\n")
      .stdout.split("\n")
      .map(Number);
    expect(right).toBeLessThan(wrong);
    expect(izwi(["spell", "check", "-m", file("pack.izwi")], "wonke umutnu\n").stdout).toMatch(/umutnu → umuntu/);
  },
  60_000,
);

test("a size below any pack's is an error for --max-size, and the smallest pack for --size", () => {
  expect(build("none.izwi", train, "--max-size", "5kB")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("50kB or more"),
  });
  expect(existsSync(file("none.izwi"))).toBe(false);
  expect(build("aim.izwi", train, "--size", "5kB")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("the smallest is kept"),
  });
  build("cap.izwi", train, "--max-size", "50kB", "--threads", 2);
  expect(readFileSync(file("aim.izwi")).equals(readFileSync(file("cap.izwi")))).toBe(true);
}, 60_000);

test("a text whose alphabet alone is too large is refused, with a size that will do", () => {
  const signs = Array.from(
    { length: 6000 },
    (_, index) => String.fromCodePoint(0x4e00 + index) + (index % 5 === 4 ? "\n" : ""),
  );
  const text = file("signs.txt", signs.join(""));
  const { status, stderr } = build("none.izwi", text, "--max-size", "50kB");
  expect(status).toBe(2);
  expect(existsSync(file("none.izwi"))).toBe(false);
  expect(build("signs.izwi", text, "--max-size", /--max-size of (\d+kB)/.exec(stderr)?.[1]).status).toBe(0);
}, 60_000);
