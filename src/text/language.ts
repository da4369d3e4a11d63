import * as v from "valibot";
import { IzwiError } from "../core/errors.ts";
import { BUILT_IN, GENERIC } from "./languages/index.ts";

export interface SyllableRules {
  /** An accented letter is a vowel if its base letter is listed. */
  vowels: string;
  /** Whether a doubled vowel is one syllable (ii.nda.ba) or two (m.ku.u). */
  longVowels: boolean;
  /** Consonants that are a syllable when no vowel follows (m.tu). */
  syllabic: string[];
  /** Clusters that begin with a syllabic consonant and yet stay whole (ha.mba). */
  onsets: string[];
}

/** How a language is written, as plain data. Its letters and words are in lower case and NFC. */
export interface LanguageProfile {
  code: string;
  name: string;
  /** Other codes and names that it answers to. */
  aliases: string[];
  spelling: "conjunctive" | "disjunctive" | "unknown";
  /** Empty if any letter will do. */
  alphabet: string;
  /** Letters that people type in place of the alphabet's: î for ĩ. */
  variants: Record<string, string>;
  /** The letters after which an apostrophe is part of the consonant: ng for ng'ombe. */
  apostropheAfter: string[];
  /** Whether an apostrophe at the end of a word may stand for a lost vowel. */
  elision: boolean;
  /** Whether the language's own words all end in a vowel or a syllabic consonant. */
  endsInVowel: boolean;
  syllables: SyllableRules;
  /** What is written before a name, a number or a foreign stem: the ngo of ngo-2010. */
  prefixes: string[];
  /** What is written after a word and a hyphen: the ke of ngakho-ke. */
  enclitics: string[];
  /** Spellings that writers mix up, either way: th/t. */
  confusions: string[];
  /** Words, without their full stop, that end no sentence. */
  abbreviations: string[];
  /** The most frequent words, by which a text in the language is recognised. */
  commonWords: string[];
}

export function isVowel(letter: string, { vowels }: SyllableRules): boolean {
  const lower = letter.toLowerCase();
  return lower !== "" && (vowels.includes(lower) || vowels.includes(lower.normalize("NFD")[0]));
}

const letters = v.pipe(
  v.string("must be a string"),
  v.transform((text) => text.toLowerCase().normalize()),
);
const letter = v.pipe(letters, v.regex(/^\p{L}$/u, "must be one letter"));
const flag = v.boolean("must be true or false");
const label = v.pipe(v.string("must be a string"), v.trim(), v.nonEmpty("must not be empty"));

export const WordListSchema = v.pipe(
  v.union([letters, v.array(letters)], "must be a list of words, or one string with spaces between them"),
  v.transform((words) =>
    [words]
      .flat()
      .join(" ")
      .replace(/[’ʼ]/g, "'")
      .split(/[\s,.]+/)
      .filter(Boolean),
  ),
);

const objectProblem = (issue: v.StrictObjectIssue): string => {
  if (issue.expected === "never") return "is no field of a profile; check its spelling";
  return issue.expected === "Object" ? "must be an object" : "is missing";
};

export const SyllableRulesSchema = v.strictObject(
  {
    vowels: v.optional(letters, GENERIC.syllables.vowels),
    longVowels: v.optional(flag, GENERIC.syllables.longVowels),
    syllabic: v.optional(WordListSchema, GENERIC.syllables.syllabic),
    onsets: v.optional(WordListSchema, GENERIC.syllables.onsets),
  },
  objectProblem,
);

const ProfileSchema = v.strictObject(
  {
    code: label,
    name: v.optional(label),
    aliases: v.optional(WordListSchema, GENERIC.aliases),
    spelling: v.optional(
      v.picklist(["conjunctive", "disjunctive", "unknown"], 'must be "conjunctive", "disjunctive" or "unknown"'),
      "unknown",
    ),
    alphabet: v.optional(letters, GENERIC.alphabet),
    variants: v.optional(v.record(letter, letter, "must be an object"), GENERIC.variants),
    apostropheAfter: v.optional(WordListSchema, GENERIC.apostropheAfter),
    elision: v.optional(flag, GENERIC.elision),
    endsInVowel: v.optional(flag, GENERIC.endsInVowel),
    syllables: v.optional(SyllableRulesSchema, {}),
    prefixes: v.optional(WordListSchema, GENERIC.prefixes),
    confusions: v.optional(
      v.pipe(
        WordListSchema,
        v.everyItem(
          (pair) => /^([^/]{1,3})\/(?!\1$)[^/]{1,3}$/.test(pair),
          "must be pairs of one to three letters, such as th/t",
        ),
      ),
      "",
    ),
    enclitics: v.optional(WordListSchema, GENERIC.enclitics),
    abbreviations: v.optional(WordListSchema, GENERIC.abbreviations),
    commonWords: v.optional(WordListSchema, GENERIC.commonWords),
  },
  objectProblem,
);

/** Checks a profile read from JSON. Only `code` is needed: the other fields default to the generic profile's. */
export function parseProfile(json: unknown): LanguageProfile {
  const result = v.safeParse(ProfileSchema, json);
  if (!result.success) {
    const [issue] = result.issues;
    const field = v.getDotPath(issue);
    throw new IzwiError(`${field === null ? "a language profile" : `the profile's "${field}"`} ${issue.message}`);
  }
  const { code, name = code, ...rules } = result.output;
  return { code, name, ...rules };
}

/** The profile for a code such as `zul`, `zu` or `zu-ZA`. Any other code gets the generic profile under that code. */
export function languageProfile(code?: string): LanguageProfile {
  const [language] = (code ?? "").trim().toLowerCase().normalize().split(/[-_]/);
  if (language === "" || language === GENERIC.code) return parseProfile(GENERIC);
  const known = BUILT_IN.find(({ code, aliases }) => code === language || aliases.split(" ").includes(language));
  return parseProfile(known ?? { code: language });
}

/** The profiles that come with izwi, without the generic one. */
export const builtInProfiles = (): LanguageProfile[] => BUILT_IN.map(parseProfile);
