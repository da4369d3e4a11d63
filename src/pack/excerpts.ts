// The parts of a corpus that `build` trains and measures on.
import { sum } from "../core/arrays.ts";
import { sumByLine } from "../lm/score.ts";
import { type Corpus, characterCount } from "../text/corpus.ts";
import { repeatedLines } from "../text/repeats.ts";
import { LINE_END } from "../text/scanner.ts";
import type { TextSize } from "./findings.ts";

/** A longer line is broken in an excerpt, as is a lone one, so that a whole book on one line can be divided too. */
const LONGEST_LINE = 1000;
/** Neighbouring lines share names and phrases, so an excerpt is a few long stretches rather than scattered lines. */
const STRETCHES = 10;

/** The lines for which `keep` holds, given the share of the corpus that comes before a line's middle, and its index. */
function excerpt({ words, ids }: Corpus, keep: (position: number, line: number) => boolean): Corpus {
  const isOneLine = ids.indexOf(LINE_END) === ids.length - 1;
  const longest = isOneLine ? Math.min(LONGEST_LINE, Math.ceil(ids.length / 10)) : LONGEST_LINE;
  const kept = { words: [""], ids: new Int32Array(ids.length + Math.ceil(ids.length / longest)) };
  const newIds = new Int32Array(words.length);
  let length = 0;
  for (let start = 0, end = 0, line = 0; start < ids.length; start = ids[end] === LINE_END ? end + 1 : end) {
    end = start;
    while (ids[end] !== LINE_END && end - start < longest) end++;
    if (!keep((start + end) / 2 / ids.length, line++)) continue;
    for (let at = start; at < end; at++) {
      newIds[ids[at]] ||= kept.words.push(words[ids[at]]) - 1;
      kept.ids[length++] = newIds[ids[at]];
    }
    kept.ids[length++] = LINE_END;
  }
  return { words: kept.words, ids: kept.ids.slice(0, length) };
}

const inStretches = (share: number) => (position: number) => (position * STRETCHES) % 1 >= 1 - share;

/** About the first `share` of a corpus. It may be empty. */
export const opening = (corpus: Corpus, share: number): Corpus => excerpt(corpus, (position) => position < share);

/** The corpus or, if it is longer, about `length` words and line ends from all through it. */
export const atMost = (corpus: Corpus, length: number): Corpus =>
  corpus.ids.length <= length ? corpus : excerpt(corpus, inStretches(length / corpus.ids.length));

/** A corpus in two parts, the second about `share` of it. There are none if it is too short. */
export function holdOut(corpus: Corpus, share: number): [rest: Corpus, heldOut: Corpus] | undefined {
  // A few lines may all miss the stretches.
  for (const isHeld of [inStretches(share), (position: number) => position >= 0.5]) {
    const [rest, heldOut] = [false, true].map((held) => excerpt(corpus, (position) => isHeld(position) === held));
    if (rest.ids.length > 0 && heldOut.ids.length > 0) return [rest, heldOut];
  }
  return undefined;
}

/** Held-out text without the lines that `train` has too, which would flatter every model; unless none would be left. */
export function withoutRepeats(heldOut: Corpus, train: Corpus): Corpus {
  const repeats = repeatedLines(heldOut, train);
  return repeats.includes(true) && repeats.includes(false) ? excerpt(heldOut, (_, line) => !repeats[line]) : heldOut;
}

/** The characters on each line, as bits per character counts them: each word has a space or the line's end after it. */
export function lineLengths({ words, ids }: Corpus): Float64Array {
  const lengths = Float64Array.from(words, (word) => (word === "" ? 0 : characterCount(word) + 1));
  const lengthAt = new Float64Array(ids.length).map((_, at) => lengths[ids[at]]);
  return sumByLine(ids, lengthAt);
}

export function sizeOf(corpus: Corpus): TextSize {
  const lengths = lineLengths(corpus);
  return { lines: lengths.length, words: corpus.ids.length - lengths.length, characters: sum(lengths) };
}

/** The corpus as text again, for what takes text. */
export function linesOfCorpus({ words, ids }: Corpus): string[] {
  const lines: string[] = [];
  for (let start = 0, end = 0; start < ids.length; start = end + 1) {
    end = ids.indexOf(LINE_END, start);
    lines.push(Array.from(ids.subarray(start, end), (id) => words[id]).join(" "));
  }
  return lines;
}

/** The words of up to three lines that are short enough to show, or the start of the first line. */
export function exampleLines({ words, ids }: Corpus): string[][] {
  const lines: string[][] = [[]];
  for (const id of ids.subarray(0, 20_000)) {
    if (id === LINE_END) lines.push([]);
    else lines[lines.length - 1].push(words[id]);
  }
  // The last is empty or cut off, and a file's first may be a fragment.
  const short = lines
    .slice(0, -1)
    .filter(({ length }) => length >= 6 && length <= 12)
    .slice(-3);
  return short.length > 0 ? short : [lines[0].slice(0, 12)];
}
