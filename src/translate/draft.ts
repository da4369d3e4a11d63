// Writes out what the decoder found: with capitals and spaces, and with the source of each phrase.
import { sentenceCase } from "../text/casing.ts";
import { hintOf, NO_HINT, type Uncased } from "./casing.ts";
import type { Derivation, Step } from "./decoder/decoder.ts";
import type { Extra } from "./decoder/origins.ts";
import { FEATURE, FEATURE_COUNT, namedOf, type Weights } from "./features.ts";
import type { TranslationParts } from "./model.ts";
import type { Passage } from "./passage.ts";
import { NO_ANCHOR } from "./phrases/table.ts";
import { isSign, isSpaced, withoutJoins } from "./units/joins.ts";

/** Offsets are in UTF-16 units. */
export interface TranslatedPhrase {
  /** Where it is in the translation. It is empty if its source was left out. */
  start: number;
  end: number;
  /** What it translates, in the line as it was given. */
  sourceStart: number;
  sourceEnd: number;
  /** "unknown" is a word that was passed through, or letters that were left out, for want of anything better. */
  origin: "table" | "copy" | "unknown";
}

export interface Translation {
  text: string;
  /** The sum of the features, each times its weight. It compares only translations of one line. */
  score: number;
  features: Weights;
  phrases: TranslatedPhrase[];
}

/** With lower log odds, a copy is no name or loanword, but a word that could not be translated. */
const LEAST_ODDS_OF_COPY = -2;

export class Draft {
  private readonly parts: TranslationParts;
  private text = "";
  private lastUnit: string | undefined;
  private phrases: TranslatedPhrase[] = [];
  private features = new Float64Array(FEATURE_COUNT);
  private score = 0;

  constructor(parts: TranslationParts) {
    this.parts = parts;
  }

  add(passage: Passage, derivation: Derivation): this {
    const steps = this.withNoWordLost(passage, derivation.steps);
    const uncased = steps.map((step) => this.uncasedOf(passage, step));
    const units = this.cased(passage, uncased.flat());
    for (const [at, step] of steps.entries()) {
      const start = this.append(units.splice(0, uncased[at].length));
      this.phrases.push({ start, end: this.text.length, ...sourceOf(passage, step), origin: originOf(step) });
    }
    this.features = this.features.map((total, feature) => total + derivation.features[feature]);
    this.score += derivation.score;
    return this;
  }

  copy(): Draft {
    return Object.assign(new Draft(this.parts), this, { phrases: [...this.phrases] });
  }

  finish(): Translation {
    return { text: this.text, score: this.score, features: namedOf(this.features), phrases: this.phrases };
  }

  /** Gives where the units begin. */
  private append(units: readonly string[]): number {
    let start = this.text.length;
    for (const [at, unit] of units.entries()) {
      if (this.lastUnit !== undefined && isSpaced(this.lastUnit, unit)) this.text += " ";
      if (at === 0) start = this.text.length;
      this.text += withoutJoins(unit);
      this.lastUnit = unit;
    }
    return start;
  }

  /** Dropping an unknown word piece by piece can score better than copying it, but the reader must see that it was there. */
  private withNoWordLost({ atoms, extras }: Passage, steps: Step[]): Step[] {
    const isEmpty = ({ origin }: Step) =>
      (typeof origin === "number" ? this.parts.phrases.targetOf(origin) : origin.units).length === 0;
    let kept = steps;
    for (const skip of steps.filter((step) => typeof step.origin !== "number" && isEmpty(step))) {
      const start = atoms.tokens.indexOf(atoms.tokens[skip.start]);
      const end = atoms.tokens.lastIndexOf(atoms.tokens[skip.start]) + 1;
      const own = kept.filter((step) => step.start < end && step.end > start);
      if (!own.every(isEmpty)) continue;
      const origin = extras.find((extra) => extra.start === start && extra.end === end) as Extra;
      kept = kept.flatMap((step) => (step === skip ? { start, end, origin } : own.includes(step) ? [] : step));
    }
    return kept;
  }

  private uncasedOf({ tokens, atoms }: Passage, { start, end, origin }: Step): Uncased[] {
    if (typeof origin !== "number") {
      // A sign is written as the target language's texts have it.
      const isKnownSign = isSign(tokens[atoms.tokens[start]]) && origin.ids[0] >= 0;
      return isKnownSign ? [{ unit: origin.ids[0], hint: NO_HINT }] : origin.units.map((fixed) => ({ fixed }));
    }
    const { phrases } = this.parts;
    const links = phrases.linksOf(origin);
    return Array.from(phrases.targetOf(origin), (unit, at) => {
      const token = Math.min(atoms.tokens[start] + links[at], atoms.tokens[end - 1]);
      return { unit, hint: links[at] === NO_ANCHOR ? NO_HINT : hintOf(tokens, token) };
    });
  }

  /** A translation opens with a capital, or is all in capitals, if its source is. */
  private cased({ tokens }: Passage, uncased: readonly Uncased[]): string[] {
    const written = tokens.map(({ text }) => text).join("");
    const isOpening = /^\P{L}*\p{Lu}/u.test(written);
    const units = this.parts.casing.restore(uncased, isOpening);
    if (/\p{Lu}{2}/u.test(written) && !/\p{Ll}/u.test(written)) return units.map((unit) => unit.toUpperCase());
    const first = units.findIndex((unit) => /[\p{L}\p{N}]/u.test(unit));
    return isOpening && first >= 0 ? units.with(first, sentenceCase(units[first])) : units;
  }
}

function originOf({ origin }: Step): TranslatedPhrase["origin"] {
  if (typeof origin === "number") return "table";
  const isLikely = origin.features.some(
    ([feature, value]) => feature === FEATURE.copyOdds && value > LEAST_ODDS_OF_COPY,
  );
  return isLikely ? "copy" : "unknown";
}

function sourceOf({ tokens, wordStarts, atoms }: Passage, { start, end }: Step) {
  /** Where an atom of a token begins, or else where the token ends. */
  const offsetOf = (index: number, atom: number) => {
    const token = tokens[index];
    const within = token.atoms[atom - atoms.tokens.indexOf(index)]?.start ?? token.text.length;
    return wordStarts[index] + token.start + within;
  };
  return { sourceStart: offsetOf(atoms.tokens[start], start), sourceEnd: offsetOf(atoms.tokens[end - 1], end) };
}
