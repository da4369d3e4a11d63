// Finds what may have been meant, by walking an automaton along the typed word and straying from it by edits. A path is
// dropped as soon as its bits pass a limit, so the neighbours of a word are never all listed.
import { type Automaton, DEAD, END } from "./automaton.ts";
import { LONGEST_RULE } from "./edit-model.ts";
import { LONGEST_WORD, OTHER_LETTER } from "./letters.ts";
import { type TypedWord, UNCOUNTED_EDIT_BITS } from "./typed-word.ts";

export interface SearchLimits {
  /** Edits as likely as a dropped accent are not counted. */
  mostEdits: number;
  /** The most bits that a word and its edits may cost together; and the most beyond the best that is found. */
  limit: number;
  beam: number;
  /** The typed letters may be only the start of a word. Then the starts of words are found. */
  isPrefix?: boolean;
}

/** No search goes on for longer, whatever was typed. */
const MOST_BRANCHES = 20_000;
/** An edit may change the cost of so many letters after it. The rest are taken to cost this share of what they did. */
const REACH = 3;
const SHARE_UNCHANGED = 0.8;
/** What a letter of a new word is hoped to cost at least. */
const LETTER_BITS = 0.8;
const LONGEST_MEANT = LONGEST_WORD + 8;

export class ChannelSearch {
  private readonly automaton: Automaton;
  private readonly typed: TypedWord;
  /** The path so far. OTHER_LETTER is kept as 256 plus its place in the typed word. */
  private readonly meant = new Uint16Array(LONGEST_MEANT + LONGEST_RULE + 1);
  /** By place: the bits of the rest of the typed word, and the least that any rest costs. */
  private readonly typedRest = new Float64Array(LONGEST_WORD + 2 + REACH);
  private readonly leastRest = new Float64Array(LONGEST_WORD + 2);
  /** By length of path and symbol: the last branching that tried it. */
  private readonly tried = new Int32Array((LONGEST_MEANT + 1) * 256);
  private branching = 0;
  private branchesLeft = 0;
  private length = 0;
  private limit = 0.5;
  private beam = 0.5;
  private found = new Map<string, number>();

  constructor(automaton: Automaton, typed: TypedWord) {
    this.automaton = automaton;
    this.typed = typed;
  }

  /** Adds to `found` the bits of the edits that lead to each word. Gives the limit as the best of them has lowered it. */
  run({ mostEdits, limit, beam, isPrefix = false }: SearchLimits, found: Map<string, number>): number {
    this.length = this.typed.text.length + (isPrefix ? 0 : 1);
    this.limit = limit;
    this.beam = beam;
    this.found = found;
    this.branchesLeft = MOST_BRANCHES;
    if (this.branching > 2 ** 30) this.branching = this.tried.fill(0)[0];
    if (this.automaton.backoff) this.foresee();
    this.follow(this.automaton.start, 0, 0, this.automaton.startCost, 0, mostEdits);
    return this.limit;
  }

  /** A trie's arcs already carry the least that the rest of a word costs. An n-gram model's must be guessed. */
  private foresee(): void {
    const { automaton, typedRest, leastRest, length } = this;
    for (let at = 0, state = automaton.start; at < length; at++) {
      state = automaton.step(state, this.typed.symbols[at]);
      typedRest[at] = automaton.stepCost[0];
    }
    typedRest.fill(0, length, length + 1 + REACH);
    leastRest[length] = 0;
    for (let at = length - 1; at >= 0; at--) {
      leastRest[at] = leastRest[at + 1] + Math.min(LETTER_BITS, typedRest[at]);
      typedRest[at] += typedRest[at + 1];
    }
  }

  /** Takes the typed letters from `from` on as they stand, and branches off at each. */
  private follow(
    start: number,
    from: number,
    depth: number,
    before: number,
    editBits: number,
    editsLeft: number,
  ): void {
    const { automaton, typed, meant, leastRest, typedRest, length } = this;
    if (this.branchesLeft-- <= 0 || depth + length - from > LONGEST_MEANT) return;
    const beyondReach = editsLeft === 0 && !typed.hasUncounted ? SHARE_UNCHANGED : 0;
    let cost = before;
    let state = start;
    for (let at = from; at < length; at++) {
      if (cost + Math.max(leastRest[at], beyondReach * typedRest[Math.max(at, from + REACH)]) > this.limit) return;
      const here = depth + at - from;
      if (typed.rules[at].length > 0) this.applyRules(state, at, here, cost, editBits, editsLeft);
      if (editsLeft > 0) this.edit(state, at, here, cost, editBits, editsLeft - 1);
      const symbol = typed.symbols[at];
      state = automaton.step(state, symbol);
      if (state === DEAD) return;
      cost += automaton.stepCost[0];
      meant[here] = symbol === OTHER_LETTER ? 256 + at : symbol;
    }
    if (editBits > 0 && cost <= this.limit) this.keep(depth + length - from, cost, editBits);
  }

