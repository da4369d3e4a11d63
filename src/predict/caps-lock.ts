import type { Lexicon } from "../lm/words/lexicon.ts";
import { sentenceCase, splitCase } from "../text/casing.ts";
import type { Tokenizer } from "../text/tokens.ts";
import { wordsOf } from "./words.ts";

/** An unknown word in capitals that is no longer than this is taken for an acronym. */
const LONGEST_ACRONYM = 5;
const ENDS_IN_CAPITALS = /\p{Lu}\P{L}*$/u;

const isInCapitals = (word: string) => splitCase(word).pattern === "X*";

/**
 * If a line's last words show that caps lock is on, gives the line with them in their usual case, which is how the
 * text model knows them. A word that is usually in capitals, such as ANC, shows nothing.
 */
export function withoutCapsLock(line: string, tokenizer: Tokenizer, lexicon: Lexicon): string | undefined {
  if (!ENDS_IN_CAPITALS.test(line)) return undefined;
  const words = wordsOf(line, tokenizer);
  const run = words.slice(words.findLastIndex(({ text }) => text !== text.toUpperCase()) + 1);
  let [recased, copied, isLocked] = ["", 0, false];
  for (const { text, start, end, opensSentence } of run) {
    const form = tokenizer.orthography.lookupForm(text);
    const unknown = form.length > LONGEST_ACRONYM ? form : text;
    const usual = lexicon.cost(form) < Infinity ? lexicon.written(form) : unknown;
    // One short word may be an acronym that is spelt like a word.
    isLocked ||= isInCapitals(text) && !isInCapitals(usual) && (run.length > 1 || opensSentence || unknown === form);
    recased += line.slice(copied, start) + (opensSentence ? sentenceCase(usual) : usual);
    copied = end;
  }
  return isLocked ? recased + line.slice(copied) : undefined;
}
