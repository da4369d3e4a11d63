// What is weighed about each part of an analysis. A stored model's weights fit these features and no others.
import { BARE, combine, type FeatureLattice } from "../../learn/feature-lattice.ts";
import type { Tally } from "../../learn/tally.ts";
import { band, keys, LONG_STEM, OPENING, shareBand } from "./counts.ts";
import { type Affix, type Rule, UNCHANGED } from "./inventory.ts";
import type { Spelling } from "./spelling.ts";
import { varietyAfter, varietyBefore } from "./variety.ts";

const PREFIX = 0;
const SUFFIX = 1;
const SPAN = 2;
const FINAL_SPAN = 3;
const STEM_START = 4;
const VARIETY = 5;
const STEM = 6;
const HEAD_RULE = 7;
const TAIL_RULE = 8;
const AFFIX_PAIR = 9;
const STEM_PAIR = 11;
/** And the next: one for each side. */
const AFFIX_START = 12;

/** What is known of morphs, beside the weights. */
export interface Evidence {
  counts: Tally;
  /** Only if there was unlabelled text. */
  variety?: Tally;
}

/** Each method makes a part for the word in hand, and gives its number. */
export class Features {
  private readonly lattice: FeatureLattice;
  private readonly word: Spelling;
  private readonly counts: Tally;
  private readonly variety: Tally | undefined;

  constructor(lattice: FeatureLattice, word: Spelling, { counts, variety }: Evidence) {
    this.lattice = lattice;
    this.word = word;
    this.counts = counts;
    this.variety = variety;
  }

  /** A prefix or a suffix begins here. */
  affixStart(at: number, side: number): number {
    return this.cut(at, AFFIX_START + side);
  }

  stemStart(at: number): number {
    const { lattice, word, counts, variety } = this;
    const part = this.cut(at, STEM_START);
    const opening = word.hash(at, at + OPENING);
    lattice.feature(shareBand(counts.count(keys.stemOpening(opening)), counts.count(keys.letters(opening))));
    if (!variety) return part;
    const rest = varietyBefore(variety.count(word.hash(at, word.length)));
    lattice.feature(8 * rest + varietyBefore(variety.count(word.hash(at - 1, word.length))));
    return part;
  }

  prefix(base: number, { id, length, outputHash }: Affix, start: number): number {
    const { lattice, word } = this;
    const end = start + length;
    const part = lattice.part(base, PREFIX);
    lattice.feature(id);
    lattice.feature(outputHash);
    lattice.feature(band(this.counts.count(keys.use(id))));
    lattice.feature(id ^ word.hash(end, end + 1));
    lattice.feature(id ^ word.hash(end, end + 2));
    lattice.feature(id ^ word.hash(-1, start));
    lattice.feature(id ^ word.hash(word.length - 1, word.length));
    lattice.feature(id ^ Math.min(word.length - end, 8));
    return part;
  }

  suffix(base: number, { id, length }: Affix, start: number): number {
    const { lattice, word } = this;
    const part = lattice.part(base, SUFFIX);
    lattice.feature(id);
    lattice.feature(band(this.counts.count(keys.use(id))));
    for (let back = 1; back <= 3; back++) lattice.feature(id ^ word.hash(start - back, start));
    lattice.feature(id ^ word.hash(start + length, word.length + 1));
    lattice.feature(id ^ word.hash(0, 1));
    lattice.feature(id ^ word.hash(0, 2));
    return part;
  }

  affixAfter(base: number, affix: Affix, before: Affix): number {
    const { lattice } = this;
    const part = lattice.part(base, AFFIX_PAIR);
    const pair = keys.pair(before, affix);
    lattice.feature(pair);
    lattice.feature(band(this.counts.count(pair)));
    lattice.feature(combine(before.lastMorph, affix.firstMorph));
    return part;
  }

  /** These letters are the stem, whatever its underlying form. */
  span(base: number, start: number, end: number): number {
    const { lattice, word, counts } = this;
    const isFinal = end === word.length;
    const length = Math.min(end - start, LONG_STEM);
    const opening = word.hash(-1, start);
    const ending = word.hash(end, word.length + 1);
    const part = lattice.part(base, isFinal ? FINAL_SPAN : SPAN);
    lattice.feature(length);
    for (let back = 1; back <= 3; back++) lattice.feature(word.hash(end - back, end));
    lattice.feature(combine(opening, ending));
    lattice.feature(combine(ending, length));
    lattice.feature(combine(opening, length));
    lattice.feature(combine(opening, word.hash(end - 1, end)));
    lattice.feature(combine(word.hash(start, start + 1), length));
    // Its rivals: the stem with the ending as part of it, or with its last letter as a suffix.
    if (isFinal) {
      lattice.feature(
        (word.hash(end - 1, end) << 3) + band(counts.count(keys.stemPlaced(word.hash(start, end - 1), 0))),
      );
    } else {
      const whole = band(counts.count(keys.stemPlaced(word.hash(start, word.length), 1)));
      lattice.feature(8 * whole + band(counts.count(keys.stemPlaced(word.hash(start, end), 0))));
    }
    return this.variety ? this.spanVariety(part, start, end, this.variety) : part;
  }

