import { concatenate } from "../core/arrays.ts";
import { IzwiError } from "../core/errors.ts";

/** A stream of UTF-8 in chunks of any size. Its name, if it has one, is used in messages. */
export type TextStream = AsyncIterable<Uint8Array> & { name?: string };

/** Text as every function takes it: a string, its lines, or a stream. A line ends with LF, CRLF or CR. */
export type Text = string | readonly string[] | TextStream;

export const LF = 10;
export const CR = 13;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

/** Work is done a block at a time. Scoring gains from long blocks: see lm/ngram/matcher.ts. */
export const BLOCK_BYTES = 2 ** 21;
export const MAX_LINE_BYTES = 2 ** 28;
/** Unicode normalisation takes quadratic time over a run of combining marks. Real text has a few at most. */
export const MAX_MARKS = 1000;
export const TOO_MANY_MARKS = new RegExp(`(?<!\\p{M})\\p{M}{${MAX_MARKS + 1}}`, "u");

const isStream = (text: Text): text is TextStream => typeof text !== "string" && Symbol.asyncIterator in text;

export const nameOf = (text: Text): string | undefined => (isStream(text) ? text.name : undefined);

/** The text's bytes, less a byte order mark, in blocks of whole lines. Only the last block may lack its line end. */
export async function* lineBlocks(text: Text): AsyncGenerator<Uint8Array> {
  let isFirst = true;
  for await (const block of cutAtLineEnds(text)) {
    const start = isFirst && BYTE_ORDER_MARK.every((byte, at) => block[at] === byte) ? BYTE_ORDER_MARK.length : 0;
    isFirst = false;
    if (start < block.length) yield block.subarray(start);
  }
}

async function* cutAtLineEnds(text: Text): AsyncGenerator<Uint8Array> {
  let held: Uint8Array[] = [];
  let heldBytes = 0;
  for await (const chunk of isStream(text) ? text : encodeText(text)) {
    const step = Math.ceil(chunk.length / Math.max(1, Math.round(chunk.length / BLOCK_BYTES)));
    for (let start = 0; start < chunk.length; start += step) {
      const slice = chunk.subarray(start, start + step);
      const end = endOfLastLine(slice);
      if (end > 0) {
        yield heldBytes === 0 ? slice.subarray(0, end) : concatenate(Uint8Array, [...held, slice.subarray(0, end)]);
        held = [];
        heldBytes = 0;
      }
      held.push(slice.subarray(end));
      heldBytes += slice.length - end;
      if (heldBytes > MAX_LINE_BYTES) {
        throw new IzwiError(`a line is longer than ${MAX_LINE_BYTES / 2 ** 20} MB; split it`, { file: nameOf(text) });
      }
    }
  }
  if (heldBytes > 0) yield concatenate(Uint8Array, held);
}

/** The text's lines without their ends, a batch at a time: awaiting each line would cost more than reading it. */
export async function* lineBatches(text: Text): AsyncGenerator<string[]> {
  for await (const block of lineBlocks(text)) yield linesOf(block);
}

export async function readLines(text: Text): Promise<string[]> {
  const batches: string[][] = [];
  for await (const batch of lineBatches(text)) batches.push(batch);
  return batches.flat();
}

function linesOf(block: Uint8Array): string[] {
  const lines = new TextDecoder("utf-8", { ignoreBOM: true }).decode(block).split(/\r\n?|\n/);
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

export const joinLines = (lines: readonly string[]): string => (lines.length === 0 ? "" : `${lines.join("\n")}\n`);

function* encodeText(text: string | readonly string[]): Generator<Uint8Array> {
  const encoder = new TextEncoder();
  const linesAtOnce = 2 ** 14;
  if (typeof text === "string") return yield encoder.encode(text);
  const broken = text.findIndex((line) => typeof line !== "string" || /[\r\n]/.test(line));
  if (broken >= 0)
    throw new IzwiError("each item of an array must be one line, with no line end", { line: broken + 1 });
  for (let at = 0; at < text.length; at += linesAtOnce)
    yield encoder.encode(joinLines(text.slice(at, at + linesAtOnce)));
}

function endOfLastLine(bytes: Uint8Array): number {
  let end = bytes.length;
  // A CR at the very end may be half of a CRLF.
  if (bytes[end - 1] === CR) end--;
  while (end > 0 && bytes[end - 1] !== LF && bytes[end - 1] !== CR) end--;
  return end;
}
