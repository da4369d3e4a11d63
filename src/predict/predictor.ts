import { EditModel } from "../channel/edit-model.ts";
import { LONGEST_WORD } from "../channel/letters.ts";
import { requireInteger } from "../core/errors.ts";
import { ContextScorer } from "../lm/context.ts";
import type { TextModel } from "../lm/text-model.ts";
import { swapFirstCase } from "../lm/tokenization.ts";
import type { WordModel } from "../lm/words/model.ts";
import { Neighbours } from "../lm/words/neighbours.ts";
import { sentenceCase } from "../text/casing.ts";
import { classAt, LOWER, UPPER } from "../text/characters.ts";
import type { LanguageProfile } from "../text/language.ts";
import type { Span } from "../text/orthography.ts";
import { inManner, restyle } from "../text/style.ts";
import { Tokenizer } from "../text/tokens.ts";
import { type Candidate, Candidates, type Judges, type Place } from "./candidates.ts";
import { withoutCapsLock } from "./caps-lock.ts";
import { RECENT_LENGTH, RecentWords } from "./recent.ts";
import { type Beginning, startOfTyped, Typed } from "./typed.ts";
import { UnitIndex } from "./unit-index.ts";
import { UnitSearch } from "./unit-search.ts";
import { endsQuotation, finalAbbreviation, lastLine } from "./words.ts";

export const DEFAULT_TOP = 3;
const MOST_TOP = 100;

export const checkTop = (top: number) => requireInteger("the number of words to offer", top, 1, MOST_TOP);

/** The search goes on past the words that are asked for, since the whole mixture may rank others above them. */
const SPARE_WORDS = 7;
const SPARE_BITS = 4;

/** Added to a typo's bits: a short beginning is one edit from so many that they would crowd out its own words. */
const CORRECTION_BITS = 2;
/** Typos are looked for out of context, where a word may cost so many bits more than in it. */
const CONTEXT_BITS = 2;
const TYPO_BEAM = 5;
const MOST_TYPO_BITS = 50;
const MOST_CORRECTIONS = 12;

