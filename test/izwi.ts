import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const bin = fileURLToPath(new URL("../dist/bin/izwi.js", import.meta.url));

/** Runs the built command as a user would. */
export function izwi(args, input = "") {
  const { status, stdout, stderr } = spawnSync(process.execPath, [bin, ...args.map(String)], {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr };
}

/** Gives `file(name, content?)`: a path in a folder that is removed after the test file has run. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "izwi-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, content = undefined) => {
    const path = join(folder, name);
    if (content !== undefined) writeFileSync(path, content);
    return path;
  };
}
