// Weighs a look-up form, out of context, against the forms that it could be a typo for.
import { EditModel } from "../channel/edit-model.ts";
import { LONGEST_WORD } from "../channel/letters.ts";
import { BOUND, Lexicon } from "../lm/words/lexicon.ts";
import { eitherBits, type WordModel } from "../lm/words/model.ts";
import { type NeighbourLimits, Neighbours } from "../lm/words/neighbours.ts";
import type { Orthography } from "../text/orthography.ts";

/** What may have been meant: a form, or two with a space between. */
export interface Rival {
  form: string;
  /** Of the form itself, and of the edits that would have turned it into what was typed. */
  bits: number;
  editBits: number;
}

export interface Verdict {
  form: string;
  bits: number;
  /** The likeliest first. */
  rivals: Rival[];
  /** The bits of the form as keys struck at random. */
  noiseBits: number;
}

/** A personal word counts as about one word in 30,000. */
const PERSONAL_BITS = 15;
/** Beyond the two parts' own bits, for a known prefix on a known name or foreign stem. */
const COMPOUND_BITS = -3;
const NOISE_BITS = 16;
const NOISE_BITS_PER_LETTER = 4.7;
/** A quick look goes two edits deep, among known words, only for a form that costs more than this. */
const ODD_BITS = 20;
const ODD_BITS_PER_LETTER = 2;
const LEAST_STEM = 4;
const COMMON_BITS = 12;

export const totalBits = ({ bits, editBits }: Rival): number => bits + editBits;

const otherBits = ({ rivals, noiseBits }: Verdict) =>
  rivals.reduce((either, rival) => eitherBits(either, totalBits(rival)), noiseBits);

/** The log odds, in bits, that something else was meant. */
export const doubtOf = (verdict: Verdict): number => verdict.bits - otherBits(verdict);

/** If something else was meant: the chance that it was the first rival. */
export const shareOfBest = (verdict: Verdict): number =>
  verdict.rivals.length > 0 ? 2 ** (otherBits(verdict) - totalBits(verdict.rivals[0])) : 0;

/** A text has many short scraps, such as ii, that are no words. Real short words are common. */
const isStray = (length: number, bits: number) => length < 2 || (length < LEAST_STEM && bits > COMMON_BITS);

const shapeOf = (form: string) => +form.startsWith(BOUND) + 2 * +form.endsWith(BOUND);

export class Judge {
  readonly words: WordModel;
  readonly orthography: Orthography;
  readonly edits: EditModel;
  private readonly personalForms: Set<string>;
  private readonly personal: Lexicon | undefined;
  private readonly neighbours: Neighbours;

  constructor(words: WordModel, orthography: Orthography, edits?: EditModel, personal: Iterable<string> = []) {
    const { letters } = words.lexicon;
    this.words = words;
    this.orthography = orthography;
    this.edits = edits ?? EditModel.typing(orthography.profile, letters.text);
    const forms = Array.from(personal, (word) => orthography.lookupForm(word));
    this.personalForms = new Set(forms.flatMap((form) => [form, BOUND + form]));
    const entries = Array.from(this.personalForms, (form) => ({ form, count: 1, pattern: "" }));
    this.personal = entries.length > 0 ? Lexicon.of(entries, () => PERSONAL_BITS, letters) : undefined;
    this.neighbours = new Neighbours(words, this.edits, this.personal);
  }

  /** Whether a word is in the user's list, alone or behind a prefix. */
  isPersonal(word: string): boolean {
    const { personalForms, orthography } = this;
    if (personalForms.size === 0) return false;
    if (personalForms.has(orthography.lookupForm(word))) return true;
    // A prefix's vowel may have swallowed the word's own: na and abantu give nabantu.
    const vowels = ["", ...orthography.profile.syllables.vowels];
    const stems = orthography.stemsOf(word).filter((stem) => stem.length >= LEAST_STEM);
    return stems.some((stem) => vowels.some((vowel) => personalForms.has(vowel + stem)));
  }

