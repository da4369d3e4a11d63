import { EditModel } from "../channel/edit-model.ts";
import { IzwiError, requireInteger } from "../core/errors.ts";
import { ContextScorer } from "../lm/context.ts";
import type { TextModel } from "../lm/text-model.ts";
import { BOUND } from "../lm/words/lexicon.ts";
import type { WordModel } from "../lm/words/model.ts";
import type { LanguageProfile } from "../text/language.ts";
import { type Token, Tokenizer } from "../text/tokens.ts";
import { doubtOf, Judge, totalBits, type Verdict } from "./judge.ts";
import { type Part, partsOf, type Role, respell } from "./parts.ts";

/** What a pack has. Without a text model, words are judged out of context. */
export interface SpellingModels {
  language: LanguageProfile;
  words: WordModel;
  textModel?: TextModel;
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

interface Suspect {
  part: Part;
  verdict: Verdict;
}

/** What is known of a written word before its sentence is looked at. */
interface Impression {
  suspects: Suspect[];
  /** For a word in one part: its look-up form and its bits. */
  form: string;
  bits: number;
}

export const DEFAULT_SUGGESTIONS = 5;
const MOST_SUGGESTIONS = 50;
const MOST_STRICTNESS = 10;
/** Names are spelt in more ways than any text shows, so a capital earns a word the benefit of so many bits of doubt. */
const OPENING_ALLOWANCE = 2;
const NAME_ALLOWANCE = 5;
/** The sentence is looked at if the doubt out of context is within so many bits of the threshold. */
const SWAY = 5;
/** How far the sentence's opinion counts, against that of the words alone. */
const CONTEXT_WEIGHT = 0.6;
const DETECTING = { beam: 5, rivals: 4 };
const SUGGESTING = { beam: 9, rivals: 10, leastDoubt: -20 };
const MOST_REMEMBERED = 2 ** 18;
const WORDS_AFTER = /^\S{0,4}(?:\s{1,4}\S{1,40})?/;
const ENDS_SENTENCE = /^[.!?…:“"]/;

/** Flags a word when, by the noisy channel, something near it is much likelier in its sentence. */
export class SpellChecker {
  private readonly judge: Judge;
  private readonly context: ContextScorer | undefined;
  private readonly tokenizer: Tokenizer;
  private readonly thresholds: Record<Role, number>;
  private readonly personal: Set<string>;
  private readonly suggestions: number;
  /** By written word: inside a sentence, and at its start. */
  private readonly impressions = [new Map<string, Impression>(), new Map<string, Impression>()];

  constructor({ language, words, textModel, threshold }: SpellingModels, options: SpellOptions = {}) {
    const {
      strictness = 0,
      suggestions = DEFAULT_SUGGESTIONS,
      edits = EditModel.typing(language, words.lexicon.letters.text),
    } = options;
    requireInteger("the number of suggestions", suggestions, 0, MOST_SUGGESTIONS);
    if (!(Math.abs(strictness) <= MOST_STRICTNESS)) {
      throw new IzwiError(`the strictness must be from -${MOST_STRICTNESS} to ${MOST_STRICTNESS}, not ${strictness}`);
    }
    this.tokenizer = new Tokenizer(language);
    const { orthography } = this.tokenizer;
    this.personal = new Set(Array.from(options.personal ?? [], (word) => orthography.lookupForm(word)));
    this.judge = new Judge(words, edits, orthography, [...this.personal]);
    this.context = textModel && new ContextScorer(textModel);
    this.thresholds = {
      word: threshold - strictness,
      opening: threshold - strictness + OPENING_ALLOWANCE,
      name: threshold - strictness + NAME_ALLOWANCE,
    };
    this.suggestions = suggestions;
  }

  /** The mistakes in one line, in order. They never overlap. */
  check(line: string): Mistake[] {
    const mistakes: Mistake[] = [];
    let opensSentence = true;
    let previous: Token | undefined;
    let before: Impression | undefined;
    for (const token of this.tokenizer.tokens(line)) {
      if (token.kind !== "word") {
        if (token.kind !== "number") opensSentence ||= ENDS_SENTENCE.test(token.text);
        continue;
      }
      const impression = this.impressionOf(token.text, opensSentence);
      let mistake: Mistake | undefined;
      for (const suspect of impression.suspects) mistake = worse(mistake, this.examine(line, token, suspect));
      const split = previous && before && this.examineSplit(line, previous, before, token, impression);
      const earlier = split && (mistakes.at(-1)?.end ?? 0) > split.start ? mistakes.at(-1) : undefined;
      if (split && split.doubt > (mistake?.doubt ?? 0) + (earlier?.doubt ?? 0)) {
        if (earlier) mistakes.pop();
        mistakes.push(split);
      } else if (mistake) mistakes.push(mistake);
      [previous, before, opensSentence] = [token, impression, false];
    }
    return mistakes;
  }

  private impressionOf(written: string, opensSentence: boolean): Impression {
    const known = this.impressions[+opensSentence];
    let impression = known.get(written);
    if (impression) return impression;
    const parts = this.isPersonal(written)
      ? []
      : partsOf(written, opensSentence, this.tokenizer.orthography, this.judge.words.lexicon);
    impression = { suspects: [], form: "", bits: 0 };
    for (const part of parts) {
      if (this.isPersonal(written.slice(part.start, part.end))) continue;
      const leastDoubt = this.thresholds[part.role] - (this.context ? SWAY : 1);
      const verdict = this.judge.weigh(part.form, leastDoubt, DETECTING.beam, part.role === "name");
      if (doubtOf(verdict) > leastDoubt) impression.suspects.push({ part, verdict });
      if (part.end - part.start === written.length && part.role !== "name")
        Object.assign(impression, { form: part.form, bits: verdict.bits });
    }
    if (known.size === MOST_REMEMBERED) known.clear();
    known.set(written, impression);
    return impression;
  }

  private isPersonal(written: string): boolean {
    const { personal, tokenizer } = this;
    if (personal.size === 0) return false;
    return [tokenizer.orthography.lookupForm(written), ...tokenizer.orthography.stemsOf(written)].some((form) =>
      personal.has(form),
    );
  }

  private examine(line: string, token: Token, { part, verdict }: Suspect): Mistake | undefined {
    const first = this.inContext(line, token, part, verdict, DETECTING.rivals);
    const doubt = doubtOf(first) - this.thresholds[part.role];
    if (!(doubt > 0)) return undefined;
    if (this.suggestions === 0) return this.mistakeOf(token, part, first, doubt);
    const wider = this.judge.weigh(part.form, SUGGESTING.leastDoubt, SUGGESTING.beam, false, false);
    return this.mistakeOf(
      token,
      part,
      this.inContext(line, token, part, wider, Math.max(SUGGESTING.rivals, this.suggestions)),
      doubt,
    );
  }

  /** Whether two words with a space between are one known word. */
  private examineSplit(line: string, first: Token, a: Impression, second: Token, b: Impression): Mistake | undefined {
    if (b.form !== second.text || second.start !== first.end + 1 || line[first.end] !== " ") return undefined;
    if (a.form === "" || !this.judge.words.lexicon.mayJoin(a.form, b.form)) return undefined;
    const form = a.form + b.form;
    const rival = { form, bits: this.judge.words.lexicon.cost(form), editBits: this.judge.edits.bits.split };
    const bits = a.bits + b.bits;
    if (!(bits - totalBits(rival) > this.thresholds.word - SWAY)) return undefined;
    const token = { ...first, end: second.end, text: line.slice(first.start, second.end) };
    const part: Part = { start: 0, end: token.text.length, form, role: "word" };
    const verdict = this.inContext(
      line,
      token,
      part,
      { form: `${a.form} ${b.form}`, bits, rivals: [rival], noiseBits: Infinity },
      1,
    );
    const doubt = doubtOf(verdict) - this.thresholds.word;
    return doubt > 0 ? this.mistakeOf(token, part, verdict, doubt) : undefined;
  }

  /** The verdict on the best `count` rivals, each moved by how much better or worse than the typed word it fits. */
  private inContext(line: string, token: Token, part: Part, verdict: Verdict, count: number): Verdict {
    const rivals = verdict.rivals.slice(0, count);
    if (!this.context || rivals.length === 0) return { ...verdict, rivals };
    const after = line.slice(token.end, token.end + 200).match(WORDS_AFTER)?.[0];
    const written = [token.text, ...rivals.map(({ form }) => respell(token.text, part, form))];
    const [typed, ...others] = this.context.costs(line.slice(0, token.start), written, after);
    // The text model learnt the training text's typos too.
    const gains = others.map((bits, index) => typed - bits - (verdict.bits - rivals[index].bits));
    const excuse = this.judge.words.lexicon.isSlip(verdict.form) ? Math.min(0, Math.max(...gains)) : 0;
    const moved = rivals.map((rival, index) => {
      const isPersonal = this.personal.has(rival.form.replace(BOUND, ""));
      return { ...rival, bits: rival.bits - (isPersonal ? 0 : CONTEXT_WEIGHT * (gains[index] - excuse)) };
    });
    return { ...verdict, rivals: moved.sort((a, b) => totalBits(a) - totalBits(b)) };
  }

  private mistakeOf({ text, start, end }: Token, part: Part, verdict: Verdict, doubt: number): Mistake {
    const { rivals, bits } = verdict;
    const suggestions = rivals.slice(0, this.suggestions).map(({ form }) => respell(text, part, form));
    const share = rivals.length > 0 ? 2 ** (bits - doubtOf(verdict) - totalBits(rivals[0])) : 0;
    return { word: text, start, end, suggestions, doubt, confidence: share / (1 + 2 ** -doubt) };
  }
}

const worse = (a: Mistake | undefined, b: Mistake | undefined) => (a && (!b || a.doubt >= b.doubt) ? a : b);
