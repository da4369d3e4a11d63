// Whether text is in the language it is said to be in, judged by the profiles' common words.
import type { WordCounts } from "./corpus.ts";
import { builtInProfiles, isVowel, type LanguageProfile } from "./language.ts";
import { Orthography } from "./orthography.ts";

/** How much of a text speaks for another language, and how much against it. */
interface Case {
  rival: LanguageProfile;
  /** Running words that are common in the rival and not in the declared language; and how many distinct ones. */
  support: number;
  distinct: number;
  /** Running words that are common in the declared language and not in the rival. */
  against: number;
}

/** Compares a declared language with each built-in one. */
class Comparison {
  readonly own: Set<string>;
  readonly known: Set<string>;
  private readonly rivals: [LanguageProfile, Set<string>][];

  constructor(profile: LanguageProfile) {
    this.own = new Set(profile.commonWords);
    const others = builtInProfiles().filter(({ code }) => code !== profile.code);
    this.rivals = others.map((rival) => [rival, new Set(rival.commonWords)]);
    this.known = new Set([profile, ...others].flatMap(({ commonWords }) => commonWords));
  }

  /** The case for each other language, the strongest first, given the counts of the known words. */
  cases(counts: Map<string, number>): Case[] {
    const cases = this.rivals.map(([rival, common]) => {
      const found = { rival, support: 0, distinct: 0, against: 0 };
      for (const [word, count] of counts) {
        if (common.has(word) === this.own.has(word)) continue;
        if (this.own.has(word)) found.against += count;
        else {
          found.support += count;
          found.distinct++;
        }
      }
      return found;
    });
    return cases.sort((a, b) => b.support - b.against - (a.support - a.against));
  }
}

const TEXT = { leastWords: 200, leastOwnShare: 0.02, leastRivalWords: 8, leastRivalShare: 0.03, odds: 2 };

/** Says so if a text does not fit its language. Silent for a short text, or a profile that lists no common words. */
export function languageWarning(
  { words, counts }: WordCounts,
  profile: LanguageProfile,
  mend = "check --lang",
): string | undefined {
  if (profile.commonWords.length === 0) return undefined;
  const comparison = new Comparison(profile);
  const orthography = new Orthography(profile);
  const known = new Map<string, number>();
  let total = 0;
  let own = 0;
  words.forEach((word, id) => {
    const form = orthography.lookupForm(word);
    total += counts[id];
    if (comparison.known.has(form)) known.set(form, (known.get(form) ?? 0) + counts[id]);
    if (comparison.own.has(form)) own += counts[id];
  });

  const misfit = `the text does not fit ${profile.name} (${profile.code})`;
  const [{ rival, support, distinct, against }] = comparison.cases(known);
  if (distinct >= TEXT.leastRivalWords && support >= TEXT.leastRivalShare * total && support > TEXT.odds * against) {
    return `${misfit}: it is more like ${rival.name} (${rival.code}); ${mend}`;
  }
  if (total < TEXT.leastWords || own >= TEXT.leastOwnShare * total) return undefined;
  return `${misfit}: it has few of that language's common words; ${mend}`;
}

const LINE = { leastWords: 3, leastRivalShare: 0.2, leastStrangeShare: 0.5, odds: 4 };
const WORD = /\p{L}[\p{L}\p{M}\p{N}'’-]{0,255}/gu;

/** Gives a test of whether a line is plainly in another language. In doubt, or without common words, it says no. */
export function foreignLineTest(profile: LanguageProfile): (line: string) => boolean {
  if (profile.commonWords.length === 0) return () => false;
  const comparison = new Comparison(profile);
  const orthography = new Orthography(profile);

  return (line) => {
    const words = line.match(WORD) ?? [];
    const known = new Map<string, number>();
    const found = { own: 0, prefixed: 0, other: 0, misshapen: 0 };
    for (const word of words) {
      const form = orthography.lookupForm(word);
      // Names and titles are often foreign in a line that is not.
      const isName = word !== word.toLowerCase();
      const isKnown = comparison.own.has(form) || (comparison.known.has(form) && (!isName || word === words[0]));
      if (isKnown) {
        known.set(form, (known.get(form) ?? 0) + 1);
        found[comparison.own.has(form) ? "own" : "other"]++;
      } else if (isName || word.includes("-")) found.prefixed += Number(orthography.endOfPrefix(word) > 0);
      else found.misshapen += Number(endsWrongly(form, profile));
    }

    const outweighs = (evidence: number, share: number, against: number) =>
      evidence >= share * words.length && evidence > LINE.odds * (against + found.prefixed);
    const strange = found.other + found.misshapen;
    if (found.misshapen > 0 && strange >= LINE.leastWords && outweighs(strange, LINE.leastStrangeShare, found.own)) {
      return true;
    }
    if (found.other < LINE.leastWords) return false;
    const [{ support, distinct, against }] = comparison.cases(known);
    return distinct >= LINE.leastWords && outweighs(support, LINE.leastRivalShare, against);
  };
}

/** Whether a word ends as none of the language's own do. Short words and numbered ones are let off. */
export function endsWrongly(form: string, { endsInVowel, syllables }: LanguageProfile): boolean {
  if (!endsInVowel || form.length <= 2 || isVowel(form.slice(-1), syllables)) return false;
  return !/['\d]$/.test(form) && !syllables.syllabic.some((ending) => form.endsWith(ending));
}
