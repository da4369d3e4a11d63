import { inFile } from "../core/errors.ts";
import { importTokenizer } from "../segment/exchange/import.ts";
import type { ImportedSegmenter } from "../segment/exchange/model.ts";
import { readBytes } from "./models.ts";

/** Reads a tokenizer.json or a SentencePiece .model as a segmenter. Any error names the file. */
export function readTokenizer(path: string): Promise<ImportedSegmenter> {
  return inFile(path, () => importTokenizer(readBytes(path)));
}
