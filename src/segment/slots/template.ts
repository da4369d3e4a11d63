// What is taken as known about words before any is seen: their slots, and the shapes of affixes. No affix is listed.
import type { LanguageProfile } from "../../text/language.ts";
import { type Slot, WORD_EDGE } from "./grammar.ts";
import { EDGE, GLIDE, GLIDES, NASAL, NASALS, OTHER_CONSONANT, placesBetween, VOWEL } from "./letters.ts";

/** A kind of affix. */
export interface Shape {
  slots: number[];
  /** Its group finds a candidate in a word. */
  pattern: RegExp;
  /** The sounds between which it may stand, as bits. */
  places: number;
  /** Its part of the slot's prior. */
  share: number;
  /** Where to look for candidates besides the words. */
  hints?: string[];
}

export interface Template {
  slots: Slot[];
  shapes: Shape[];
  /** The slot of a labelled word's morph, given which morph is the stem. */
  slotOf(morphs: readonly string[], index: number, stem: number): number;
}

const CLOSED = [NASAL, OTHER_CONSONANT];
const CONSONANTS = [GLIDE, ...CLOSED];
const LETTERS = [VOWEL, ...CONSONANTS];
/** Shorter words are too often alike by chance. */
const LONG_WORD = 6;

const affixSlot = (name: string, ...next: number[]): Slot => ({ name, holdsStem: false, next });
const stemSlot = (name: string, ...next: number[]): Slot => ({ name, holdsStem: true, next });

function shape(slots: number[], pattern: string, before: number[], after: number[], share = 1): Shape {
  return { slots, pattern: new RegExp(pattern, "u"), places: placesBetween(before, after), share };
}

const [NOUN_PREFIX, NOUN_STEM, VERB_PREFIX, VERB_ROOT, EXTENSION, FINAL, ENCLITIC] = [1, 2, 3, 4, 5, 6, 7];
const BANTU_SLOTS = [
  affixSlot("edge", NOUN_PREFIX, NOUN_STEM, VERB_PREFIX, VERB_ROOT),
  affixSlot("noun prefix", NOUN_PREFIX, NOUN_STEM),
  stemSlot("noun stem", WORD_EDGE),
  affixSlot("verb prefix", VERB_PREFIX, VERB_ROOT),
  stemSlot("verb root", EXTENSION, FINAL),
  affixSlot("extension", EXTENSION, FINAL),
  affixSlot("final vowel", ENCLITIC, WORD_EDGE),
  affixSlot("enclitic", WORD_EDGE),
];

function bantuTemplate(words: readonly string[], vowels: string, { prefixes: hints }: LanguageProfile): Template {
  const finals = finalVowels(words, vowels);
  const [V, C, F] = [`[${vowels}]`, `[^${vowels}]`, `[${finals}]`];
  const prefix = (pattern: string, after: number[], share: number): Shape => ({
    ...shape([NOUN_PREFIX, VERB_PREFIX], pattern, [EDGE, VOWEL], after, share),
    hints,
  });
  const shapes = [
    // A syllable that comes first in words, or second.
    prefix(`^(${C}{0,3}${V})`, LETTERS, 0.6),
    prefix(`^${C}*${V}(${C}{1,3}${V})`, LETTERS, 0.2),
    // Before a vowel, a prefix loses its own or turns it into a glide.
    prefix(`^${V}?(${C}[${GLIDES}]?)${V}`, [VOWEL], 0.1),
    prefix(`^${C}*${V}([${NASALS}])${C}`, CLOSED, 0.1),
    // An extension is a vowel and a consonant, or the w of the passive. A root comes before it.
    shape([EXTENSION], `${V}${C}+(${V}${C}[^${vowels}w]?)${F}$`, LETTERS, [VOWEL, GLIDE], 0.8),
    shape([EXTENSION], `${C}(w)${F}$`, CLOSED, [VOWEL], 0.2),
    shape([FINAL], `(${F})$`, LETTERS, [EDGE, ...CONSONANTS]),
    shape([ENCLITIC], `${V}${C}+${F}(${C}{1,2}[^${finals}])$`, [VOWEL], [EDGE]),
  ];
  const endsInVowel = new RegExp(`${V}$`, "u");
  const slotOf = (morphs: readonly string[], index: number, stem: number): number => {
    const last = morphs.length - 1;
    if (stem === last) return index < stem ? NOUN_PREFIX : NOUN_STEM;
    if (index <= stem) return index < stem ? VERB_PREFIX : VERB_ROOT;
    const final = last - 1 > stem && endsInVowel.test(morphs[last - 1]) ? last - 1 : last;
    return index < final ? EXTENSION : index === final ? FINAL : ENCLITIC;
  };
  return { slots: BANTU_SLOTS, shapes, slotOf };
}