  private edit(state: number, at: number, depth: number, cost: number, editBits: number, editsLeft: number): void {
    const { automaton, typed, meant } = this;
    const { symbols, bits } = typed;
    const rest = Math.max(
      this.leastRest[at + 1],
      editsLeft === 0 ? SHARE_UNCHANGED * this.typedRest[at + 1 + REACH] : 0,
    );
    const room = this.limit - cost - rest;
    if (symbols[at] !== END && typed.addBits[at] <= room) {
      this.follow(state, at + 1, depth, cost + typed.addBits[at], editBits + typed.addBits[at], editsLeft);
    }
    if (
      symbols[at] > OTHER_LETTER &&
      symbols[at + 1] > OTHER_LETTER &&
      symbols[at] !== symbols[at + 1] &&
      bits.swap <= room
    ) {
      meant[depth] = symbols[at + 1];
      meant[depth + 1] = symbols[at];
      this.followMeant(state, at + 2, depth, 2, cost, editBits, bits.swap, editsLeft);
    }
    const roomForLetter = room - Math.min(bits.drop, bits.replaceNear, bits.replace);
    const branching = ++this.branching;
    const { starts, backoff } = automaton;
    // The likely letters have arcs of their own. Shorter contexts are looked at only while there are bits to spare.
    for (let context = state, backedOff = 0; context !== DEAD && backedOff < roomForLetter; ) {
      for (let arc = starts[context], end = starts[context + 1]; arc < end; arc++) {
        const symbol = automaton.symbols[arc];
        if (symbol <= OTHER_LETTER || this.tried[(depth << 8) | symbol] >= branching) continue;
        const letterBits = backedOff + automaton.costs[arc];
        if (letterBits <= roomForLetter) {
          const target = automaton.targets[arc];
          meant[depth] = symbol;
          if (letterBits + bits.drop <= room)
            this.follow(target, at, depth + 1, cost + letterBits + bits.drop, editBits + bits.drop, editsLeft);
          const replace = typed.replaceBits(at, symbol);
          if (letterBits + replace <= room && symbol !== symbols[at] && symbols[at] !== END) {
            this.follow(target, at + 1, depth + 1, cost + letterBits + replace, editBits + replace, editsLeft);
          }
        }
        this.tried[(depth << 8) | symbol] = branching;
      }
      if (backoff === undefined) break;
      backedOff += backoff.costs[context];
      context = backoff.states[context];
    }
  }

  private applyRules(
    state: number,
    at: number,
    depth: number,
    cost: number,
    editBits: number,
    editsLeft: number,
  ): void {
    for (const { meant, typed, bits } of this.typed.rules[at]) {
      const left = bits <= UNCOUNTED_EDIT_BITS ? editsLeft : editsLeft - 1;
      if (left < 0 || cost + bits > this.limit || !this.typed.text.startsWith(typed, at)) continue;
      for (let index = 0; index < meant.length; index++) this.meant[depth + index] = meant[index];
      this.followMeant(state, at + typed.length, depth, meant.length, cost, editBits, bits, left);
    }
  }

  /** Steps through the `count` symbols that an edit of `bits` has just put on the path, and follows on from `at`. */
  private followMeant(
    start: number,
    at: number,
    depth: number,
    count: number,
    before: number,
    editBits: number,
    bits: number,
    editsLeft: number,
  ): void {
    let cost = before + bits;
    let state = start;
    for (let index = depth; index < depth + count; index++) {
      state = this.automaton.step(state, this.meant[index]);
      if (state === DEAD) return;
      cost += this.automaton.stepCost[0];
    }
    this.follow(state, at, depth + count, cost, editBits + bits, editsLeft);
  }

  private keep(depth: number, cost: number, editBits: number): void {
    const { meant, typed } = this;
    let word = "";
    for (let at = 0; at < depth; at++)
      word += meant[at] > 255 ? typed.text[meant[at] - 256] : typed.letters.letter(meant[at]);
    if (word === typed.text || word === "" || word.length > LONGEST_WORD) return;
    this.found.set(word, Math.min(editBits, this.found.get(word) ?? Infinity));
    this.limit = Math.min(this.limit, cost + this.beam);
  }
}
