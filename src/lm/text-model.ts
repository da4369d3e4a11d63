import * as v from "valibot";
import { IzwiError } from "../core/errors.ts";
import { type Loader, type Model, partOf, type Stored, settingsOf } from "../core/model.ts";
import { Component } from "./component.ts";
import { checkGate, type Gate, gateArrays, loadGate } from "./gate.ts";
import { TokenStyle } from "./tokenization.ts";

const Settings = v.object({ tokens: TokenStyle, weights: v.pipe(v.array(v.number()), v.minLength(1)) });

/** Gives every line of plain text a probability. Each token's is the weighted mean of what the components give it. */
export class TextModel implements Model {
  readonly kind = "text-model";
  readonly tokens: TokenStyle;
  readonly components: readonly Component[];
  /** With a gate, these only say how much each component matters on the whole. */
  readonly weights: readonly number[];
  /** Weighs the components anew for each token. */
  readonly gate: Gate | undefined;

  constructor(tokens: TokenStyle, components: readonly Component[], weights: readonly number[] = [1], gate?: Gate) {
    if (gate) checkGate(gate, components.length);
    this.tokens = tokens;
    this.components = components;
    this.weights = weights;
    this.gate = gate;
  }

  static load(stored: Stored, load: Loader): TextModel {
    const { tokens, weights } = settingsOf(stored, Settings);
    const components = weights.map((_, index) => Component.load(partOf(stored, `component${index + 1}`), load));
    return new TextModel(tokens, components, weights, loadGate(stored));
  }

  get isSlow(): boolean {
    return this.components.some(({ unitModel }) => unitModel.isSlow);
  }

  /** A component by its number, from 1. The number may be left out if there is only one. */
  component(number?: number): Component {
    const { components } = this;
    const component = components[(number ?? (components.length === 1 ? 1 : 0)) - 1];
    if (component) return component;
    const listed = components.map(({ unit }, index) => `${index + 1} (${unit})`).join(", ");
    throw new IzwiError(`choose one of the model's components with --component: ${listed}`);
  }

  store(): Stored {
    const parts = this.components.map((component, index) => [`component${index + 1}`, component.store()]);
    return {
      kind: this.kind,
      settings: { tokens: this.tokens, weights: this.weights },
      ...(this.gate && { arrays: gateArrays(this.gate) }),
      parts: Object.fromEntries(parts),
    };
  }
}
