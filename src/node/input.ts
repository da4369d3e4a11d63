import { isUtf8 } from "node:buffer";
import { closeSync, createReadStream, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { createGunzip } from "node:zlib";
import { IzwiError } from "../core/errors.ts";
import { BLOCK_BYTES, LF, lineBlocks, linesOf, type TextStream } from "../text/lines.ts";
import { aboutFile } from "./system-errors.ts";

export interface ReadOptions {
  /** A label of the WHATWG Encoding Standard, such as `windows-1252` or `utf-16le`. The default is UTF-8. */
  encoding?: string;
}

const STANDARD_INPUT = "-";
/** Standard input that pauses for longer than this may be waiting for an answer. */
const PAUSE_MS = 2;

const labelOf = (path: string) => (path === STANDARD_INPUT ? "standard input" : path);

/**
 * The text in files, `.gz` files and folders of them, one after another, without byte order marks. No path, or `-`,
 * means standard input. Nothing is opened until the stream is read, and files can be read again.
 */
export function openText(paths: string | readonly string[], { encoding }: ReadOptions = {}): TextStream {
  const given = paths.length === 0 ? [STANDARD_INPUT] : [paths].flat();
  return {
    name: given.map(labelOf).join(", "),
    async *[Symbol.asyncIterator]() {
      let lineIsOpen = false;
      for (const path of given.flatMap(filesUnder)) {
        if (lineIsOpen) yield Uint8Array.of(LF);
        lineIsOpen = false;
        for await (const block of checkedBlocks(path, encoding)) {
          if (block.length === 0) continue;
          lineIsOpen = block.at(-1) !== LF;
          yield block;
        }
      }
    },
  };
}

function filesUnder(path: string): string[] {
  try {
    if (path === STANDARD_INPUT || !statSync(path).isDirectory()) return [path];
    const visible = readdirSync(path).filter((name) => !name.startsWith("."));
    return visible.sort().flatMap((name) => filesUnder(join(path, name)));
  } catch (error) {
    throw aboutFile(error, "read", path);
  }
}

async function* checkedBlocks(path: string, encoding: string | undefined): AsyncGenerator<Uint8Array> {
  const file = labelOf(path);
  const chunks = encoding === undefined ? chunksOf(path) : recoded(chunksOf(path), encoding, file);
  let line = 1;
  try {
    for await (const bytes of lineBlocks(Object.assign(chunks, { name: file }))) {
      const block = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      if (!isUtf8(block) || block.includes(0)) {
        throw new IzwiError("this is not UTF-8 text; name its encoding, as in --encoding windows-1252 or utf-16le", {
          file,
          line: line + linesOf(block).findIndex((text) => text.includes("\ufffd") || text.includes("\0")),
        });
      }
      const hasMark = line === 1 && block.toString("utf8", 0, 3) === "\ufeff";
      yield new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length).subarray(hasMark ? 3 : 0);
      for (let end = block.indexOf(LF); end >= 0; end = block.indexOf(LF, end + 1)) line++;
    }
  } catch (error) {
    throw aboutFile(error, "read", file);
  }
}

async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  if (path === STANDARD_INPUT) return yield* gathered(process.stdin);
  if (/\.gz$/i.test(path)) {
    return yield* pipeline(createReadStream(path), createGunzip({ chunkSize: BLOCK_BYTES }), () => {});
  }
  // Reading in place is quicker than a round trip to the thread pool for each chunk.
  const descriptor = openSync(path, "r");
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafeSlow(BLOCK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** A pipe's small chunks joined into blocks, as far as they come without a pause. */
async function* gathered(stream: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const chunks = stream[Symbol.asyncIterator]();
  let held: Uint8Array[] = [];
  let bytes = 0;
  for (let next = chunks.next(); ; ) {
    const step = bytes === 0 ? await next : await Promise.race([next, setTimeout(PAUSE_MS)]);
    if (step && !step.done) {
      held.push(step.value);
      bytes += step.value.length;
      next = chunks.next();
      if (bytes < BLOCK_BYTES / 2) continue;
    }
    yield Buffer.concat(held);
    if (step?.done) return;
    held = [];
    bytes = 0;
  }
}

async function* recoded(chunks: AsyncIterable<Uint8Array>, encoding: string, file: string): AsyncGenerator<Uint8Array> {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
    yield Buffer.from(decoder.decode());
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith("ERR_ENCODING")) throw error;
    throw new IzwiError(`cannot read it as "${encoding}"; check --encoding`, { file });
  }
}
