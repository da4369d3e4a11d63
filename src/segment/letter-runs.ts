// Morphs are found within runs of letters, whatever their case. The methods that need no labels share this view.
import {
  APOSTROPHE,
  ATTACHED,
  classAt,
  DIGIT,
  endOfCharacter,
  HYPHEN,
  LETTER,
  LOWER,
  skip,
  UPPER,
} from "../text/characters.ts";
import type { WordCounts } from "../text/corpus.ts";

/** In UTF-16 units. No real word is as long, and a longer run is taken in parts so that its cost stays linear. */
export const LONGEST_RUN = 64;

const PLAIN = /^[a-z]+$/;
/** Before a hyphen and a small letter, a longer run is a word: ama-akhawunti, but ngakho-ke. */
const LONGEST_PLAIN_PREFIX = 4;

/** Where to cut a folded run of letters. A prefix, such as the ngo of ngo-2010, has its stem outside the run. */
export type RunCutter = (run: string, isPrefix: boolean) => number[];

/** The word in lower case and with one kind of apostrophe, each character at the offset that it had. */
export function fold(word: string): string {
  const lower = word.toLowerCase();
  const aligned = lower.length === word.length ? lower : word.replace(/[^İ]+/g, (part) => part.toLowerCase());
  return aligned.replace(/[’ʼ‘]/g, "'");
}

export function beginsName(word: string, at: number): boolean {
  if (classAt(word, at) !== UPPER) return false;
  let before = at - 1;
  while (classAt(word, before) & ATTACHED) before--;
  return classAt(word, before) === LOWER;
}

/** Where the letters, the digits or the single other character at `start` end. */
function endOfRun(word: string, start: number): number {
  const kind = classAt(word, start);
  if (kind === DIGIT) return skip(word, start, DIGIT | ATTACHED);
  let end = endOfCharacter(word, start);
  if (!(kind & LETTER)) return end;
  for (;;) {
    const letter = classAt(word, end) === APOSTROPHE ? end + 1 : end;
    if (!(classAt(word, letter) & LETTER)) return end;
    const next = endOfCharacter(word, letter);
    if (next - start > LONGEST_RUN) return end;
    end = next;
  }
}

const isVowelAt = (word: string, at: number): boolean => /^[aeiouɛɔ]/i.test(word.charAt(at).normalize("NFD"));

/** Where the prefix that opens a run ends, if a name, a number or a hyphen shows one. Otherwise the run's start. */
function endOfPrefix(word: string, start: number, end: number): number {
  if (classAt(word, start - 1) & (LETTER | DIGIT | HYPHEN | ATTACHED)) return start;
  const head = Math.min(end, skip(word, start + 1, LOWER | ATTACHED));
  if (!isVowelAt(word, head - 1)) return start;
  const [next, behind] = [classAt(word, head), classAt(word, head + 1)];
  if (next === DIGIT || beginsName(word, head)) return head;
  if (next !== HYPHEN) return start;
  // Dube-Ncube has none.
  if (behind === UPPER && classAt(word, start) === LOWER) return head;
  return behind === DIGIT || head - start <= LONGEST_PLAIN_PREFIX ? head : start;
}

/**
 * Cuts a word around its numbers and punctuation, before a capital that begins a name (e|Thekwini), and wherever
 * `cutRun` cuts a folded run of letters. A cut that would part a letter from its accent is dropped, and so is one
 * between the consonants of a prefix.
 */
export function cutLetterRuns(word: string, cutRun: RunCutter): number[] {
  if (word.length <= LONGEST_RUN && PLAIN.test(word)) return cutRun(word, false);
  const cuts: number[] = [];
  for (let start = 0, end = 0; start < word.length; start = end) {
    end = endOfRun(word, start);
    if (start > 0) cuts.push(start);
    if (!isLetterRun(word, start, end)) continue;
    const prefixEnd = endOfPrefix(word, start, end);
    const found = new Set(cutRun(fold(word.slice(start, end)), prefixEnd === end));
    for (let at = endOfCharacter(word, start); at < end; at = endOfCharacter(word, at)) {
      const splitsOnset = at < prefixEnd && !isVowelAt(word, at - 1) && !isVowelAt(word, at);
      if ((found.has(at - start) && !splitsOnset) || beginsName(word, at)) cuts.push(at);
    }
  }
  return cuts;
}

/** A run is too long only if it is one letter heaped with accents, and then it is left whole. */
const isLetterRun = (word: string, start: number, end: number): boolean =>
  (classAt(word, start) & LETTER) !== 0 && end - start <= LONGEST_RUN;

/** The distinct folded runs of letters in some words, and how often each occurs. */
export function letterRunCounts({ words, counts }: WordCounts): WordCounts {
  const tally = new Map<string, number>();
  words.forEach((word, index) => {
    cutLetterRuns(word, (run) => {
      tally.set(run, (tally.get(run) ?? 0) + counts[index]);
      return [];
    });
  });
  return { words: [...tally.keys()], counts: Float64Array.from(tally.values()) };
}

/** The `most` commonest folded runs of letters in some words, the commonest first, of those no longer than `longest`. */
export function commonestRuns(words: WordCounts, most: number, longest = LONGEST_RUN): string[] {
  const { words: runs, counts } = letterRunCounts(words);
  const order = [...runs.keys()].filter((run) => runs[run].length <= longest).sort((a, b) => counts[b] - counts[a]);
  return order.slice(0, most).map((run) => runs[run]);
}
