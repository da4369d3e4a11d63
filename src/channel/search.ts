// Finds what may have been meant, by walking an automaton along the typed word and straying from it by edits. A path is
// dropped as soon as its cost passes a limit, so the neighbours of a word are never all listed.

import { extendHash } from "../core/rolling-hash.ts";
import { type Automaton, byteIn, costIn, DEAD, END, endOfArcs, TICKS_PER_BIT, ticksOf, WIDTH } from "./automaton.ts";
import { LONGEST_RULE } from "./edit-model.ts";
import { LONGEST_WORD, OTHER_LETTER } from "./letters.ts";
import type { TypedWord } from "./typed-word.ts";
import type { WordFilter } from "./word-filter.ts";

export interface SearchLimits {
  /** Edits as likely as a dropped accent are not counted. */
  mostEdits: number;
  /** The most bits that a word and its edits may cost together; and the most beyond the best that is found. */
  limit: number;
  beam: number;
  /** The typed letters may be only the start of a word. Then the starts of words are found. */
  isPrefix?: boolean;
  /** Prune harder, and lose a few of the words that are near the limit. */
  isHasty?: boolean;
}

/** No search goes on for longer, whatever was typed. */
const MOST_BRANCHES = 20_000;
/** An edit may change the cost of so many letters after it. The rest are taken to cost what they did, less a share. */
const REACH = 3;
/** `letterBits` is what a letter that an edit may change is hoped to cost at least. */
const THOROUGH = { unchanged: 0.8, letterBits: 0.8 };
const HASTY = { unchanged: 0.9, letterBits: 2 };
const LONGEST_MEANT = LONGEST_WORD + 8;
/** On a path, a letter with no symbol is this plus its place in the typed word. */
const AS_TYPED = 256;

/** Costs are in ticks, but for the limits and the results. */
export class ChannelSearch {
  private readonly automaton: Automaton;
  private readonly typed: TypedWord;
  /** The path so far. */
  private readonly meant = new Uint16Array(LONGEST_MEANT + LONGEST_RULE + 1);
  /** By place: the least that the rest of the word is hoped to cost, and how much more if no edit reaches it. */
  private readonly leastRest = new Int32Array(LONGEST_WORD + 3);
  private readonly settledRest = new Int32Array(LONGEST_WORD + 3 + REACH);
  /** By length of path and symbol: the last branching that tried it. */
  private readonly tried = new Int32Array((LONGEST_MEANT + 1) * 256);
  private branching = 0;
  private branchesLeft = 0;
  private length = 0;
  /** What is held back for each edit still to come. */
  private reserve = 0;
  private filter: WordFilter | undefined;
  private limit = 0;
  private beam = 0;
  private found = new Map<string, number>();

  constructor(automaton: Automaton, typed: TypedWord) {
    this.automaton = automaton;
    this.typed = typed;
  }

  /**
   * Adds to `found` the bits of the edits that lead to each word. With two edits or more, words that need fewer may be
   * missed. Gives the limit as the best of the words has lowered it.
   */
  run({ mostEdits, limit, beam, isPrefix, isHasty }: SearchLimits, found: Map<string, number>): number {
    this.length = this.typed.text.length + (isPrefix ? 0 : 1);
    this.reserve = mostEdits > 1 ? this.typed.leastCost : 0;
    this.limit = ticksOf(limit);
    this.beam = ticksOf(beam);
    this.found = found;
    this.filter = isPrefix ? undefined : this.automaton.filter;
    this.branchesLeft = MOST_BRANCHES;
    if (this.branching > 2 ** 29) this.branching = this.tried.fill(0)[0];
    if (!this.automaton.filter) this.foresee(isHasty ? HASTY : THOROUGH);
    this.follow(this.automaton.start, 0, 0, this.automaton.startCost, 0, mostEdits);
    return this.limit / TICKS_PER_BIT;
  }

