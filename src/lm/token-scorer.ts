import { withRoom } from "../core/arrays.ts";
import { Expansion } from "../core/expansion.ts";
import type { Corpus } from "../text/corpus.ts";
import { LINE_END } from "../text/scanner.ts";
import type { Component } from "./component.ts";
import type { UnitCoder } from "./unit-coder.ts";

/** Any code point, and one bit for whether a token begins or ends there, which UNKNOWN has no mark to say. */
export const UNKNOWN_CHARACTER_BITS = Math.log2(0x110000) + 1;

/** Costs tokens under one component. What each distinct token needs is worked out once. */
export class TokenScorer {
  /** For each token: the bits that spell out what UNKNOWN stands for in it. */
  spelling = new Float64Array(0);
  private readonly coder: UnitCoder;
  private readonly speller: Component | undefined;
  private readonly unitsOfToken = new Expansion();

  constructor({ coder, speller }: Pick<Component, "coder" | "speller">) {
    this.coder = coder;
    this.speller = speller;
  }

  /** The units of whole lines of tokens. `names` lists the tokens by id, and may have grown since the last call. */
  units(names: readonly string[], tokens: Int32Array): Int32Array {
    this.learn(names);
    return this.coder.asLines(this.unitsOfToken.apply(tokens));
  }

  /** The bits of each token, from those of its units. */
  costs(tokens: Int32Array, unitCosts: Float32Array, isDocument = false): Float64Array {
    if (this.coder.boundary >= 0 && isDocument) moveOpenings(unitCosts, tokens, this.unitsOfToken);
    else if (this.coder.boundary >= 0) {
      // Back to where `asLines` took it from. It costs the same on every line.
      const opening = unitCosts[0];
      unitCosts.copyWithin(0, 1).fill(opening, -1);
    }
    return sumByToken(unitCosts, tokens, this.unitsOfToken, this.spelling);
  }

  private learn(names: readonly string[]): void {
    this.spelling = withRoom(this.spelling, names.length);
    const unknown: number[] = [];
    for (let token = this.unitsOfToken.size; token < names.length; token++) {
      const units = this.coder.encode(names[token]);
      this.unitsOfToken.push(units);
      for (const unit of units) {
        if (!this.coder.isUnknown(unit)) continue;
        if (this.speller) unknown.push(token);
        else this.spelling[token] += UNKNOWN_CHARACTER_BITS;
      }
    }
    if (!this.speller || unknown.length === 0) return;
    const costs = tokenCosts(this.speller, oneALine(unknown.map((token) => names[token])));
    unknown.forEach((token, line) => {
      this.spelling[token] =
        costs[2 * line] + costs[2 * line + 1] - this.coder.bitsPaidBy(this.unitsOfToken.of(token)[0]);
    });
  }
}

/** The bits of each token in a corpus of tokens. In a `document`, earlier lines are context. */
export function tokenCosts(component: Component, { words, ids }: Corpus, { document = false } = {}): Float64Array {
  const scorer = new TokenScorer(component);
  const read = document ? component.unitModel.reader?.() : undefined;
  const units = scorer.units(words, ids);
  return scorer.costs(ids, read ? read(units) : component.unitModel.costs(units), document);
}

/** A corpus with each of the distinct `tokens` on a line of its own, as a speller sees them. */
export function oneALine(tokens: readonly string[]): Corpus {
  const ids = new Int32Array(2 * tokens.length).map((_, at) => (at % 2 === 0 ? 1 + at / 2 : LINE_END));
  return { words: ["", ...tokens], ids };
}

/** In a document each line's opening boundary has a cost of its own, which goes to that line's end. */
function moveOpenings(unitCosts: Float32Array, tokens: Int32Array, unitsOfToken: Expansion): void {
  for (let at = 0, start = 0, end = 0; at < tokens.length; at++) {
    end += unitsOfToken.lengthOf(tokens[at]);
    if (tokens[at] !== LINE_END) continue;
    const opening = unitCosts[start];
    unitCosts.copyWithin(start, start + 1, end)[end - 1] = opening;
    start = end;
  }
}

function sumByToken(unitCosts: Float32Array, tokens: Int32Array, unitsOfToken: Expansion, spelling: Float64Array) {
  const costs = new Float64Array(tokens.length);
  for (let at = 0, unit = 0; at < tokens.length; at++) {
    let bits = spelling[tokens[at]];
    for (const end = unit + unitsOfToken.lengthOf(tokens[at]); unit < end; unit++) bits += unitCosts[unit];
    costs[at] = bits;
  }
  return costs;
}
