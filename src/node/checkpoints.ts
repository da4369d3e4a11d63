import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Checkpoints } from "../core/checkpoints.ts";
import { IzwiError } from "../core/errors.ts";
import type { Stored } from "../core/model.ts";
import { storedBytes } from "../core/model-file.ts";
import { readModel, writeModel } from "./models.ts";
import { aboutFile } from "./system-errors.ts";

const ENDING = ".izwi-stage";

/** Checkpoints as files in a folder, which is made when it is first needed. */
export class CheckpointFolder implements Checkpoints {
  private readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  /** The folder for a run that writes `output`. Nothing can be kept beside a device or a pipe. */
  static beside(output: string): CheckpointFolder | undefined {
    const isFile = statSync(output, { throwIfNoEntry: false })?.isFile() ?? true;
    return isFile ? new CheckpointFolder(`${output}.resume`) : undefined;
  }

  async load(name: string) {
    try {
      return await readModel(this.pathOf(name), (stored) => {
        // Measuring reads, and so checks, every array.
        storedBytes(stored);
        return stored;
      });
    } catch (error) {
      // A stage that is missing or damaged is done again.
      if (error instanceof IzwiError) return undefined;
      throw error;
    }
  }

  async save(name: string, stored: Stored) {
    try {
      mkdirSync(this.folder, { recursive: true });
    } catch (error) {
      throw aboutFile(error, "write", this.folder);
    }
    await writeModel(this.pathOf(name), { kind: stored.kind, store: () => stored });
  }

  /** Removes every checkpoint, and the folder if nothing else is in it. */
  clear(): void {
    if (!existsSync(this.folder)) return;
    for (const name of readdirSync(this.folder)) if (name.endsWith(ENDING)) rmSync(join(this.folder, name));
    if (readdirSync(this.folder).length === 0) rmdirSync(this.folder);
  }

  private pathOf(name: string): string {
    return join(this.folder, name + ENDING);
  }
}
