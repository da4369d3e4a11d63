// Writes out what the decoder found: with capitals and spaces, and with the source of each phrase.
import { sentenceCase } from "../text/casing.ts";
import { isSign } from "../text/tokens.ts";
import { hintOf, isInCapitals, NO_HINT, type Uncased } from "./casing.ts";
import type { Derivation, Step } from "./decoder/decoder.ts";
import type { Extra } from "./decoder/origins.ts";
import { FEATURE, FEATURE_COUNT, namedOf, type Weights } from "./features.ts";
import type { TranslationParts } from "./model.ts";
import type { Passage } from "./passage.ts";
import { NO_ANCHOR } from "./phrases/table.ts";
import { isSpaced, JOIN, withoutJoins } from "./units/joins.ts";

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
const ENDS_SENTENCE = /^[.!?]$/;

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

  /** Adds the rest of a line, from `sourceStart` on, as it is. */
  passThrough(line: string, sourceStart: number): this {
    if (sourceStart >= line.length) return this;
    const start = this.append([line.slice(sourceStart)]);
    this.phrases.push({ start, end: this.text.length, sourceStart, sourceEnd: line.length, origin: "unknown" });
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

  /**
   * Leaving a word out piece by piece can score better than copying it, but the reader must see that it was there. Only
   * a word learnt to go untranslated as a whole stays out, and not if it is all there is. The score is left as it was.
   */
  private withNoWordLost({ atoms, tokens, extras }: Passage, steps: Step[]): Step[] {
    const isEmpty = ({ origin }: Step) =>
      (typeof origin === "number" ? this.parts.phrases.targetOf(origin) : origin.units).length === 0;
    const isBlank = steps.every(isEmpty);
    return steps.flatMap((step) => {
      if (!isEmpty(step)) return step;
      const token = atoms.tokens[step.start];
      const start = atoms.tokens.indexOf(token);
      const end = start + tokens[token].atoms.length;
      const own = steps.filter((other) => other.start < end && other.end > start);
      if (!own.every(isEmpty) || (own.length === 1 && !isBlank)) return step;
      if (step !== own[0]) return [];
      // Its likeliest copy: a name goes without its prefix.
      const copies = extras.filter((extra) => extra.start >= start && extra.end === end && extra.units.length > 0);
      return { start, end, origin: copies.reduce((a, b) => (oddsOf(b) > oddsOf(a) ? b : a)) };
    });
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

  /** Sentences open with a capital, or all is in capitals, if the source's do. */
  private cased({ tokens }: Passage, uncased: readonly Uncased[]): string[] {
    const isCapitalised = (index: number) => /^\p{Lu}/u.test(tokens[index]?.text ?? "");
    const firstWord = tokens.findIndex(({ kind }) => kind === "word");
    const units = this.parts.casing.restore(uncased, isCapitalised(firstWord));
    if (isInCapitals(tokens)) return units.map((unit) => unit.toUpperCase());
    const isNumbered = tokens.slice(0, firstWord).some(({ kind }) => kind === "number");
    const hasLater = tokens.some(
      ({ text }, at) => ENDS_SENTENCE.test(text) && [1, 2, 3].some((on) => isCapitalised(at + on)),
    );
    let opens = isCapitalised(firstWord);
    return units.map((unit) => {
      const raised = opens ? sentenceCase(unit) : unit;
      if (/\p{L}/u.test(unit) || (/\p{N}/u.test(unit) && !isNumbered)) opens = false;
      else if (hasLater && ENDS_SENTENCE.test(withoutJoins(unit))) opens = !unit.endsWith(JOIN);
      return raised;
    });
  }
}

const oddsOf = ({ features }: Extra): number =>
  features.find(([feature]) => feature === FEATURE.copyOdds)?.[1] ?? -Infinity;

function originOf({ origin }: Step): TranslatedPhrase["origin"] {
  return typeof origin === "number" ? "table" : oddsOf(origin) > LEAST_ODDS_OF_COPY ? "copy" : "unknown";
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
