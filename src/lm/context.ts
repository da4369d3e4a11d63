import { classAt, LETTER, SPACE, skip } from "../text/characters.ts";
import { GatedMixer } from "./gate.ts";
import { mixCost } from "./mixture.ts";
import type { TextModel } from "./text-model.ts";
import { type CodedToken, TokenStepper } from "./token-stepper.ts";
import { isPunctuation, tokensOfWord } from "./tokenization.ts";

/** Past this many, the words whose units are remembered are all forgotten. */
const MOST_REMEMBERED_WORDS = 2 ** 16;
/** In UTF-16 units. Little further left is read, and no longer word is remembered. */
const LONGEST_CONTEXT = 400;

/** What white space separates, in one position: at a sentence's start or not. */
interface CodedWord {
  /** For each token, for each component. */
  tokens: CodedToken[][];
  nextOpensSentence: boolean;
}

/** Costs alternatives for a stretch of a line, as `scoreLines` would cost their tokens there. */
export class ContextScorer {
  /** For each component. */
  readonly steppers: readonly TokenStepper[];
  /** For each component, its state after the latest left context. */
  readonly states: Int32Array;
  /** Whether the first word after the latest left context opens a sentence. */
  opensSentence = true;
  private readonly model: TextModel;
  private readonly inManner: (word: string) => string;
  /** The words inside sentences, and those that open them. */
  private readonly remembered = [new Map<string, CodedWord>(), new Map<string, CodedWord>()];
  private readonly working: Int32Array;
  private readonly tokenCosts: Float64Array;
  private readonly mixer: GatedMixer | undefined;
  /** The gate's features after the latest left context. */
  private readonly features: Float64Array;
  /** Whether every earlier token matters, as it does to a network or a gate. */
  private readonly readsAll: boolean;
  private left = "";
  /** The text that `states` stand after, if it ends between words. */
  private passed: string | undefined;
  /** The end of the left context, if it is one token with what follows. */
  private touching = "";

  /** `inManner` rewrites each word first, for a model whose training text was typed otherwise. */
  constructor(model: TextModel, inManner = (word: string) => word) {
    this.inManner = inManner;
    this.model = model;
    this.steppers = model.components.map((component) => new TokenStepper(component));
    this.states = Int32Array.from(this.steppers, ({ start }) => start);
    this.working = this.states.slice();
    this.tokenCosts = new Float64Array(this.states.length);
    this.mixer = model.gate && new GatedMixer(model.gate, this.states.length);
    this.features = Float64Array.from(this.mixer?.features.values ?? []);
    this.readsAll = Boolean(this.mixer) || this.steppers.some(({ units }) => units.reach === Infinity);
  }

  /**
   * For each middle, the bits of it and `right` after `left`, the line so far. The three are joined as they stand, and
   * no line end is charged. If `left` ends inside a token, the whole of that token is.
   */
  costs(left: string, middles: readonly string[], right = ""): Float64Array {
    this.moveTo(left);
    const { states, working } = this;
    const costs = new Float64Array(middles.length);
    for (let middle = 0; middle < middles.length; middle++) {
      const text = this.touching + middles[middle] + right;
      working.set(states);
      this.mixer?.features.values.set(this.features);
      let { opensSentence } = this;
      for (let start = skip(text, 0, SPACE), end = 0; start < text.length; start = skip(text, end, SPACE)) {
        end = skip(text, start, ~SPACE);
        const word = this.coded(text.slice(start, end), opensSentence);
        for (const token of word.tokens) costs[middle] += this.step(working, token);
        opensSentence = word.nextOpensSentence;
      }
      this.releaseAfter(states);
    }
    return costs;
  }

