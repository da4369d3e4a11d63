import { randomUUID } from "node:crypto";
import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { open, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { IzwiError } from "../core/errors.ts";
import { aboutFile } from "./system-errors.ts";

export type Content = string | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** Writes a file whole or not at all: if anything fails, what was at `path` is still there. */
export async function writeAtomically(path: string, content: Content): Promise<void> {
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
  const draft = join(dirname(path), `.${basename(path)}.${randomUUID()}.tmp`);
  const file = await open(draft, "wx", mode);
  try {
    await writeFile(file, content);
    await file.datasync();
    await file.close();
    await rename(draft, path);
  } catch (error) {
    await file.close();
    await rm(draft, { force: true });
    throw error;
  }
}

/** Refuses, before long work begins, an output that could not be written or that would replace one of the inputs. */
export function checkOutput(path: string, inputs: readonly (string | undefined)[] = []): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new IzwiError("this is a folder; name a file to write", { file: path });
    if (!existing) accessSync(dirname(path), constants.W_OK);
    else if (inputs.some((input) => input && existsSync(input) && realpathSync(input) === realpathSync(path))) {
      throw new IzwiError("this is also an input; write to another file", { file: path });
    }
  } catch (error) {
    throw aboutFile(error, "write", path);
  }
}
