// Prefix, stem and suffix from any segmenter, which says only where a word's pieces are.
import { checkpoint, type Job } from "../../core/job.ts";
import { piecesOf, type Segmenter } from "../../segment/segmenter.ts";

export const AFFIX_FACTORS = ["prefix", "stem", "suffix"];
const WORDS_PER_CHECKPOINT = 4096;

/** A column for each of AFFIX_FACTORS, in lower case. Affixes recur, so the stem is the piece that the fewest words have. */
export async function affixesOf(words: readonly string[], segmenter: Segmenter, job: Job): Promise<string[][]> {
  const spread = new Map<string, number>();
  const cut: string[][] = [];
  for (const [at, word] of words.entries()) {
    if (at % WORDS_PER_CHECKPOINT === 0) await checkpoint(job, "finding stems", at, words.length);
    cut.push(piecesOf(segmenter, word).map((piece) => piece.toLowerCase()));
    for (const piece of cut[at]) spread.set(piece, (spread.get(piece) ?? 0) + 1);
  }
  const [prefixes, stems, suffixes]: string[][] = [[], [], []];
  for (const pieces of cut) {
    const spreads = pieces.map((piece) => spread.get(piece) as number);
    const stem = spreads.reduce((rarest, count, at) => (count < spreads[rarest] ? at : rarest), 0);
    prefixes.push(pieces.slice(0, stem).join(""));
    stems.push(pieces[stem]);
    suffixes.push(pieces.slice(stem + 1).join(""));
  }
  return [prefixes, stems, suffixes];
}
