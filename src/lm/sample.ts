import { requireInteger } from "../core/errors.ts";
import { draw, type Random, seededRandom } from "../core/random.ts";
import { LINE_END } from "../text/scanner.ts";
import type { Component } from "./component.ts";
import { GatedMixer } from "./gate.ts";
import { unitText } from "./marks.ts";
import type { TextModel } from "./text-model.ts";
import { TokenStepper } from "./token-stepper.ts";
import { Tokenization } from "./tokenization.ts";
import type { UnitCoder } from "./unit-coder.ts";
import { UNKNOWN } from "./unit-model.ts";

/** A model trained on one long line would otherwise go on for as long. */
const MOST_TOKENS = 200;
const MOST_UNITS_IN_A_TOKEN = 100;
const MOST_SPELLINGS = 100;

/** Lines drawn from the model. They stop at 200 tokens, and hold no character that the model has not seen. */
export function* sampleLines(
  model: TextModel,
  { count = 1, seed }: { count?: number; seed?: number } = {},
): Generator<string> {
  requireInteger("the number of lines", count, 1, 2 ** 30);
  const random = seededRandom(seed);
  const steppers = model.gate ? model.components.map((component) => new TokenStepper(component)) : [];
  for (let line = 0; line < count; line++) {
    const mixer = model.gate && new GatedMixer(model.gate, steppers.length);
    const states = steppers.map(({ start }) => start);
    const tokens: string[] = [];
    const histories = model.components.map(({ coder }) => (coder.boundary >= 0 ? [coder.boundary] : []));
    let opening: number | undefined;
    while (tokens.length < MOST_TOKENS) {
      const member = draw(mixer?.weights() ?? model.weights, random);
      const drawn = drawToken(model.components[member], histories[member], random, opening);
      if (drawn.token === undefined) break;
      opening = drawn.next;
      if (drawn.token === "") continue;
      tokens.push(drawn.token);
      mixer?.step(stepAll(steppers, states, drawn.token));
      for (const [index, { coder }] of model.components.entries()) histories[index].push(...coder.encode(drawn.token));
    }
    for (const { units, start } of steppers) units.releaseAfter(start);
    yield new Tokenization(model.tokens).textOf(tokens);
  }
}

/** Moves each component's state past a token, and gives the bits that each gave it. */
function stepAll(steppers: readonly TokenStepper[], states: number[], token: string): Float64Array {
  return Float64Array.from(steppers, (stepper, member) => {
    states[member] = stepper.step(states[member], stepper.encode(token));
    return stepper.cost;
  });
}

/**
 * The next token, or none at the line's end. With left marks a token is only seen to be over when the `next` unit has
 * been drawn; that unit is then the `opening` of the following call.
 */
function drawToken(
  { coder, unitModel, speller }: Component,
  history: number[],
  random: Random,
  opening?: number,
): { token?: string; next?: number } {
  const units = [...history];
  let token = "";
  for (let step = 0; step < MOST_UNITS_IN_A_TOKEN; step++) {
    let unit = step === 0 ? opening : undefined;
    if (unit === undefined) {
      const probabilities = unitModel.distribution(units);
      if (!speller) probabilities[UNKNOWN] = 0;
      unit = draw(probabilities, random);
    }
    if (unit === LINE_END) return step === 0 ? {} : { token, next: LINE_END };
    if (speller && coder.isUnknown(unit)) return { token: drawUnknown(coder, speller, unit, random) };
    if (!coder.cutting) return { token: coder.units.word(unit) };
    const text = unitText(coder.units.word(unit), coder.cutting.marks);
    if (coder.cutting.marks === "left" && text.startsWith(" ") && step > 0) return { token, next: unit };
    token += text.replace(" ", "");
    if (text.endsWith(" ")) break;
    units.push(unit);
  }
  return { token };
}

/** A spelling that goes on to a longer opening belongs to another unit, and is drawn again. */
function drawUnknown(coder: UnitCoder, speller: Component, unit: number, random: Random): string {
  const opening = coder.openingOf(unit);
  const history = opening === "" ? [] : speller.coder.encode(opening);
  for (let tries = 0; tries < MOST_SPELLINGS; tries++) {
    const token = opening + (drawToken(speller, history, random).token ?? "");
    if (coder.unknownUnit(token) === unit) return token;
  }
  return opening;
}
