import type { ContextScorer } from "../lm/context.ts";
import { swapFirstCase } from "../lm/tokenization.ts";
import type { Lexicon } from "../lm/words/lexicon.ts";
import { eitherBits } from "../lm/words/model.ts";
import type { Orthography } from "../text/orthography.ts";
import type { RecentWords } from "./recent.ts";
import type { Beginning, Casing } from "./typed.ts";

// What is added to a word's bits. These were set on the dev texts of Zulu and Shona news.
const UNSEEN_BITS = 1.5;
const RECENT_STEM_BITS = -1.5;
/** To take the very word that is typed saves no key. */
const ALREADY_TYPED_BITS = 3;
/** Not infinite, since people overlook what they are offered. */
const PASSED_OVER_BITS = 8;

/** It has a letter, and no apostrophe or hyphen at either end. */
const WHOLE_WORD = /^(?=.*\p{L})[\p{L}\p{N}](?:.*[\p{L}\p{M}\p{N}])?$/u;

/** A look-up form that may be offered. */
export interface Candidate {
  form: string;
  beginning: Beginning;
  /** Its casings, as the text model has them at the cursor. */
  tokens: string[];
  /** The likeliest of those, as it is written. */
  written: string;
  /** What is added to the text model's bits. */
  handicap: number;
  /** What it is ranked by; NaN until it is weighed. */
  cost: number;
}

/** Where a word is wanted. */
export interface Place extends Casing {
  /** The line before the word, as the text model is to read it. */
  left: string;
  recent: RecentWords;
}

/** The models that rank words. */
export interface Judges {
  orthography: Orthography;
  lexicon: Lexicon;
  scorer: ContextScorer;
}

/** The words proposed for one key, ranked by the whole text model and the text just written. */
export class Candidates {
  private readonly judges: Judges;
  private readonly place: Place;
  private readonly typedForm: string;
  private readonly passedOver: Set<string>;
  private readonly byForm = new Map<string, Candidate>();

  constructor(judges: Judges, place: Place, typedForm: string, passedOver: readonly string[]) {
    this.judges = judges;
    this.place = place;
    this.typedForm = typedForm;
    this.passedOver = new Set(passedOver.map((word) => judges.orthography.lookupForm(word)));
  }

  /** Gives the token's candidate, if that is a new one and fit to offer. */
  add(token: string, beginning: Beginning): Candidate | undefined {
    const { orthography, lexicon } = this.judges;
    const form = orthography.lookupForm(token);
    const known = this.byForm.get(form);
    if (known && !known.tokens.includes(token)) {
      known.tokens.push(token);
      known.cost = Number.NaN;
    }
    if (known || !WHOLE_WORD.test(form) || lexicon.isSlip(form)) return undefined;
    const handicap =
      this.reluctance(form) +
      (lexicon.cost(form) === Infinity ? UNSEEN_BITS : 0) +
      (this.place.recent.sharesStem(form) ? RECENT_STEM_BITS : 0);
    const candidate = { form, beginning, tokens: [token], written: token, handicap, cost: Number.NaN };
    this.byForm.set(form, candidate);
    return candidate;
  }

  isPassedOver({ form }: Candidate): boolean {
    return this.passedOver.has(form);
  }

  best(count: number): Candidate[] {
    const candidates = [...this.byForm.values()];
    for (const candidate of candidates) if (Number.isNaN(candidate.cost)) this.weigh(candidate);
    return candidates.sort((a, b) => a.cost - b.cost).slice(0, count);
  }

  /** A form is as likely as all its casings together, and is written as the likeliest. */
  private weigh(candidate: Candidate): void {
    const { form, beginning, tokens, handicap } = candidate;
    const { left, isFolded, recent } = this.place;
    const casings = isFolded ? tokens.map(swapFirstCase) : tokens;
    const costs = this.judges.scorer.costs(left, casings).map((cost, at) => cost + beginning.caseCost(tokens[at]));
    candidate.written = casings[costs.indexOf(Math.min(...costs))];
    const repeated = this.reluctance(form) - Math.log2(recent.words.get(form)?.probability ?? 0);
    candidate.cost = beginning.bits + eitherBits(repeated, costs.reduce(eitherBits) + handicap);
  }

  private reluctance(form: string): number {
    return this.passedOver.has(form) ? PASSED_OVER_BITS : form === this.typedForm ? ALREADY_TYPED_BITS : 0;
  }
}
