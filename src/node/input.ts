import { isUtf8 } from "node:buffer";
import { closeSync, createReadStream, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { createGunzip } from "node:zlib";
import { IzwiError } from "../core/errors.ts";
import { BLOCK_BYTES, CR, LF, lineBlocks, MAX_MARKS, type TextStream, TOO_MANY_MARKS } from "../text/lines.ts";
import { aboutFile } from "./system-errors.ts";

export interface ReadOptions {
  /** A label of the WHATWG Encoding Standard, such as `windows-1252` or `utf-16le`. The default is UTF-8. */
  encoding?: string;
}

const STANDARD_INPUT = "-";
/** Standard input that pauses for longer than this may be waiting for an answer. */
const PAUSE_MS = 2;

export const isGzipped = (path: string): boolean => /\.gz$/i.test(path);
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
          lineIsOpen = block.at(-1) !== LF;
          yield block;
        }
      }
    },
  };
}

/** The same files, each as a text of its own, for work that reports places in them. */
export const openEach = (paths: readonly string[], options: ReadOptions = {}): TextStream[] =>
  (paths.length === 0 ? [STANDARD_INPUT] : paths).flatMap(filesUnder).map((path) => openText(path, options));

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
      if (faultIn(block)) {
        // Latin-1 keeps every byte as it is.
        const faults = block
          .toString("latin1")
          .split(/\r\n?|\n/)
          .map((text) => faultIn(Buffer.from(text, "latin1")));
        const index = faults.findIndex(Boolean);
        throw new IzwiError(faults[index] as string, { file, line: line + index });
      }
      yield new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
      line += countLineEnds(block);
    }
  } catch (error) {
    throw aboutFile(error, "read", file);
  }
}

/** Why some whole lines cannot be read as text, if they cannot. */
function faultIn(bytes: Buffer): string | undefined {
  const mend = "name its encoding, as in --encoding windows-1252 or utf-16le";
  if (!isUtf8(bytes)) return `this is not UTF-8 text; ${mend}`;
  if (bytes.includes(0)) return `this has a NUL byte, so it is not UTF-8 text; remove that, or ${mend}`;
  if (mayHaveTooManyMarks(bytes) && TOO_MANY_MARKS.test(bytes.toString())) {
    return `this has more than ${MAX_MARKS} combining marks in a row; remove them`;
  }
  return undefined;
}

/** A mark takes two bytes or more, so too long a run fills one of these windows with bytes outside ASCII. */
function mayHaveTooManyMarks(bytes: Buffer): boolean {
  for (let start = 0; start + MAX_MARKS <= bytes.length; start += MAX_MARKS) {
    if (bytes[start] >= 0x80 && bytes.subarray(start, start + MAX_MARKS).every((byte) => byte >= 0x80)) return true;
  }
  return false;
}

function countLineEnds(block: Buffer): number {
  let count = 0;
  for (let at = block.indexOf(LF); at >= 0; at = block.indexOf(LF, at + 1)) count++;
  for (let at = block.indexOf(CR); at >= 0; at = block.indexOf(CR, at + 1)) if (block[at + 1] !== LF) count++;
  return count;
}

async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  if (path === STANDARD_INPUT) {
    try {
      return yield* gathered(process.stdin);
    } finally {
      // If reading stops early, a read that is still waiting would keep the program alive.
      process.stdin.destroy();
    }
  }
  if (isGzipped(path)) {
    return yield* pipeline(createReadStream(path), createGunzip({ chunkSize: BLOCK_BYTES }), () => {});
  }
  // Reading in place is quicker than a round trip to the thread pool for each chunk.
  const descriptor = openSync(path, "r");
  try {
    // A chunk that ends at a line's end need not be copied into a block, so what follows that opens the next chunk.
    for (let rest = Buffer.alloc(0); ; ) {
      const chunk = Buffer.allocUnsafeSlow(rest.length + BLOCK_BYTES);
      const length = rest.copy(chunk) + readSync(descriptor, chunk, rest.length, BLOCK_BYTES, null);
      if (length === rest.length) return yield rest;
      const end = chunk.lastIndexOf(LF, length - 1) + 1 || length;
      yield chunk.subarray(0, end);
      rest = chunk.subarray(end, length);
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
      // It fails with nobody waiting for it if the stream is closed early.
      next.catch(() => {});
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
