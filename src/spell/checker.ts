import type { EditModel } from "../channel/edit-model.ts";
import { IzwiError, requireInteger } from "../core/errors.ts";
import { mapValues } from "../core/model.ts";
import { ContextScorer } from "../lm/context.ts";
import { TextModel } from "../lm/text-model.ts";
import type { WordModel } from "../lm/words/model.ts";
import type { LanguageProfile } from "../text/language.ts";
import { inManner, restyle } from "../text/style.ts";
import { type Token, Tokenizer } from "../text/tokens.ts";
import { confidenceIn } from "./confidence.ts";
import { type Impression, Impressions } from "./impressions.ts";
import { doubtOf, Judge, type Verdict } from "./judge.ts";
import { type Role, respell } from "./parts.ts";
import { inSentence, type Place } from "./sentence.ts";

/** What a pack has. */
export interface SpellingModels {
  language: LanguageProfile;
  words: WordModel;
  textModel: TextModel;
  /** The doubt, in bits, above which a word in lower case is flagged. */
  threshold: number;
}

export interface SpellOptions {
  /** Words to accept, in any case and behind any prefix, and to suggest. */
  personal?: Iterable<string>;
  /** In bits, from -10 to 10. Each one more flags words that are half as likely to be wrong. The default is 0. */
  strictness?: number;
  /** The most to give for a word. The default is 5; 0 is quicker. */
  suggestions?: number;
  /** The default is typing on a QWERTY keyboard. */
  edits?: EditModel;
}

/** A word that seems wrong, or two that seem to be one. Offsets are in UTF-16 units. */
export interface Mistake {
  word: string;
  start: number;
  end: number;
  /** The likeliest first. */
  suggestions: string[];
  /** By how many bits it passes the threshold. */
  doubt: number;
  /** The chance that it is wrong and the first suggestion is what was meant. */
  confidence: number;
}