/**
 * The two vowels that most often take each other's place at the end of a word, as a verb's do with its mood. A short
 * text has few such words, so it also counts a little that both follow a w, as they do in passives.
 */
function finalVowels(words: readonly string[], vowels: string): string {
  const long = words.filter((word) => word.length >= LONG_WORD);
  const endings = Array.from(vowels, (vowel) => {
    const bodies = long.filter((word) => word.endsWith(vowel)).map((word) => word.slice(0, -vowel.length));
    return { vowel, bodies, known: new Set(bodies), passives: bodies.filter((body) => body.endsWith("w")).length };
  }).sort((a, b) => b.bodies.length - a.bodies.length);
  const pairs = endings.flatMap((one, index) =>
    endings.slice(index + 1).map((other) => {
      const alternations = other.bodies.filter((body) => one.known.has(body)).length;
      return {
        pair: one.vowel + other.vowel,
        evidence: alternations + Math.sqrt(Math.min(one.passives, other.passives)),
      };
    }),
  );
  return pairs.sort((a, b) => b.evidence - a.evidence)[0]?.pair ?? vowels;
}

const [PREFIX, STEM, SUFFIX, ENDING] = [1, 2, 3, 4];
const SUFFIXING_SLOTS = [
  affixSlot("edge", PREFIX, STEM),
  affixSlot("prefix", PREFIX, STEM),
  stemSlot("stem", SUFFIX, ENDING, WORD_EDGE),
  affixSlot("suffix", SUFFIX, ENDING),
  affixSlot("ending", WORD_EDGE),
];

/** Only labelled words bring prefixes. */
function suffixingTemplate(vowels: string): Template {
  const [V, C] = [`[${vowels}]`, `[^${vowels}]`];
  const shapes = [
    shape([SUFFIX], `...(${V}${C}{1,2})${V}${C}?$`, LETTERS, LETTERS),
    ...[1, 2, 3].map((length) => shape([ENDING], `...(.{${length}})$`, LETTERS, [EDGE])),
  ];
  const slotOf = (morphs: readonly string[], index: number, stem: number): number => {
    if (index <= stem) return index < stem ? PREFIX : STEM;
    return index < morphs.length - 1 ? SUFFIX : ENDING;
  };
  return { slots: SUFFIXING_SLOTS, shapes, slotOf };
}

/** Whether more words differ only in their first two letters than only in their last two. */
function variesInFront(words: readonly string[]): boolean {
  const long = words.filter((word) => word.length >= LONG_WORD);
  const distinct = (part: (word: string) => string) => new Set(long.map(part)).size;
  return distinct((word) => word.slice(2)) < distinct((word) => word.slice(0, -2));
}

/** The template with a related model's slots, or else the Bantu one if the profile or the words point to it. */
export function chooseTemplate(
  words: readonly string[],
  vowels: string,
  language: LanguageProfile,
  related?: readonly Slot[],
): Template {
  const isBantu = related
    ? related[VERB_ROOT].name === BANTU_SLOTS[VERB_ROOT].name
    : language.endsInVowel || variesInFront(words);
  return isBantu ? bantuTemplate(words, vowels, language) : suffixingTemplate(vowels);
}
