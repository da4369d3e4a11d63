import { concatenate } from "../core/arrays.ts";
import type { Corpus } from "../text/corpus.ts";
import { LINE_END } from "../text/scanner.ts";

/** About so many units are held out, but no more than one run of lines in `LEAST_STRIDE`. */
const HELD_UNITS = 25_000;
const LEAST_STRIDE = 10;
/** Neighbouring lines share names and topics, so they are held out together, in about so many runs. */
const RUNS = 20;

/** Parts whole lines of units into text to count and text to fit on. A text of a few lines is all kept. */
export function holdOut(text: Int32Array): { kept: Int32Array; held: Int32Array } {
  const runLength = Math.min(HELD_UNITS, text.length / LEAST_STRIDE) / RUNS;
  const stride = Math.max(LEAST_STRIDE, Math.round(text.length / HELD_UNITS));
  const kept: Int32Array[] = [];
  const held: Int32Array[] = [];
  for (let start = 0, run = 1; start < text.length; run++) {
    const end = text.indexOf(LINE_END, Math.min(text.length - 1, start + Math.floor(runLength))) + 1;
    // One very long line is worth more counted.
    const isHeld = run % stride === 0 && end - start <= text.length / 4;
    (isHeld ? held : kept).push(text.subarray(start, end));
    start = end;
  }
  return { kept: held.length > 0 ? concatenate(Int32Array, kept) : text, held: concatenate(Int32Array, held) };
}

/** In tokens. A network's lines are shuffled and dealt to folds, which a few long ones cannot be. */
const LONGEST_LINE = 1000;

/** The same ids, with a LINE_END put into each line after every `longest`. */
function withShortLines(ids: Int32Array, longest: number): Int32Array {
  const broken = new Int32Array(ids.length + Math.floor(ids.length / longest));
  let length = 0;
  for (let at = 0, run = 0; at < ids.length; at++) {
    if (ids[at] === LINE_END) run = 0;
    else if (++run > longest) {
      broken[length++] = LINE_END;
      run = 1;
    }
    broken[length++] = ids[at];
  }
  return length === ids.length ? ids : broken.subarray(0, length);
}

/** What a network trains on, and the dev text that is given or else held out. A few words must serve as both. */
export function withDev(whole: Corpus, dev: Corpus | undefined): { train: Corpus; dev: Corpus } {
  const corpusOf = (ids: Int32Array) => (ids === whole.ids ? whole : { words: whole.words, ids });
  const short = withShortLines(whole.ids, LONGEST_LINE);
  if (dev) return { train: corpusOf(short), dev };
  let parts = holdOut(short);
  if (parts.held.length === 0) parts = holdOut(withShortLines(short, Math.ceil(short.length / (2 * LEAST_STRIDE))));
  return parts.held.length > 0
    ? { train: corpusOf(parts.kept), dev: corpusOf(parts.held) }
    : { train: whole, dev: whole };
}

/** The first so many ids at most, as whole lines. */
export const openingOf = (ids: Int32Array, length: number): Int32Array =>
  ids.length <= length ? ids : ids.slice(0, length).fill(LINE_END, -1);
