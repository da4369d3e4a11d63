import type { Segmenter } from "./segmenter.ts";

/** Anything that says where to cut a word in NFC: a segmenter, or a random variation of one. */
export type Cutter = Pick<Segmenter, "cuts">;

export const WORD = /\P{White_Space}+/gu;

/** Where to cut the words of any text, as offsets into it. A decomposed word is cut where its composed form is. */
export function cutsInText(cutter: Cutter, text: string): number[] {
  const cuts: number[] = [];
  const isComposed = text.normalize() === text;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const composed = isComposed ? word : word.normalize();
    for (const cut of carryCuts(cutter.cuts(composed), composed, word)) cuts.push(index + cut);
  }
  return cuts;
}

/** The same cuts in another spelling of the word. Two places match if what precedes them is as long in NFD. */
export function carryCuts(cuts: number[], composed: string, written: string): number[] {
  if (composed === written) return cuts;
  const carried: number[] = [];
  let start = 0;
  let at = 0;
  let lead = 0;
  for (const cut of cuts) {
    lead += composed.slice(start, cut).normalize("NFD").length;
    start = cut;
    while (lead > 0) {
      const codePoint = String.fromCodePoint(written.codePointAt(at) as number);
      lead -= codePoint.normalize("NFD").length;
      at += codePoint.length;
    }
    if (lead === 0) carried.push(at);
  }
  return carried;
}
