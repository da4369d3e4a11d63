// Which parts of a written word are checked, and as what.
import { LONGEST_WORD } from "../channel/letters.ts";
import { WORD_FORM } from "../lm/words/entries.ts";
import { BOUND, type Lexicon } from "../lm/words/lexicon.ts";
import { restoreCase, splitCase } from "../text/casing.ts";
import type { Orthography } from "../text/orthography.ts";

/** A capital at the start of a sentence may or may not mark a name. */
export type Role = "word" | "opening" | "name";

export interface Part {
  /** In the written word. */
  start: number;
  end: number;
  /** To look it up by, with BOUND on the side where it joins a prefix or a name. */
  form: string;
  role: Role;
}

const PLAIN = /^[a-z]+$/;
/** An abbreviation, a word that has lost its last vowel, or a prefix that stands alone. */
const UNFINISHED = /[.'-]$/;

function roleOf(written: string, opensSentence: boolean): Role {
  const { pattern } = splitCase(written);
  if (pattern === "") return "word";
  return pattern === "X" && opensSentence ? "opening" : "name";
}

/** A name such as Calderón, or a sign such as µg: another alphabet's letter there is no slip. */
const isForeign = (written: string, form: string, alphabet: string): boolean =>
  (form.length <= 2 || written !== written.toLowerCase()) &&
  (form.match(/\P{ASCII}/gu) ?? []).some((letter) => !alphabet.includes(letter));

export function partsOf(written: string, opensSentence: boolean, orthography: Orthography, lexicon: Lexicon): Part[] {
  if (PLAIN.test(written)) return [{ start: 0, end: written.length, form: written, role: "word" }];
  const form = orthography.lookupForm(written);
  if (UNFINISHED.test(form)) return [];
  const whole: Part = { start: 0, end: written.length, form, role: roleOf(written, opensSentence) };
  if (form.length > 4 * LONGEST_WORD) return [whole];
  if (isForeign(written, form, orthography.profile.alphabet || lexicon.letters.text)) return [];
  const pieces = orthography.partsOf(written).filter(({ role }) => role !== "hyphen");
  if (pieces.length > 1 && lexicon.cost(form) < Infinity) return [];
  const hasPrefix = pieces[0].role === "prefix";
  return pieces.flatMap(({ text, start, end }, index): Part[] => {
    const form = orthography.lookupForm(text);
    if (!WORD_FORM.test(form) || (index > 0 && orthography.profile.enclitics.includes(form))) return [];
    if (!hasPrefix) return [{ start, end, form, role: roleOf(text, opensSentence && index === 0) }];
    if (index > 0) return [{ start, end, form: BOUND + form, role: "name" }];
    return orthography.isPrefix(form) ? [] : [{ start, end, form: form + BOUND, role: "opening" }];
  });
}

/** The written word with another form in place of one part, in that part's capitals. */
export function respell(written: string, { start, end }: Part, form: string): string {
  const typed = written.slice(start, end);
  const lower = form.replace(/^-|-$/g, "");
  return (
    written.slice(0, start) + restoreCase({ lower, pattern: splitCase(typed.normalize()).pattern }) + written.slice(end)
  );
}
