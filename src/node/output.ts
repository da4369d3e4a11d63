import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { open, rename, writeFile } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { pipeline, Readable } from "node:stream";
import { createGzip } from "node:zlib";
import { IzwiError } from "../core/errors.ts";
import { withDraft } from "./drafts.ts";
import { isGzipped } from "./input.ts";
import { aboutFile } from "./system-errors.ts";

export type Content = string | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** Writes a file whole or not at all: if anything fails, what was at `path` is still there. A `.gz` is compressed. */
export async function writeAtomically(path: string, plain: Content): Promise<void> {
  const content = isGzipped(path) ? pipeline(Readable.from(plain), createGzip(), () => {}) : plain;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe cannot be replaced, only written to.
    if (existing && !existing.isFile()) await writeFile(path, content);
    else await replace(existing ? realpathSync(path) : path, content, existing?.mode);
  } catch (error) {
    throw aboutFile(error, "write", path);
  }
}

async function replace(path: string, content: Content, mode: number | undefined): Promise<void> {
  await withDraft(dirname(path), async (draft) => {
    const file = await open(draft, "wx", mode);
    try {
      await writeFile(file, content);
      await file.datasync();
    } finally {
      await file.close();
    }
    await rename(draft, path);
  });
}

/** Refuses, before long work begins, an output that could not be written or that would replace another of the command's files. */
export function checkOutput(path: string, others: readonly (string | undefined)[] = []): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new IzwiError("this is a folder; name a file to write", { file: path });
    if (!existing) accessSync(dirname(path), constants.W_OK);
    for (const other of others) {
      if (other === undefined) continue;
      if (located(other) === located(path)) {
        throw new IzwiError("the command also uses this file for something else; write to another", { file: path });
      }
      if (located(path).startsWith(located(other) + sep)) {
        throw new IzwiError(`every file in ${other} is read as text; write outside that folder`, { file: path });
      }
    }
  } catch (error) {
    throw aboutFile(error, "write", path);
  }
}

function located(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(located(dirname(path)), basename(path));
}
