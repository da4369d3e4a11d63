import type { Orthography } from "./orthography.ts";

const APOSTROPHES = /['’ʼ]/g;
/** A closing quotation mark shows the keyboard's apostrophe just as well. */
const APOSTROPHES_AFTER_LETTERS = /(?<=[\p{L}\p{M}])['’ʼ]/gu;
const TYPESET_HYPHENS = /[\u2010\u2011]/g;
const NOT_ASCII = /\P{ASCII}/gu;

/**
 * Writes `text` in the manner of `sample`: with its latest apostrophe, with its latest way of typing the alphabet's
 * marked letters (î û for Gĩkũyũ's ĩ ũ), and decomposed if it is.
 */
export function restyle(text: string, sample: string, orthography: Orthography): string {
  if (/^[a-z]*$/i.test(text)) return text;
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