  /** Sets `states` and `opensSentence` for the text that follows `left`. */
  moveTo(left: string): void {
    if (left === this.left) return;
    this.left = left;
    // The window moves in strides, so that a model which reads all of it can mostly go on from where it was.
    const stride = this.readsAll ? LONGEST_CONTEXT / 2 : 1;
    const near = left.slice(stride * Math.max(0, Math.floor((left.length - LONGEST_CONTEXT) / stride)));
    const end = startOfWord(near, near.length);
    const passed = this.readsAll && this.passed !== undefined && near.startsWith(this.passed) ? this.passed : undefined;
    if (passed === undefined) this.restart();
    else this.mixer?.features.values.set(this.features);
    this.releaseAfter(this.states);
    for (const word of this.wordsThatMatter(near.slice(passed?.length), end - (passed?.length ?? 0)))
      this.pass(this.coded(word, this.opensSentence));
    this.passed = near.slice(0, end);

    this.touching = near.slice(end);
    if (this.touching !== "" && this.model.tokens.splitPunctuation && isPunctuation(this.touching)) {
      // Any letter will show the token that punctuation makes before a word.
      const [opening] = tokensOfWord(`${this.touching}a`, this.model.tokens, false).tokens;
      const { nextOpensSentence } = tokensOfWord(this.touching, this.model.tokens, this.opensSentence);
      this.pass({ tokens: [this.encode(opening)], nextOpensSentence });
      this.touching = "";
      this.passed = undefined;
    }
    if (this.mixer) this.features.set(this.mixer.features.values);
  }

  private restart(): void {
    for (const [member, { start }] of this.steppers.entries()) this.states[member] = start;
    this.mixer?.features.restart();
    this.opensSentence = true;
  }

  /** The last words before `end` that give every component its reach, and one that settles how the first is cased. */
  private wordsThatMatter(text: string, end: number): string[] {
    const words: string[] = [];
    const lacking = this.steppers.map(({ units }) => (this.readsAll ? Infinity : units.reach));
    for (let at = end, isEnough = false; ; ) {
      while (at > 0 && classAt(text, at - 1) === SPACE) at--;
      if (at === 0) break;
      const word = text.slice(startOfWord(text, at), at);
      at -= word.length;
      words.push(word);
      if (isEnough && !isPunctuation(word)) break;
      // A sentence's first word may be cut otherwise, but only its last unit is then counted on.
      const { tokens } = this.coded(word, false);
      const mayOpen = !(classAt(text, at - 2) & LETTER && classAt(text, at) & LETTER);
      for (let member = 0; member < lacking.length; member++) {
        for (const token of tokens) lacking[member] -= mayOpen ? 1 : token[member].units.length;
      }
      isEnough = lacking.every((units) => units <= 0);
    }
    return words.reverse();
  }

  private pass({ tokens, nextOpensSentence }: CodedWord): void {
    for (const token of tokens) this.step(this.states, token);
    this.opensSentence = nextOpensSentence;
  }

  /** Moves `states` past a token, and gives its bits under the mixture. */
  private step(states: Int32Array, token: CodedToken[]): number {
    const { steppers, tokenCosts } = this;
    for (let member = 0; member < states.length; member++) {
      states[member] = steppers[member].step(states[member], token[member]);
      tokenCosts[member] = steppers[member].cost;
    }
    return this.mixer ? this.mixer.step(tokenCosts) : mixCost(tokenCosts, this.model.weights);
  }

  private releaseAfter(states: Int32Array): void {
    for (let member = 0; member < states.length; member++) this.steppers[member].units.releaseAfter(states[member]);
  }

  private coded(written: string, opensSentence: boolean): CodedWord {
    const remembered = this.remembered[Number(opensSentence)];
    let word = remembered.get(written);
    if (word) return word;
    const { tokens, nextOpensSentence } = tokensOfWord(this.inManner(written), this.model.tokens, opensSentence);
    word = { tokens: tokens.map((token) => this.encode(token)), nextOpensSentence };
    if (remembered.size === MOST_REMEMBERED_WORDS) remembered.clear();
    if (written.length <= LONGEST_CONTEXT) remembered.set(written, word);
    return word;
  }

  private encode(token: string): CodedToken[] {
    return this.steppers.map((stepper) => stepper.encode(token));
  }
}

function startOfWord(text: string, end: number): number {
  let start = end;
  while (classAt(text, start - 1) !== SPACE) start--;
  return start;
}
