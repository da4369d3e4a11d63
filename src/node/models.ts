import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { crc32, gunzipSync } from "node:zlib";
import { inFile } from "../core/errors.ts";
import type { Model, Stored } from "../core/model.ts";
import { decodeModelFile, encodeModelFile } from "../core/model-file.ts";
import { isGzipped } from "./input.ts";
import { writeAtomically } from "./output.ts";
import { aboutFile } from "./system-errors.ts";

const MOST_AT_ONCE = 2 ** 30;

export function writeModel(path: string, model: Model): Promise<void> {
  return writeAtomically(path, encodeModelFile(model.store(), crc32));
}

/** Reads a model file with `load`, such as `loadSegmenter` or `loadTextModel`. Any error names the file. */
export function readModel<T>(path: string, load: (stored: Stored) => T): Promise<T> {
  return inFile(path, () => load(decodeModelFile(readBytes(path), crc32)));
}

/** Into memory that threads can share, so that they need no copies. */
export function readBytes(path: string): Uint8Array {
  try {
    if (isGzipped(path)) return new Uint8Array(gunzipSync(readFileSync(path)));
    const descriptor = openSync(path, "r");
    try {
      const stats = fstatSync(descriptor);
      if (!stats.isFile()) return new Uint8Array(readFileSync(descriptor));
      const bytes = new Uint8Array(new SharedArrayBuffer(stats.size));
      let filled = 0;
      for (let read = 1; read > 0 && filled < bytes.length; filled += read) {
        read = readSync(descriptor, bytes.subarray(filled, filled + MOST_AT_ONCE));
      }
      return bytes.subarray(0, filled);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    throw aboutFile(error, "read", path);
  }
}
