import { LONGEST_WORD } from "../../channel/letters.ts";
import { splitCase } from "../../text/casing.ts";
import type { WordCounts } from "../../text/corpus.ts";
import type { LanguageProfile } from "../../text/language.ts";
import { Tokenizer } from "../../text/tokens.ts";
import { BOUND, type Entry } from "./lexicon.ts";

const PLAIN = /^[a-z]+$/;
/** Letters, with apostrophes and hyphens only between them. */
export const WORD_FORM = /^[\p{L}\p{M}]+(?:['-][\p{L}\p{M}]+)*$/u;

/** The look-up forms in a text's tokens, and those of their bound parts. Sentence case should already be folded. */
export function entriesOf({ words, counts }: WordCounts, language: LanguageProfile): Entry[] {
  const tokenizer = new Tokenizer(language);
  const { orthography } = tokenizer;
  const entries = new Map<string, Entry & { patternCount: number }>();
  const add = (form: string, pattern: string, count: number) => {
    if (form.length > LONGEST_WORD) return;
    const entry = entries.get(form) ?? { form, count: 0, pattern, patternCount: 0 };
    entry.count += count;
    if (count > entry.patternCount || (count === entry.patternCount && pattern === ""))
      Object.assign(entry, { pattern, patternCount: count });
    entries.set(form, entry);
  };
  const addWritten = (written: string, count: number, before = "", after = "") => {
    const form = orthography.lookupForm(written);
    if (WORD_FORM.test(form)) add(before + form + after, splitCase(before + written).pattern, count);
  };
  const addToken = (token: string, count: number) => {
    for (const { kind, text } of tokenizer.tokens(token)) {
      if (kind !== "word") continue;
      addWritten(text, count);
      const [first, ...rest] = orthography.partsOf(text).filter(({ role }) => role !== "hyphen");
      if (first.role !== "prefix") continue;
      addWritten(first.text.toLowerCase(), count, "", BOUND);
      for (const part of rest) addWritten(part.text, count, BOUND);
    }
  };
  for (const [index, word] of words.entries()) {
    if (PLAIN.test(word)) add(word, "", counts[index]);
    else addToken(word, counts[index]);
  }
  return [...entries.values()];
}
