import { LINE_END } from "../text/scanner.ts";
import type { Component } from "./component.ts";
import { UNKNOWN_CHARACTER_BITS } from "./token-scorer.ts";
import type { UnitCoder } from "./unit-coder.ts";
import type { Stepper } from "./unit-model.ts";

/** A token as one component sees it. */
export interface CodedToken {
  units: readonly number[];
  /** The bits that spell out what UNKNOWN stands for in it. */
  spelling: number;
}

/** Steps through one component a token at a time. */
export class TokenStepper {
  readonly units: Stepper;
  /** The state before a line's first token. */
  readonly start: number;
  /** The bits of the token in the latest `step`. */
  cost = 0.5;
  private readonly coder: UnitCoder;
  private readonly speller: TokenStepper | undefined;

  constructor({ coder, unitModel, speller }: Component) {
    this.coder = coder;
    this.speller = speller && new TokenStepper(speller);
    this.units = unitModel.stepper();
    this.start = coder.boundary >= 0 ? this.units.step(this.units.start, coder.boundary) : this.units.start;
  }

  encode(token: string): CodedToken {
    const units = this.coder.encode(token);
    let spelling = 0;
    for (const unit of units) {
      if (!this.coder.isUnknown(unit)) continue;
      spelling += this.speller ? this.speller.costAsLine(token) - this.coder.bitsPaidBy(unit) : UNKNOWN_CHARACTER_BITS;
    }
    return { units, spelling };
  }

  step(state: number, { units, spelling }: CodedToken): number {
    let next = state;
    let cost = spelling;
    for (let at = 0; at < units.length; at++) {
      next = this.units.step(next, units[at]);
      cost += this.units.cost;
    }
    this.cost = cost;
    return next;
  }

  private costAsLine(token: string): number {
    this.units.step(this.step(this.start, this.encode(token)), LINE_END);
    this.units.releaseAfter(this.start);
    return this.cost + this.units.cost;
  }
}
