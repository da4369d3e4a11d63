import { concatenate } from "../core/arrays.ts";
import { CR, LF, lineBatches, lineBlocks, type Text } from "../text/lines.ts";
import { type Cutter, carryCuts, cutsInText, WORD } from "./as-written.ts";
import type { ScoredCuts, Segmenter } from "./segmenter.ts";
import { Separator } from "./separator.ts";
import type { CanonicalSegmenter, ScoredMorphs } from "./supervised/model.ts";
import { randomCutter, ranker, type Variation } from "./variation.ts";
import { WordCache } from "./word-cache.ts";

export interface SeparatorOption {
  /** What stands between the pieces of a word. The default is `@@ `. */
  separator?: string;
}

const MOST_REMEMBERED = 2 ** 20;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * The text as UTF-8, with the separator between the pieces of each word. All else stays byte for byte, unless the
 * model is canonical: that puts each word's underlying morphs in its place.
 */
export async function* segmentText(
  segmenter: Segmenter | CanonicalSegmenter,
  text: Text,
  options: SeparatorOption & Variation = {},
): AsyncGenerator<Uint8Array> {
  const separator = new Separator(options.separator);
  const varied = randomCutter(segmenter, options);
  if (!("cuts" in segmenter)) return yield* underlyingText(segmenter, text, separator);
  let cache = new WordCache(segmenter, separator);
  const segmentAfresh = (lines: Uint8Array, cutter: Cutter = segmenter) => {
    const written = decoder.decode(lines);
    return encoder.encode(separator.insert(written, cutsInText(cutter, written)));
  };
  // Only in a line that has this byte can a word's marks depend on what stands around it.
  const [firstByte] = encoder.encode(separator.text);
  for await (const block of lineBlocks(text)) {
    if (varied) {
      yield segmentAfresh(block, varied);
      continue;
    }
    if (cache.isFull) cache = new WordCache(segmenter, separator);
    const parts: Uint8Array[] = [];
    for (let done = 0; done < block.length; ) {
      const [start, end] = lineWith(firstByte, block, done);
      if (start > done) parts.push(cache.segment(block.subarray(done, start)));
      if (end > start) parts.push(segmentAfresh(block.subarray(start, end)));
      done = end;
    }
    yield parts.length === 1 ? parts[0] : concatenate(Uint8Array, parts);
  }
}

async function* underlyingText(
  model: CanonicalSegmenter,
  text: Text,
  separator: Separator,
): AsyncGenerator<Uint8Array> {
  const known = new Map<string, string>();
  const analyze = (word: string) => {
    const morphs = known.get(word) ?? separator.join(model.morphs(word.normalize()));
    if (known.size < MOST_REMEMBERED) known.set(word, morphs);
    return morphs;
  };
  for await (const block of lineBlocks(text)) yield encoder.encode(decoder.decode(block).replace(WORD, analyze));
}

/** Undoes `segmentText`, exactly. */
export async function* joinText(text: Text, options: SeparatorOption = {}): AsyncGenerator<Uint8Array> {
  const separator = new Separator(options.separator);
  for await (const block of lineBlocks(text)) yield encoder.encode(separator.remove(decoder.decode(block)));
}

/** For each word of the text, its `count` best segmentations under a unigram or a supervised model. */
export async function* rankSegmentations(
  segmenter: Segmenter | CanonicalSegmenter,
  text: Text,
  count: number,
  options: SeparatorOption = {},
): AsyncGenerator<{ word: string; best: { segmented: string; bits: number; probability: number }[] }> {
  const separator = new Separator(options.separator);
  const rank = ranker<ScoredCuts | ScoredMorphs>(segmenter, count);
  for await (const lines of lineBatches(text)) {
    for (const [word] of lines.join("\n").matchAll(WORD)) {
      const composed = word.normalize();
      const best = rank(composed).map((scored) => ({
        segmented:
          "cuts" in scored
            ? separator.insert(word, carryCuts(scored.cuts, composed, word))
            : separator.join(scored.morphs),
        bits: Math.max(0, -scored.logProbability / Math.LN2),
        probability: Math.exp(scored.logProbability),
      }));
      yield { word, best };
    }
  }
}

/** The start and the end of the first line from `from` on that holds `byte`; both the block's end if none does. */
function lineWith(byte: number, block: Uint8Array, from: number): [start: number, end: number] {
  const found = block.indexOf(byte, from);
  if (found < 0) return [block.length, block.length];
  let start = found;
  let end = found;
  while (start > from && block[start - 1] !== LF && block[start - 1] !== CR) start--;
  while (end < block.length && block[end] !== LF && block[end] !== CR) end++;
  return [start, end];
}