export const DEFAULT_SUGGESTIONS = 5;
const MOST_SUGGESTIONS = 50;
const MOST_STRICTNESS = 10;
/** Names are spelt in more ways than any text shows, so a capital earns a word the benefit of so many bits of doubt. */
const ALLOWANCES: Record<Role, number> = { word: 0, opening: 2, name: 5 };
/** The sentence is looked at if the doubt out of context is within so many bits of the threshold. */
const SWAY = 4;
/** And the whole mixture, if one component's opinion is within so many. */
const QUICK_SWAY = 1;
/** How many rivals are tried in the sentence. */
const RIVALS = { toFlag: 4, toSuggest: 10 };
/** A suggestion is typed as so many characters up to the word's end are. */
const STYLE_SAMPLE = 200;
const ENDS_SENTENCE = /^[.!?…:“"]/;

/** Flags a word when, by the noisy channel, something near it is much likelier in its sentence. */
export class SpellChecker {
  readonly language: LanguageProfile;
  private readonly judge: Judge;
  private readonly impressions: Impressions;
  private readonly scorer: ContextScorer;
  /** A mixture's weightiest quick component alone, which clears most suspects in a fraction of the time. */
  private readonly quickScorer: ContextScorer | undefined;
  private readonly tokenizer: Tokenizer;
  private readonly thresholds: Record<Role, number>;
  private readonly suggestions: number;

  constructor({ language, words, textModel, threshold }: SpellingModels, options: SpellOptions = {}) {
    const { strictness = 0, suggestions = DEFAULT_SUGGESTIONS, edits, personal } = options;
    requireInteger("the number of suggestions", suggestions, 0, MOST_SUGGESTIONS);
    if (!(Math.abs(strictness) <= MOST_STRICTNESS)) {
      throw new IzwiError(`the strictness must be from -${MOST_STRICTNESS} to ${MOST_STRICTNESS}, not ${strictness}`);
    }
    this.language = language;
    this.tokenizer = new Tokenizer(language);
    this.judge = new Judge(words, this.tokenizer.orthography, edits, personal);
    const scorerOf = (model: TextModel) =>
      new ContextScorer(model, (word) => inManner(word, words.manner, this.tokenizer.orthography));
    this.scorer = scorerOf(textModel);
    const { tokens, components, weights } = textModel;
    const merits = components.map(({ unitModel }, member) => weights[member] + (unitModel.isSlow ? 0 : 1));
    const quickest = components[merits.indexOf(Math.max(...merits))];
    this.quickScorer = components.length > 1 ? scorerOf(new TextModel(tokens, [quickest])) : undefined;
    this.thresholds = mapValues(ALLOWANCES, (allowance) => threshold - strictness + allowance);
    this.impressions = new Impressions(
      this.judge,
      mapValues(this.thresholds, (bits) => bits - SWAY),
    );
    this.suggestions = suggestions;
  }

  /** The mistakes in one line, in order. They never overlap. */
  check(line: string): Mistake[] {
    const mistakes: Mistake[] = [];
    let opensSentence = true;
    let previous: Token | undefined;
    let before: Impression | undefined;
    for (const word of this.tokenizer.tokens(line)) {
      if (word.kind !== "word") {
        opensSentence ||= ENDS_SENTENCE.test(word.text);
        continue;
      }
      const impression = this.impressions.of(word.text, opensSentence);
      let mistake: Mistake | undefined;
      for (const { part, verdict } of impression.suspects)
        mistake = worse(mistake, this.examine(verdict, { line, word, part }));
      const split = previous && before && this.examineSplit(line, previous, before, word, impression);
      const earlier = split && (mistakes.at(-1)?.end ?? 0) > split.start ? mistakes.at(-1) : undefined;
      if (split && split.doubt > (mistake?.doubt ?? 0) + (earlier?.doubt ?? 0)) {
        if (earlier) mistakes.pop();
        mistakes.push(split);
      } else if (mistake) mistakes.push(mistake);
      previous = word;
      before = impression;
      opensSentence = false;
    }
    return mistakes;
  }

  private examine(suspicion: Verdict, place: Place, isSplit = false): Mistake | undefined {
    const { line, word, part } = place;
    const { orthography } = this.tokenizer;
    const { quickScorer } = this;
    if (quickScorer && doubtOf(suspicion) < this.thresholds[part.role] + QUICK_SWAY) {
      const glance = this.inSentence(suspicion, place, RIVALS.toFlag, quickScorer);
      if (doubtOf(glance) < this.thresholds[part.role] - QUICK_SWAY) return undefined;
    }
    let verdict = this.inSentence(suspicion, place, RIVALS.toFlag);
    const doubt = doubtOf(verdict);
    if (!(doubt > this.thresholds[part.role])) return undefined;
    if (this.suggestions > 0 && !isSplit) {
      verdict = this.inSentence(
        this.judge.suggest(part.form, part.role === "name"),
        place,
        Math.max(RIVALS.toSuggest, this.suggestions),
      );
    }
    const sample = line.slice(Math.max(0, word.start - STYLE_SAMPLE), word.end);
    return {
      word: word.text,
      start: word.start,
      end: word.end,
      suggestions: verdict.rivals
        .slice(0, this.suggestions)
        .map(({ form }) => respell(word.text, part, restyle(form, sample, orthography))),
      doubt: doubt - this.thresholds[part.role],
      confidence: confidenceIn(verdict, doubt - this.judge.edits.caution, part.role, this.language),
    };
  }

  /** Whether two words with a space between are one known word. */
  private examineSplit(line: string, first: Token, a: Impression, second: Token, b: Impression): Mistake | undefined {
    const { lexicon } = this.judge.words;
    if (a.form === "" || b.form === "" || second.start !== first.end + 1 || line[first.end] !== " ") return undefined;
    if (!lexicon.mayJoin(a.form, b.form) || second.text !== second.text.toLowerCase()) return undefined;
    const form = a.form + b.form;
    const rivals = [{ form, bits: lexicon.cost(form), editBits: this.judge.edits.bits.split }];
    const verdict = { form: `${a.form} ${b.form}`, bits: a.bits + b.bits, rivals, noiseBits: Infinity };
    if (!(doubtOf(verdict) > this.thresholds.word - SWAY)) return undefined;
    const word = { text: line.slice(first.start, second.end), start: first.start, end: second.end };
    return this.examine(verdict, { line, word, part: { start: 0, end: word.text.length, form, role: "word" } }, true);
  }

  private inSentence(verdict: Verdict, place: Place, rivals: number, scorer = this.scorer): Verdict {
    return inSentence({ ...verdict, rivals: verdict.rivals.slice(0, rivals) }, place, scorer, this.judge);
  }
}

const worse = (a: Mistake | undefined, b: Mistake | undefined) => (a && (!b || a.doubt >= b.doubt) ? a : b);