/** A word and the punctuation after it, with no space yet. */
const UNSPACED = /[\p{L}\p{N}]\S{0,8}$/u;
/** Marks that the next word touches: opening brackets and quotes, dashes and slashes. */
const TOUCHES_NEXT = /(?:[\p{Ps}\p{Pi}\p{Pd}/@#]|:["'])$/u;
/** An abbreviation's full stop that costs more than this is one that the training text mostly leaves out. */
const USUAL_STOP_BITS = 1;

/** The parts of a pack that prediction uses. */
export interface PredictionModels {
  language: LanguageProfile;
  textModel: TextModel;
  words: WordModel;
}

export interface PredictOptions {
  /** How many words to offer, from 1 to 100. The default is 3. */
  top?: number;
  /** What was offered for this word before, and not taken. It is offered again only if it is by far the likeliest. */
  passedOver?: readonly string[];
}

export interface Prediction {
  /** Whole words, the best first. */
  words: string[];
  /** Each would replace the text from this UTF-16 offset to the cursor. */
  start: number;
  /** What goes before the word: a space if the cursor touches punctuation such as a comma, and otherwise nothing. */
  gap: "" | " ";
}

/** Completes the word at the cursor, or offers the next. An answer depends only on the arguments. */
export class Predictor {
  private readonly judges: Judges;
  private readonly tokenizer: Tokenizer;
  private readonly foldsCase: boolean;
  private readonly neighbours: Neighbours;
  /** The component that proposes words, and its search. */
  private readonly proposer: number;
  private readonly search: UnitSearch;
  /** It stays the same from key to key within a word. */
  private place: Place | undefined;

  constructor({ language, textModel, words }: PredictionModels) {
    const { components, weights } = textModel;
    this.tokenizer = new Tokenizer(language);
    const { orthography } = this.tokenizer;
    const scorer = new ContextScorer(textModel, (word) => inManner(word, words.manner, orthography));
    this.judges = { orthography, scorer, lexicon: words.lexicon };
    this.foldsCase = textModel.tokens.foldCase;
    this.neighbours = new Neighbours(words, EditModel.typing(language, words.lexicon.letters.text));
    // Only a component that cuts words can propose new ones, and the search takes too many steps for a slow one.
    const merits = components.map(
      ({ coder, unitModel }, member) => weights[member] + (coder.cutting ? 2 : 0) + (unitModel.isSlow ? 0 : 1),
    );
    this.proposer = merits.indexOf(Math.max(...merits));
    const index = new UnitIndex(components[this.proposer].coder, orthography);
    this.search = new UnitSearch(index, scorer.steppers[this.proposer].units);
  }

  /** `before` is the text left of the cursor. Its last line is the context; earlier ones tell what it is about. */
  predict(before: string, { top = DEFAULT_TOP, passedOver = [] }: PredictOptions = {}): Prediction {
    checkTop(top);
    const start = this.startOfWord(before);
    if (before.length - start > LONGEST_WORD) return { words: [], start: before.length, gap: "" };
    const { orthography } = this.judges;
    const place = this.moveTo(before.slice(Math.max(0, start - RECENT_LENGTH), start));
    const typed = new Typed(before.slice(start), orthography, place);
    const candidates = new Candidates(this.judges, place, typed.form, passedOver);

    this.propose(candidates, [typed.exact], top, Infinity);
    proposeRecent(candidates, [typed.exact], place);
    const limit = candidates.best(top)[top - 1]?.cost ?? Infinity;
    const corrections = this.corrections(typed, limit);
    this.propose(candidates, corrections, top, limit + SPARE_BITS);
    proposeRecent(candidates, corrections, place);

    const inStyle = (text: string) => restyle(text, place.recent.text + typed.text, orthography);
    const words = candidates.best(top).map((word) => {
      const cased = place.isFolded && place.opensSentence ? this.asFirstWord(word, typed) : word.written;
      return typed.complete(cased, word.form, inStyle);
    });
    const end = before.slice(-10);
    return { words, start, gap: typed.text === "" && UNSPACED.test(end) && !TOUCHES_NEXT.test(end) ? " " : "" };
  }

  /** Where the word at the cursor begins; at the cursor, if none has been begun. */
  startOfWord(before: string): number {
    const line = lastLine(before.slice(-RECENT_LENGTH));
    return endsQuotation(line, this.tokenizer) ? before.length : startOfTyped(before);
  }

  private moveTo(text: string): Place {
    if (text === this.place?.recent.text) return this.place;
    const { tokenizer } = this;
    const { scorer, lexicon } = this.judges;
    const written = lastLine(text);
    const spaced = UNSPACED.test(written.slice(-10)) ? `${written} ` : written;
    const recased = withoutCapsLock(spaced, tokenizer, lexicon);
    const line = recased ?? spaced;
    const abbreviation = finalAbbreviation(line, tokenizer);
    const left = abbreviation ? this.withUsualStop(line, abbreviation) : line;
    scorer.moveTo(left);
    this.place = {
      left,
      isFolded: this.foldsCase && scorer.opensSentence,
      opensSentence: scorer.opensSentence && !abbreviation,
      isCapsLocked: recased !== undefined,
      followsTitle: /\p{Lu}/u.test(abbreviation?.text ?? ""),
      recent: new RecentWords(text, tokenizer),
    };
    return this.place;
  }

  /** The text model takes a full stop for a sentence's end, unless it has learnt what follows this abbreviation's. */
  private withUsualStop(line: string, { text, start, end }: Span): string {
    const [bare, stopped] = this.judges.scorer.costs(line.slice(0, start), [text.slice(0, -1), text]);
    return stopped - bare > USUAL_STOP_BITS ? line.slice(0, end - 1) + line.slice(end) : line;
  }

  /** Adds the likeliest words that have one of the beginnings, and cost at most `limit` bits. */
  private propose(candidates: Candidates, beginnings: Beginning[], top: number, limit: number): void {
    const costs: number[] = [];
    let wanted = top + SPARE_WORDS;
    this.search.search(this.judges.scorer.states[this.proposer], beginnings, limit, (token, beginning, cost) => {
      const added = candidates.add(token, beginning);
      if (added) costs.push(cost + added.handicap);
      if (added && !candidates.isPassedOver(added) && --wanted === 0) return -Infinity;
      return costs.length < top ? limit : Math.min(limit, costs.sort((a, b) => a - b)[top - 1] + SPARE_BITS);
    });
  }

  /** The other beginnings that may lead to a word of at most `limit` bits. A digit is taken to be meant. */
  private corrections(typed: Typed, limit: number): Beginning[] {
    if (typed.form === "" || /\p{N}/u.test(typed.form)) return [];
    const limits = { mostEdits: 1, limit: Math.min(limit + CONTEXT_BITS, MOST_TYPO_BITS), beam: TYPO_BEAM };
    return [...this.neighbours.of(typed.form, { ...limits, isPrefix: true })]
      .filter(([form]) => !form.startsWith(typed.form))
      .slice(0, MOST_CORRECTIONS)
      .map(([form, bits]) => typed.corrected(form, bits + CORRECTION_BITS));
  }

  /**
   * A sentence's first word is cased as it is inside one, since texts often lose the T of EThekwini there. It is then
   * given a first capital, unless the user typed none.
   */
  private asFirstWord({ form, written }: Candidate, typed: Typed): string {
    const { lexicon } = this.judges;
    const inside = lexicon.cost(form) < Infinity ? lexicon.written(form) : withoutFirstCapital(written);
    return classAt(typed.text, 0) === LOWER ? inside : sentenceCase(inside);
  }
}

const withoutFirstCapital = (word: string) => (classAt(word, 0) === UPPER ? swapFirstCase(word) : word);

/** Adds the recent words that have one of the beginnings. Before its first letter, none is a good enough guess. */
function proposeRecent(candidates: Candidates, beginnings: Beginning[], { recent, isFolded }: Place): void {
  for (const beginning of beginnings.filter(({ form }) => form !== "")) {
    for (const { form, written, opensSentence } of recent.words.values()) {
      if (!form.startsWith(beginning.form)) continue;
      const word = written.replaceAll("\u00ad", "").normalize();
      if (isFolded || opensSentence) candidates.add(withoutFirstCapital(word), beginning);
      if (!isFolded) candidates.add(word, beginning);
    }
  }
}