  /** A trie's arcs already carry the least that the rest of a word costs. An n-gram model's must be guessed. */
  private foresee({ unchanged, letterBits }: typeof HASTY): void {
    const { automaton, settledRest, leastRest, length } = this;
    for (let at = 0, state = automaton.start; at < length; at++) {
      state = automaton.step(state, this.typed.symbols[at]);
      leastRest[at] = Math.min(ticksOf(letterBits), unchanged * automaton.stepCost);
      settledRest[at] = at < this.typed.plainFrom ? 0 : unchanged * automaton.stepCost - leastRest[at];
    }
    for (let at = length; at <= length + 1 + REACH; at++) settledRest[at] = 0;
    leastRest[length] = 0;
    for (let at = length - 1; at >= 0; at--) {
      leastRest[at] += leastRest[at + 1];
      settledRest[at] += settledRest[at + 1];
    }
  }

  /** The least that a path still has to pay from `at`, if its latest edit ended at `from`. */
  private toCome(at: number, from: number, editsLeft: number): number {
    return (
      this.leastRest[at] + (editsLeft > 0 ? editsLeft * this.reserve : this.settledRest[Math.max(at, from + REACH)])
    );
  }

  /** Takes the typed letters from `from` on as they stand, and branches off at each. */
  private follow(
    start: number,
    from: number,
    depth: number,
    before: number,
    editCost: number,
    editsLeft: number,
  ): void {
    const { automaton, typed, meant, length } = this;
    if (this.branchesLeft-- <= 0 || depth + length - from > LONGEST_MEANT) return;
    let cost = before;
    let state = start;
    for (let at = from; at < length; at++) {
      if (cost + this.toCome(at, from, editsLeft) > this.limit) return;
      const here = depth + at - from;
      if (editsLeft > 0 || at < typed.plainFrom) this.applyRules(state, at, here, cost, editCost, editsLeft);
      if (editsLeft > 0) this.edit(state, at, here, cost, editCost, editsLeft - 1);
      const symbol = typed.symbols[at];
      state = automaton.step(state, symbol);
      if (state === DEAD) return;
      cost += automaton.stepCost;
      meant[here] = symbol === OTHER_LETTER ? AS_TYPED + at : symbol;
    }
    if (editCost > 0 && cost <= this.limit) this.keep(depth + length - from, cost, editCost);
  }

  private edit(state: number, at: number, depth: number, cost: number, editCost: number, editsLeft: number): void {
    const { typed, meant } = this;
    const { symbols, costs } = typed;
    const symbol = symbols[at];
    const room = symbol === END ? -1 : this.limit - cost - this.toCome(at + 1, at + 1, editsLeft);
    const add = typed.addCosts[at];
    if (add <= room && this.mayEnd(depth, at + 1, editsLeft))
      this.follow(state, at + 1, depth, cost + add, editCost + add, editsLeft);
    const next = symbols[at + 1];
    const canSwap = symbol > OTHER_LETTER && next > OTHER_LETTER && symbol !== next;
    if (canSwap && cost + costs.swap + this.toCome(at + 2, at + 2, editsLeft) <= this.limit) {
      meant[depth] = next;
      meant[depth + 1] = symbol;
      this.followMeant(state, at + 2, depth, 2, cost + costs.swap, editCost + costs.swap, editsLeft);
    }
    this.tryLetters(state, at, depth, cost, editCost, editsLeft, room);
  }

