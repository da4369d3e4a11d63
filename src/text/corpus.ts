import { concatenate, countKeys, withRoom } from "../core/arrays.ts";
import { IzwiError } from "../core/errors.ts";
import { Expansion } from "../core/expansion.ts";
import { checkpoint, type Job } from "../core/job.ts";
import { Vocabulary } from "../core/vocabulary.ts";
import { lineBlocks, nameOf, type Text } from "./lines.ts";
import { LINE_END, WordScanner } from "./scanner.ts";

/** Text in memory: in NFC, cut at white space, with no blank lines. */
export interface Corpus {
  /** The distinct words by id. The first is the empty word of LINE_END. */
  words: string[];
  /** The running text, with LINE_END after each line. */
  ids: Int32Array;
}

/** Distinct words, and how often each occurs. */
export interface WordCounts {
  words: string[];
  counts: Float64Array;
}

const NOT_ASCII = /\P{ASCII}/u;

/** The words of a stretch of text as bits per character counts them: in NFC, between Unicode white space. */
export const normalWords = (text: string): string[] => text.normalize().match(/\P{White_Space}+/gu) ?? [];

/** The same for a word from the scanner, which nearly always stands as it is. */
const normalizeScanned = (word: string): string[] => (NOT_ASCII.test(word) ? normalWords(word) : [word]);

/** In code points. */
export const characterCount = (text: string): number => text.length - (text.match(/[\ud800-\udbff]/g)?.length ?? 0);

export const noText = (text: Text) => new IzwiError("there is no text; give at least one word", { file: nameOf(text) });

export async function readCorpus(text: Text, job: Job = {}): Promise<Corpus> {
  const blocks: Int32Array[] = [];
  const scanner = await scanAll(text, job, (ids) => blocks.push(ids.slice()));
  const { words, respelling } = normalizeVocabulary(scanner, text);
  const ids = concatenate(Int32Array, blocks);
  return { words, ids: withoutBlankLines(respelling?.apply(ids) ?? ids) };
}

/** Counts the words of a text, in memory that grows only with the distinct ones. They come in the order first met. */
export async function countWords(text: Text, job: Job = {}): Promise<WordCounts> {
  let tally = new Float64Array(0);
  const scanner = await scanAll(text, job, (ids, distinct) => {
    tally = withRoom(tally, distinct);
    countKeys(ids, tally);
  });
  const { words, respelling } = normalizeVocabulary(scanner, text);
  if (!respelling) return { words: words.slice(1), counts: tally.slice(1, words.length) };
  const counts = new Float64Array(words.length);
  for (let id = 0; id < respelling.size; id++) for (const word of respelling.of(id)) counts[word] += tally[id];
  return { words: words.slice(1), counts: counts.slice(1) };
}

/** The words that occur in a corpus, which may be fewer than it lists. */
export function wordCountsOf({ words, ids }: Corpus): WordCounts {
  const tally = new Float64Array(words.length);
  countKeys(ids, tally);
  tally[LINE_END] = 0;
  return { words: words.filter((_, id) => tally[id] > 0), counts: tally.filter((count) => count > 0) };
}

async function scanAll(text: Text, job: Job, take: (ids: Int32Array, distinct: number) => void) {
  const scanner = new WordScanner();
  let bytes = 0;
  for await (const block of lineBlocks(text)) {
    take(scanner.scan(block), scanner.vocabulary.size);
    bytes += block.length;
    await checkpoint(job, "reading", bytes, Number.POSITIVE_INFINITY);
  }
  return scanner;
}

/** The scanner's words in normal form and, if any of them changed, the way from its ids to theirs. */
function normalizeVocabulary(scanner: WordScanner, text: Text): { words: string[]; respelling?: Expansion } {
  let words = scanner.vocabulary.words();
  let respelling: Expansion | undefined;
  if (words.some((word) => normalizeScanned(word)[0] !== word)) {
    const normal = new Vocabulary();
    respelling = new Expansion();
    for (const word of words) respelling.push(normalizeScanned(word).map((part) => normal.add(part)));
    words = normal.words();
  }
  if (words.length === 1) throw noText(text);
  return { words, respelling };
}

function withoutBlankLines(ids: Int32Array): Int32Array {
  let kept = 0;
  let previous = LINE_END;
  for (let at = 0; at < ids.length; at++) {
    const id = ids[at];
    if (id !== LINE_END || previous !== LINE_END) ids[kept++] = id;
    previous = id;
  }
  return ids.subarray(0, kept);
}

/** For a trainer that is to learn from no text. */
export const NO_WORDS: WordCounts = { words: [], counts: new Float64Array() };