  /** A quick look for rivals that alone would give at least `leastDoubt`. */
  suspect(form: string, leastDoubt: number, knownOnly = false): Verdict {
    return this.weigh(form, leastDoubt, { beam: 5, isHasty: true, knownOnly });
  }

  /** A thorough look for the best rivals, even if they are far less likely than the form. */
  suggest(form: string, knownOnly: boolean): Verdict {
    return this.weigh(form, -20, { beam: 9, knownOnly });
  }

  private weigh(form: string, leastDoubt: number, limits: Omit<NeighbourLimits, "limit" | "mostEdits">): Verdict {
    const noiseBits = NOISE_BITS + NOISE_BITS_PER_LETTER * form.length;
    if (form.length > LONGEST_WORD) return { form, bits: Infinity, rivals: [], noiseBits };
    const isKnown = this.words.lexicon.cost(form) < Infinity;
    const bare = this.withoutApostrophes(form);
    const otherwise = isKnown
      ? Infinity
      : Math.min(this.compoundBits(form), bare === form ? Infinity : this.bitsOf(bare));
    const bits = eitherBits(this.bitsOf(form), otherwise);
    const { beam, isHasty } = limits;
    const isOdd = !isKnown && bits > ODD_BITS + ODD_BITS_PER_LETTER * form.length;
    const mostEdits = isHasty && !isOdd ? 1 : 2;
    // At a quick look, a word that the text had is no typo for one that it lacked.
    const knownOnly = limits.knownOnly || (isHasty && isKnown);
    const limit = Math.min(bits - leastDoubt, noiseBits + beam);
    const rivals = shapeOf(form) === 0 ? this.splits(form, limit) : [];
    for (const [meant, editBits] of this.neighbours.of(form, { limit, mostEdits, beam, isHasty, knownOnly })) {
      if (shapeOf(meant) === shapeOf(form) && meant !== bare)
        rivals.push({ form: meant, bits: this.bitsOf(meant), editBits });
    }
    return { form, bits, rivals: rivals.sort((a, b) => totalBits(a) - totalBits(b)), noiseBits };
  }

  private bitsOf(form: string): number {
    return eitherBits(this.personal?.cost(form) ?? Infinity, this.words.cost(form));
  }

  /** The language's own apostrophe, as in ng'ambo, is no slip even if the training text always left it out. */
  private withoutApostrophes(form: string): string {
    if (!form.includes("'")) return form;
    return this.orthography.profile.apostropheAfter.reduce(
      (bare, before) => bare.replaceAll(`${before}'`, before),
      form,
    );
  }

  /** As in yelockdown, where the text had i-lockdown. */
  private compoundBits(form: string): number {
    const { lexicon } = this.words;
    let bits = Infinity;
    for (const stem of this.orthography.stemsOf(form)) {
      const stemBits = stem.length >= LEAST_STEM ? lexicon.cost(BOUND + stem) : Infinity;
      if (stemBits < Infinity)
        bits = Math.min(bits, stemBits + lexicon.cost(form.slice(0, -stem.length) + BOUND) + COMPOUND_BITS);
    }
    return bits;
  }

  /** Two known words run together. */
  private splits(form: string, limit: number): Rival[] {
    const editBits = this.edits.bits.join;
    const rivals: Rival[] = [];
    for (const [length, firstBits] of this.words.lexicon.openings(form)) {
      const second = form.slice(length);
      if (firstBits + editBits > limit || form[length - 1] === BOUND || shapeOf(second) !== 0) continue;
      const secondBits = this.words.lexicon.cost(second);
      if (isStray(length, firstBits) || isStray(second.length, secondBits)) continue;
      const bits = firstBits + secondBits;
      if (bits + editBits <= limit) rivals.push({ form: `${form.slice(0, length)} ${second}`, bits, editBits });
    }
    return rivals;
  }
}
