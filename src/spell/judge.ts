// Weighs a look-up form, out of context, against the forms that it could be a typo for.
import type { EditModel } from "../channel/edit-model.ts";
import { LONGEST_WORD } from "../channel/letters.ts";
import { BOUND, Lexicon } from "../lm/words/lexicon.ts";
import { eitherBits, type WordModel } from "../lm/words/model.ts";
import { Neighbours } from "../lm/words/neighbours.ts";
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
const NOISE_BITS = 22;
const NOISE_BITS_PER_LETTER = 4.7;
const LEAST_STEM = 4;

export const totalBits = ({ bits, editBits }: Rival): number => bits + editBits;

/** The log odds, in bits, that something else was meant. */
export const doubtOf = ({ bits, rivals, noiseBits }: Verdict): number =>
  bits - rivals.reduce((either, rival) => eitherBits(either, totalBits(rival)), noiseBits);

const shapeOf = (form: string) => +form.startsWith(BOUND) + 2 * +form.endsWith(BOUND);

export class Judge {
  readonly words: WordModel;
  readonly edits: EditModel;
  private readonly orthography: Orthography;
  private readonly personal: Lexicon | undefined;
  private readonly neighbours: Neighbours;

  /** `personal` has look-up forms to suggest, beside the model's. */
  constructor(words: WordModel, edits: EditModel, orthography: Orthography, personal: readonly string[] = []) {
    const entries = personal.flatMap((form) => [form, BOUND + form]).map((form) => ({ form, count: 1, pattern: "" }));
    this.words = words;
    this.edits = edits;
    this.orthography = orthography;
    this.personal = entries.length > 0 ? Lexicon.of(entries, () => PERSONAL_BITS, words.lexicon.letters) : undefined;
    this.neighbours = new Neighbours(words, edits, this.personal);
  }

  /** Finds the rivals that alone would give at least `leastDoubt`, and are within `beam` bits of the best of them. */
  weigh(form: string, leastDoubt: number, beam: number, knownOnly = false, isHasty = true): Verdict {
    const noiseBits = NOISE_BITS + NOISE_BITS_PER_LETTER * form.length;
    if (form.length > LONGEST_WORD) return { form, bits: Infinity, rivals: [], noiseBits };
    const bits = eitherBits(this.bitsOf(form), this.compoundBits(form));
    const limit = Math.min(bits - leastDoubt, noiseBits + beam);
    const rivals = shapeOf(form) === 0 ? this.splits(form, limit) : [];
    for (const [meant, editBits] of this.neighbours.of(form, {
      mostEdits: isHasty ? 1 : 2,
      limit,
      beam,
      knownOnly,
      isHasty,
    })) {
      if (shapeOf(meant) === shapeOf(form)) rivals.push({ form: meant, bits: this.bitsOf(meant), editBits });
    }
    return { form, bits, rivals: rivals.sort((a, b) => totalBits(a) - totalBits(b)), noiseBits };
  }

  bitsOf(form: string): number {
    return eitherBits(this.personal?.cost(form) ?? Infinity, this.words.cost(form));
  }

  /** As in yelockdown, where the text had i-lockdown. */
  private compoundBits(form: string): number {
    const { lexicon } = this.words;
    let bits = Infinity;
    if (lexicon.cost(form) < Infinity) return bits;
    for (const stem of this.orthography.stemsOf(form)) {
      const stemBits = stem.length >= LEAST_STEM ? lexicon.cost(BOUND + stem) : Infinity;
      if (stemBits < Infinity)
        bits = Math.min(bits, stemBits + lexicon.cost(form.slice(0, -stem.length) + BOUND) + COMPOUND_BITS);
    }
    return bits;
  }

  /** Two words run together, of which the first is known. */
  private splits(form: string, limit: number): Rival[] {
    const editBits = this.edits.bits.join;
    const rivals: Rival[] = [];
    for (const [length, firstBits] of this.words.lexicon.openings(form)) {
      const second = form.slice(length);
      if (
        length < 2 ||
        second.length < 2 ||
        firstBits + editBits > limit ||
        form[length - 1] === BOUND ||
        shapeOf(second) !== 0
      )
        continue;
      const bits = firstBits + this.words.lexicon.cost(second);
      if (bits + editBits <= limit) rivals.push({ form: `${form.slice(0, length)} ${second}`, bits, editBits });
    }
    return rivals;
  }
}
