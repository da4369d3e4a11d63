import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { inFile } from "../core/errors.ts";
import type { Model, Stored } from "../core/model.ts";
import { decodeModelFile, encodeModelFile } from "../core/model-file.ts";
import { writeAtomically } from "./output.ts";
import { aboutFile } from "./system-errors.ts";

export function writeModel(path: string, model: Model): Promise<void> {
  return writeAtomically(path, encodeModelFile(model.store(), crc32));
}

/** Reads a model file with `load`, such as `loadSegmenter` or `loadTextModel`. Any error names the file. */
export function readModel<T>(path: string, load: (stored: Stored) => T): Promise<T> {
  return inFile(path, () => load(decodeModelFile(readBytes(path), crc32)));
}

function readBytes(path: string): Uint8Array {
  try {
    const bytes = readFileSync(path);
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  } catch (error) {
    throw aboutFile(error, "read", path);
  }
}