  /** Each letter that may have been meant here: left out, or, if there is `room`, replaced by the one typed. */
  private tryLetters(
    state: number,
    at: number,
    depth: number,
    cost: number,
    editCost: number,
    editsLeft: number,
    room: number,
  ): void {
    const { typed, meant, tried } = this;
    const { records } = this.automaton;
    const { drop, replace, replaceNear } = typed.costs;
    const roomIfDropped = this.limit - cost - drop - this.toCome(at, at, editsLeft);
    const most = Math.max(roomIfDropped, room - Math.min(replace, replaceNear));
    if (most < 0) return;
    const branching = ++this.branching;
    const filter = this.filterFor(at, editsLeft);
    const start = filter ? this.hashOfPath(depth) : 0;
    // The likely letters have arcs of their own. Shorter contexts are looked at only while there is room.
    for (let context = state, backedOff = 0; context !== DEAD && backedOff <= most; ) {
      for (let arc = context + WIDTH, end = endOfArcs(records, context); arc < end; arc += WIDTH) {
        const symbol = byteIn(records[arc]);
        if (symbol <= OTHER_LETTER || tried[(depth << 8) | symbol] === branching) continue;
        tried[(depth << 8) | symbol] = branching;
        const letter = backedOff + costIn(records[arc]);
        if (letter > most) continue;
        meant[depth] = symbol;
        const hash = extendHash(start, symbol);
        if (letter <= roomIfDropped && (!filter || filter.mayHave(typed.endings.hashAfter(hash, at))))
          this.follow(records[arc + 1], at, depth + 1, cost + letter + drop, editCost + drop, editsLeft);
        if (filter && !filter.mayHave(typed.endings.hashAfter(hash, at + 1))) continue;
        const swapped = typed.replaceCost(at, symbol);
        if (letter + swapped <= room && symbol !== typed.symbols[at]) {
          this.follow(records[arc + 1], at + 1, depth + 1, cost + letter + swapped, editCost + swapped, editsLeft);
        }
      }
      backedOff += costIn(records[context]);
      context = records[context + 1];
    }
  }

  private applyRules(
    state: number,
    at: number,
    depth: number,
    cost: number,
    editCost: number,
    editsLeft: number,
  ): void {
    const { rules, firstRules } = this.typed;
    for (let index = firstRules[at]; index < firstRules[at + 1]; index++) {
      const rule = rules[index];
      const left = rule.isCounted ? editsLeft - 1 : editsLeft;
      const end = at + rule.typed.length;
      if (left < 0 || cost + rule.cost + this.toCome(end, end, left) > this.limit) continue;
      for (let letter = 0; letter < rule.meant.length; letter++) this.meant[depth + letter] = rule.meant[letter];
      this.followMeant(state, end, depth, rule.meant.length, cost + rule.cost, editCost + rule.cost, left);
    }
  }

  /** Steps through the `count` symbols that an edit has just put on the path, and follows on from `at`. */
  private followMeant(
    start: number,
    at: number,
    depth: number,
    count: number,
    before: number,
    editCost: number,
    editsLeft: number,
  ): void {
    if (!this.mayEnd(depth + count, at, editsLeft)) return;
    let cost = before;
    let state = start;
    for (let index = depth; index < depth + count; index++) {
      state = this.automaton.step(state, this.meant[index]);
      if (state === DEAD) return;
      cost += this.automaton.stepCost;
    }
    this.follow(state, at, depth + count, cost, editCost, editsLeft);
  }

  /** The filter of known words, if the rest of the word from `at` must be as it was typed. */
  private filterFor(at: number, editsLeft: number): WordFilter | undefined {
    return editsLeft === 0 && at >= this.typed.plainFrom ? this.filter : undefined;
  }

  private mayEnd(depth: number, at: number, editsLeft: number): boolean {
    return this.filterFor(at, editsLeft)?.mayHave(this.typed.endings.hashAfter(this.hashOfPath(depth), at)) ?? true;
  }

  private hashOfPath(depth: number): number {
    let hash = 0;
    for (let index = 0; index < depth; index++) hash = extendHash(hash, this.meant[index]);
    return hash;
  }

  private keep(depth: number, cost: number, editCost: number): void {
    const { meant, typed } = this;
    let word = "";
    for (let at = 0; at < depth; at++)
      word += meant[at] >= AS_TYPED ? typed.text[meant[at] - AS_TYPED] : typed.letters.letter(meant[at]);
    if (word === typed.text || word === "" || word.length > LONGEST_WORD) return;
    this.found.set(word, Math.min(editCost / TICKS_PER_BIT, this.found.get(word) ?? Infinity));
    this.limit = Math.min(this.limit, cost + this.beam);
  }
}
