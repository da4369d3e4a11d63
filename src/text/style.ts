import type { WordCounts } from "./corpus.ts";
import type { LanguageProfile } from "./language.ts";
import type { Orthography } from "./orthography.ts";

const APOSTROPHES = /['’ʼ]/g;
/** A closing quotation mark shows the keyboard's apostrophe just as well. */
const APOSTROPHES_AFTER_LETTERS = /(?<=[\p{L}\p{M}])['’ʼ]/gu;
const TYPESET_HYPHENS = /[\u2010\u2011]/g;
const NOT_ASCII = /\P{ASCII}/gu;
const PLAIN = /^[a-z]*$/i;
const FIRST_TO_LAST_LETTER = /\p{L}(?:.*[\p{L}\p{M}])?/su;

/** A sample for `restyle` that has a text's commonest apostrophe, and its commonest way of typing marked letters. */
export function mannerOf({ words, counts }: WordCounts, { variants }: LanguageProfile): string {
  const marked = new Set(Object.entries(variants).flat());
  const tally = new Map<string, number>();
  for (const [index, word] of words.entries()) {
    if (PLAIN.test(word)) continue;
    const apostrophes = (word.match(APOSTROPHES_AFTER_LETTERS) ?? []).map((apostrophe) => `a${apostrophe}`);
    for (const sign of [...apostrophes, ...[...word].filter((letter) => marked.has(letter))]) {
      tally.set(sign, (tally.get(sign) ?? 0) + counts[index]);
    }
  }
  // The latest of each kind is the one that counts.
  return [...tally]
    .sort((a, b) => a[1] - b[1])
    .map(([sign]) => sign)
    .join(" ");
}

/** A word as a text of that manner would have it. Quotation marks around it stay. */
export function inManner(word: string, manner: string, orthography: Orthography): string {
  if (PLAIN.test(word)) return word;
  const visible = word.replace(/\p{Cf}/gu, "").normalize();
  return visible.replace(FIRST_TO_LAST_LETTER, (letters) => restyle(letters, manner, orthography)) || word;
}

/**
 * Writes `text` in the manner of `sample`: with its latest apostrophe, with its latest way of typing the alphabet's
 * marked letters (î û for Gĩkũyũ's ĩ ũ), and decomposed if it is.
 */
export function restyle(text: string, sample: string, orthography: Orthography): string {
  if (PLAIN.test(text)) return text;
  const { variants } = orthography.profile;
  const apostrophe = sample.match(APOSTROPHES_AFTER_LETTERS)?.at(-1);
  const composed = sample.normalize();
  const marked = composed
    .toLowerCase()
    .match(NOT_ASCII)
    ?.findLast((letter) => letter in variants || Object.values(variants).includes(letter));
  const mark = marked?.normalize("NFD").slice(1) ?? "";
  const styled = orthography
    .foldVariants(text)
    .replace(TYPESET_HYPHENS, "-")
    .replace(APOSTROPHES, (own) => apostrophe ?? own)
    .replace(NOT_ASCII, (letter) => {
      const variant = (letter.normalize("NFD")[0] + mark).normalize();
      return variants[variant.toLowerCase()] === letter.toLowerCase() ? variant : letter;
    });
  return composed === sample ? styled : styled.normalize("NFD");
}
