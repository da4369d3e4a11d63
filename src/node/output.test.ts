import { chmodSync, mkdtempSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/izwi.ts";
import { checkOutput, writeAtomically } from "./output.ts";

const file = scratchFolder();

function oldFile(name = "out") {
  const path = join(mkdtempSync(file("folder")), name);
  writeFileSync(path, "old");
  return path;
}
const folderOf = (path) => readdirSync(dirname(path)).map((name) => readFileSync(join(dirname(path), name), "utf8"));

test("a failed write leaves the old file, no draft and no signal handler", async () => {
  const path = oldFile();
  const handlers = process.listenerCount("SIGINT");
  function* failing() {
    yield "new";
    throw new Error("no more");
  }
  await expect(writeAtomically(path, failing())).rejects.toThrow("no more");
  expect(folderOf(path)).toEqual(["old"]);
  expect(process.listenerCount("SIGINT")).toBe(handlers);
});

test("a file is replaced through its link, and stays private", async () => {
  const path = oldFile();
  chmodSync(path, 0o600);
  symlinkSync(path, file("link"));
  await writeAtomically(file("link"), ["n", Buffer.from("ew")]);
  expect(folderOf(path)).toEqual(["new"]);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("a name as long as the system allows can be written", async () => {
  const path = oldFile("a".repeat(250));
  await writeAtomically(path, "new");
  expect(folderOf(path)).toEqual(["new"]);
});

test("an output that cannot or must not be written is refused by name", async () => {
  const path = oldFile();
  await expect(writeAtomically(file("none/out"), "")).rejects.toThrow(/none.out: cannot write it \(no such file/);
  expect(() => checkOutput(file("none/out"))).toThrow(/none.out: cannot write it/);
  expect(() => checkOutput(dirname(path))).toThrow("this is a folder");
  expect(() => checkOutput(path, [undefined, `${dirname(path)}/./out`])).toThrow("also uses this file");
});
