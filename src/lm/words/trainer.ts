import { EditModel } from "../../channel/edit-model.ts";
import { Letters } from "../../channel/letters.ts";
import { sum } from "../../core/arrays.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { storedBytes } from "../../core/model-file.ts";
import type { WordCounts } from "../../text/corpus.ts";
import type { LanguageProfile } from "../../text/language.ts";
import { mannerOf } from "../../text/style.ts";
import { countNgrams } from "../ngram/count.ts";
import { estimateNgrams } from "../ngram/trainer.ts";
import { entriesOf } from "./entries.ts";
import { type Entry, isBound, Lexicon } from "./lexicon.ts";
import { WordModel } from "./model.ts";
import { Neighbours } from "./neighbours.ts";

export interface WordModelOptions extends Job {
  language: LanguageProfile;
  /** The most bytes for its arrays. Rare words are then not listed, though their spelling is still learnt from. */
  maxBytes?: number;
}

const SPELLING = { order: 7, minContextCount: 3, quantize: 6 };
/** The most that the lexicon may take of `maxBytes`. */
const LEXICON_SHARE = 0.8;
/** The letter model takes what the lexicon leaves up to this size. Beyond it, it hardly spells better, and is slow to load. */
const AMPLE_SPELLING_BYTES = 300e3;
/** Each word gives up this much of its count to words not yet seen. */
const DISCOUNT = 0.6;
/** A word seen this often vouches for itself. */
const TRUSTED_COUNT = 3;
/** By how many bits a typo must be the likelier reading of a rarer word, for each time that it was seen. */
const SLIP_BITS = 5;
const WORDS_BETWEEN_CHECKPOINTS = 8192;

/** Learns which words there are and how they are spelt, from a text's tokens. Likely typos among them are set aside. */
export async function trainWordModel(tokens: WordCounts, options: WordModelOptions): Promise<WordModel> {
  const entries = entriesOf(tokens, options.language);
  const letters = Letters.of(entries.map(({ form }) => form));
  const slips = await findSlips(entries, letters, options);
  return estimate(
    entries.filter(({ form }) => !slips.has(form)),
    letters,
    [...slips],
    { ...options, manner: mannerOf(tokens, options.language) },
  );
}

/** Judges each rare word by a model that has seen only the others. */
async function findSlips(entries: Entry[], letters: Letters, options: WordModelOptions): Promise<Set<string>> {
  const trusted = await estimate(
    entries.filter(({ count }) => count >= TRUSTED_COUNT),
    letters,
    [],
    { ...options, maxBytes: undefined, order: 5 },
  );
  const neighbours = new Neighbours(trusted, EditModel.typing(options.language, letters.text));
  const slips = new Set<string>();
  for (const [index, { form, count, pattern }] of entries.entries()) {
    if (index % WORDS_BETWEEN_CHECKPOINTS === 0) await checkpoint(options, "looking for typos", index, entries.length);
    if (count >= TRUSTED_COUNT || pattern !== "" || isBound(form)) continue;
    const limit = trusted.cost(form) - count * SLIP_BITS;
    const found = neighbours.of(form, { mostEdits: 1, limit, beam: 0, knownOnly: true });
    if ([...found.keys()].some((meant) => !isBound(meant))) slips.add(form);
  }
  return slips;
}

async function estimate(
  entries: Entry[],
  letters: Letters,
  slips: string[],
  options: WordModelOptions & { order?: number; manner?: string },
): Promise<WordModel> {
  const { order = SPELLING.order, maxBytes = Infinity, manner, signal } = options;
  // One more, for a text with no words.
  const total = sum(
    entries.map(({ count }) => count),
    1,
  );
  const bitsOf = (count: number) => Math.log2(total / (count - DISCOUNT));
  let listed = entries;
  let lexicon = Lexicon.of(listed, bitsOf, letters, slips);
  for (
    let leastCount = 2;
    listed.length > 0 && storedBytes(lexicon.store()) > LEXICON_SHARE * maxBytes;
    leastCount = Math.ceil(1.25 * leastCount)
  ) {
    listed = listed.filter(({ count }) => count >= leastCount);
    // Once words as rare as the slips are left out, the text model is too small to have learnt those.
    lexicon = Lexicon.of(listed, bitsOf, letters, leastCount < TRUSTED_COUNT ? slips : []);
  }
  const left = total - sum(listed.map(({ count }) => count - DISCOUNT));

  const text = new Int32Array(Math.max(1, sum(entries.map(({ form }) => form.length + 1))));
  entries.reduce((offset, { form }) => {
    letters.spell(form, text, offset);
    return offset + form.length + 1;
  }, 0);
  const room = Math.max(
    (1 - LEXICON_SHARE) * maxBytes,
    Math.min(AMPLE_SPELLING_BYTES, maxBytes - storedBytes(lexicon.store())),
  );
  const estimation = { ...SPELLING, order, signal, roomFor: () => room };
  const { model } = await estimateNgrams(await countNgrams(text, letters.symbolCount, estimation), estimation);
  const settings = { letters: letters.text, newWordBits: Math.log2(total / left), words: listed.length, manner };
  return new WordModel({ kind: "words", settings, parts: { lexicon: lexicon.store(), spelling: model.store() } });
}
