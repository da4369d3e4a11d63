import { closeSync, openSync, readSync, statSync } from "node:fs";
import { IzwiError } from "../core/errors.ts";
import type { Job } from "../core/job.ts";
import { readLines } from "../text/lines.ts";
import type { DocumentPair } from "../translate/bitext/align.ts";
import type { Bitext, LanguagePair } from "../translate/bitext/bitext.ts";
import { readBitext } from "../translate/bitext/read.ts";
import { openEach, openText, type ReadOptions } from "./input.ts";
import { aboutFile } from "./system-errors.ts";

/** The paths of two files that match line for line, or of one in TSV or TMX. */
export type BitextFiles = { source: string; target: string } | { bitext: string };

export function readBitextFiles(files: BitextFiles, options: ReadOptions & LanguagePair & Job = {}): Promise<Bitext> {
  if (!("bitext" in files)) {
    return readBitext({ source: openText(files.source, options), target: openText(files.target, options) }, options);
  }
  const encoding = options.encoding ?? declaredEncoding(files.bitext);
  return readBitext({ bitext: openText(files.bitext, { encoding }) }, options);
}

/** The lines of documents and their translations: files or folders of them, paired in their order. */
export async function readDocumentFiles(
  sources: readonly string[],
  targets: readonly string[],
  options: ReadOptions = {},
): Promise<DocumentPair[]> {
  const [originals, translations] = [sources, targets].map((paths) => openEach(paths, options));
  if (originals.length !== translations.length || originals.length === 0) {
    throw new IzwiError(
      `there are ${originals.length} source and ${translations.length} target documents; give one translation for each, in the same order`,
    );
  }
  const documents: DocumentPair[] = [];
  for (const [index, text] of originals.entries()) {
    documents.push({ name: text.name, source: await readLines(text), target: await readLines(translations[index]) });
  }
  return documents;
}

/** The encoding that a file gives for itself, as XML does: by a byte order mark or in its declaration. */
function declaredEncoding(path: string): string | undefined {
  const head = headOf(path).toString("latin1");
  if (head.startsWith("\xff\xfe") || head.startsWith("<\0")) return "utf-16le";
  if (head.startsWith("\xfe\xff") || head.startsWith("\0<")) return "utf-16be";
  // A declaration of UTF-16 that can be read this way was left behind when the file was recoded.
  return /^<\?xml[^>]* encoding=["'](?!utf-)([\w-]+)/i.exec(head)?.[1];
}

/** A pipe gives none, since what is read from it is gone. */
function headOf(path: string): Buffer {
  const head = Buffer.alloc(128);
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return head;
    const descriptor = openSync(path, "r");
    readSync(descriptor, head);
    closeSync(descriptor);
    return head;
  } catch (error) {
    throw aboutFile(error, "read", path);
  }
}
