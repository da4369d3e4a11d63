import { countKeys, sum } from "../core/arrays.ts";
import { Expansion } from "../core/expansion.ts";
import type { Job } from "../core/job.ts";
import { Vocabulary } from "../core/vocabulary.ts";
import { type Corpus, characterCount, readCorpus, type WordCounts, wordCountsOf } from "./corpus.ts";
import { foreignLineTest, languageWarning } from "./fit.ts";
import type { LanguageProfile } from "./language.ts";
import type { Text } from "./lines.ts";
import { LINE_END } from "./scanner.ts";
import { Tokenizer } from "./tokens.ts";

export interface GrowthPoint {
  words: number;
  types: number;
  /** The share of held-out words that are not among these types. */
  outOfVocabulary: number;
}

export interface StrayLetter {
  letter: string;
  count: number;
  example: string;
  /** The alphabet's letter that it stands for, if it is a known variant. */
  variantOf?: string;
}

/** Words are tokens with a letter in them, and types are their distinct look-up forms. */
export interface TextStats {
  language: string;
  lines: number;
  /** As bits per character counts them: code points, and one for each line's end. */
  characters: number;
  words: number;
  types: number;
  typeTokenRatio: number;
  /** Types that occur once. */
  hapaxes: number;
  growth: GrowthPoint[];
  /** Letters outside the alphabet, the most frequent first. */
  strayLetters: StrayLetter[];
  foreignLines: number;
  warnings: string[];
}

export interface StatsOptions {
  /** Text to measure out-of-vocabulary rates on. Without it, the last tenth of the words is held out for that. */
  dev?: Text;
}

const FIRST_POINT = 1000;
const HELD_OUT_SHARE = 0.1;

/** Describes a text: its size, how its vocabulary grows, and what in it does not fit the language. */
export async function textStats(
  text: Text,
  profile: LanguageProfile,
  { dev }: StatsOptions = {},
  job: Job = {},
): Promise<TextStats> {
  const corpus = await readCorpus(text, job);
  const tokenizer = new Tokenizer(profile);
  const vocabulary = new Vocabulary();
  const ids = typeIds(corpus, tokenizer, vocabulary);
  const types = vocabulary.size;
  const frequencies = new Float64Array(types);
  countKeys(ids, frequencies);

  const cut = ids.length - Math.floor(HELD_OUT_SHARE * ids.length);
  const growth =
    dev === undefined
      ? growthOf(ids.subarray(0, cut), ids.subarray(cut))
      : growthOf(ids, typeIds(await readCorpus(dev, job), tokenizer, vocabulary));
  const counted = wordCountsOf(corpus);
  const warning = languageWarning(counted, profile);
  return {
    language: profile.code,
    ...countLines(corpus, foreignLineTest(profile)),
    characters: sum(counted.counts.map((count, id) => count * (characterCount(counted.words[id]) + 1))),
    words: ids.length,
    types,
    typeTokenRatio: types / Math.max(1, ids.length),
    hapaxes: frequencies.filter((frequency) => frequency === 1).length,
    growth,
    strayLetters: strayLettersOf(counted, profile),
    warnings: warning === undefined ? [] : [warning],
  };
}

/** The running words of a corpus as ids of their look-up forms, which are numbered in the order first met. */
function typeIds({ words, ids }: Corpus, tokenizer: Tokenizer, types: Vocabulary): Int32Array {
  const forms = new Expansion();
  for (const word of words) {
    const tokens = [...tokenizer.tokens(word)].filter(({ kind }) => kind === "word");
    forms.push(tokens.map(({ text }) => types.add(tokenizer.orthography.lookupForm(text))));
  }
  return forms.apply(ids);
}

/** A point each time the text doubles. As ids are in the order first met, a word is new if its id is too high. */
function growthOf(ids: Int32Array, heldOut: Int32Array): GrowthPoint[] {
  const points: GrowthPoint[] = [];
  if (heldOut.length === 0) return points;
  let types = 0;
  for (let words = 0; words < ids.length; ) {
    const end = Math.min(ids.length, Math.max(FIRST_POINT, 2 * words));
    for (; words < end; words++) types = Math.max(types, ids[words] + 1);
    const unseen = heldOut.reduce((count, id) => (id >= types ? count + 1 : count), 0);
    points.push({ words, types, outOfVocabulary: unseen / heldOut.length });
  }
  return points;
}

function countLines({ words, ids }: Corpus, isForeign: (line: string) => boolean) {
  const counts = { lines: 0, foreignLines: 0 };
  let line: string[] = [];
  for (const id of ids) {
    if (id !== LINE_END) line.push(words[id]);
    else {
      counts.lines++;
      if (isForeign(line.join(" "))) counts.foreignLines++;
      line = [];
    }
  }
  return counts;
}

function strayLettersOf({ words, counts }: WordCounts, { alphabet, variants }: LanguageProfile): StrayLetter[] {
  if (alphabet === "") return [];
  const own = [...`${alphabet}ʼ`].map((letter) => `\\u{${letter.codePointAt(0)?.toString(16)}}`).join("");
  const stray = new RegExp(`(?![${own}])[\\p{L}\\u0300-\\u036f]`, "gu");
  const found = new Map<string, StrayLetter>();
  words.forEach((word, id) => {
    for (const letter of word.toLowerCase().match(stray) ?? []) {
      const entry = found.get(letter) ?? { letter, count: 0, example: excerpt(word), variantOf: variants[letter] };
      entry.count += counts[id];
      found.set(letter, entry);
    }
  });
  return [...found.values()].sort((a, b) => b.count - a.count);
}

const excerpt = (word: string): string => word.replace(/^(.{40}).+/su, "$1…");
