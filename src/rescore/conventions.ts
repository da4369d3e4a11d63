// Recognisers and training texts differ in whether they write case and punctuation at all.

export interface Conventions {
  /** There are both capitals and small letters. */
  hasCase: boolean;
  hasPunctuation: boolean;
}

/** Hyphens and apostrophes are parts of words, as are the marks inside 3.5 and 10:30. */
const PUNCTUATION = /(?![-‐‑'’%&@#/_]|(?<=\p{N})[.,:]\p{N})\p{P}/gu;
const LOOSE_MARKS = /(?<!\S)[-‐‑'’]{1,8}|[-‐‑'’]{1,8}(?!\S)/gu;
/** What speech recognisers write for silence, noise and words that they do not know. */
const MARKER =
  /(?<!\S)(?:<\/?(?:s|eps|sil|unk|noise|spoken_noise)>|\[(?:unk|noise|laughter|vocalized-noise)\]|!sil)(?!\S)/giu;

export function conventionsOf(lines: readonly string[]): Conventions {
  const has = (pattern: RegExp) => lines.some((line) => line.search(pattern) >= 0);
  return { hasCase: has(/\p{Lu}/u) && has(/\p{Ll}/u), hasPunctuation: has(PUNCTUATION) };
}

export interface ModelConventions extends Conventions {
  /** Without `hasCase`, the model knows only capitals. */
  hasCapitals: boolean;
}

/** A few odd units, such as <UNK> among words in small letters, say nothing about a text. */
const TELLING_SHARE = 0.01;

/** What a model's training text wrote, going by the names of its units. */
export function conventionsOfUnits(names: readonly string[]): ModelConventions {
  const units = names.filter((name) => !/[<[&!]./.test(name));
  const isCommon = (pattern: RegExp) =>
    units.filter((unit) => unit.search(pattern) >= 0).length > TELLING_SHARE * units.length;
  const hasCapitals = isCommon(/\p{Lu}/u);
  const hasPunctuation =
    isCommon(PUNCTUATION) || units.some((unit) => /^[^\p{L}\p{N}]*[.,][^\p{L}\p{N}]*$/u.test(unit));
  return { hasCapitals, hasCase: hasCapitals && isCommon(/\p{Ll}/u), hasPunctuation };
}

export const withoutMarkers = (line: string): string => line.replace(MARKER, "");

export const unknownWordsIn = (line: string): number =>
  line.match(MARKER)?.filter((marker) => /unk/i.test(marker)).length ?? 0;

/** A line without what the conventions do not write. */
export function reducedTo({ hasCase, hasPunctuation }: Conventions, line: string): string {
  const cased = hasCase ? line : line.toLowerCase();
  return hasPunctuation ? cased : cased.replace(PUNCTUATION, " ").replace(LOOSE_MARKS, "").replaceAll("’", "'");
}