  /** The stem's underlying form, by its hash and how often it was seen. */
  stem(base: number, start: number, end: number, stem: number, seen: number, head: Rule, tail: Rule): number {
    const { lattice, word, counts } = this;
    const isFinal = +(end === word.length);
    const length = Math.min(end - start, LONG_STEM);
    const changes = +(head !== UNCHANGED) + 2 * +(tail !== UNCHANGED);
    const letters = word.hash(start, end);
    const ending = word.hash(end, word.length + 1);
    const spelt = seen && counts.count(keys.stemSpelt(stem, letters));
    const ended = seen && counts.count(keys.stemBefore(stem, ending));
    let part = lattice.part(base, STEM);
    lattice.feature(4 * (8 * length + band(seen)) + changes);
    lattice.feature(2 * (8 * band(seen) + band(seen && counts.count(keys.stemPlaced(stem, isFinal)))) + isFinal);
    lattice.feature(4 * (8 * shareBand(spelt, counts.count(keys.letters(letters))) + Math.min(length, 5)) + changes);
    lattice.feature(2 * shareBand(ended, counts.count(keys.letters(word.hash(start, word.length + 1)))) + isFinal);
    lattice.feature(
      8 * band(seen) + band(seen && counts.count(keys.stemAfterLetter(stem, word.hash(start - 1, start)))),
    );
    lattice.feature(
      8 * (4 * Math.min(word.length, 9) + changes) + 4 * isFinal + 2 * +(start === 0) + Math.min(seen, 1),
    );
    lattice.feature(stem);
    lattice.feature(stem ^ isFinal);
    lattice.feature(ending ^ Math.min(seen, 1));
    if (head !== UNCHANGED) {
      part = this.rule(part, HEAD_RULE, head, seen);
      lattice.feature(head.id ^ word.hash(start - 1, start + 1));
      lattice.feature(head.id ^ word.hash(start - 1, start + 2));
      lattice.feature(head.id ^ word.hash(start - 2, start + 3));
    }
    if (tail !== UNCHANGED) {
      part = this.rule(part, TAIL_RULE, tail, seen);
      lattice.feature(tail.id ^ word.hash(end - 1, end + 2));
      lattice.feature(tail.id ^ word.hash(end - 2, end + 1));
      lattice.feature(tail.id ^ word.hash(end - 3, end));
      lattice.feature(tail.id ^ word.hash(end - 4, end));
      lattice.feature(tail.id ^ ending);
    }
    return part;
  }

  stemAfter(base: number, start: number, end: number, stem: number, seen: number, head: Rule, before: Affix): number {
    const { lattice, word, counts } = this;
    const isFinal = +(end === word.length);
    const part = lattice.part(base, STEM_PAIR);
    lattice.feature(before.id ^ isFinal);
    lattice.feature(before.id ^ (2 * isFinal + Math.min(seen, 1)));
    lattice.feature(before.id ^ head.id ^ word.hash(start, start + 1));
    lattice.feature(before.id ^ word.hash(end, word.length + 1));
    if (seen === 0) return part;
    lattice.feature(8 * band(seen) + band(counts.count(keys.stemAfter(stem, before))));
    lattice.feature(8 * band(seen) + band(counts.count(keys.stemAfterMorph(stem, before))));
    return part;
  }

  private cut(at: number, template: number): number {
    const { lattice, word } = this;
    const part = lattice.part(BARE, template);
    for (let back = 0; back <= 2; back++) {
      for (let ahead = 0; back + ahead <= 3; ahead++) lattice.feature(word.hash(at - back, at + ahead));
    }
    return part;
  }

  private spanVariety(base: number, start: number, end: number, variety: Tally): number {
    const { lattice, word } = this;
    const count = variety.count(word.hash(start, end));
    const before = varietyBefore(count);
    const after = 2 * varietyAfter(count) + +(end === word.length);
    const length = Math.min(end - start, 6);
    const part = lattice.part(base, VARIETY);
    lattice.feature(8 * after + before);
    lattice.feature(8 * length + before);
    lattice.feature(8 * after + length);
    lattice.feature(8 * after + varietyAfter(variety.count(word.hash(start, end - 1))));
    return part;
  }

  private rule(base: number, template: number, { id }: Rule, stemSeen: number): number {
    const { lattice } = this;
    const part = lattice.part(base, template);
    lattice.feature(id);
    lattice.feature(2 * band(this.counts.count(keys.use(id))) + Math.min(stemSeen, 1));
    return part;
  }
}
