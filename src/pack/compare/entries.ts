// The models that a comparison trains: architectures by units.
import { IzwiError, requireOneOf } from "../../core/errors.ts";
import { MODEL_TYPES } from "../../lm/trainer.ts";
import { nameOfUnit, UNITS, type Unit } from "../../lm/units.ts";

export type ModelType = (typeof MODEL_TYPES)[number];

export interface Entry {
  name: string;
  recipe: { type: ModelType; unit?: Unit; alone?: boolean };
  /** Whether it trains for as long as it is given. The others take what they need. */
  isTimed: boolean;
  /** Whether it mixes the others, and so is given as long as all the other timed entries together. */
  isMixture: boolean;
}

interface Architecture {
  /** By default, the type's own default. */
  units?: readonly Unit[];
  isTimed?: boolean;
  isMixture?: boolean;
  /** The name of its form without n-grams, if that is worth a row. */
  alone?: string;
}

/** In the order of training: the quickest first, so that the last has whatever time the others leave. */
const ARCHITECTURES: Record<string, Architecture> = {
  ngram: { units: ["unigram", "word", "syllable", "character"] },
  class: { units: ["word"] },
  factored: { units: ["word"] },
  neural: { isTimed: true, alone: "plain LSTM" },
  best: { isTimed: true, isMixture: true },
};

/** Each type over each unit. By default: every type, over the units that suit it. */
export function entriesFor(types: readonly string[] = MODEL_TYPES, units?: readonly Unit[]): Entry[] {
  if (types.length === 0 || units?.length === 0) throw new IzwiError("give at least one type and one unit");
  for (const unit of units ?? []) if (typeof unit === "string") requireOneOf("a unit", unit, UNITS);
  const order = Object.keys(ARCHITECTURES);
  const entries = [...new Set(types)]
    .map((type) => requireOneOf("a type", type, MODEL_TYPES))
    .sort((a, b) => order.indexOf(a) - order.indexOf(b))
    .flatMap((type) => entriesOf(type, units && [...new Set(units)]));
  // Two segmenters of one kind would otherwise share a name.
  return entries.map((entry, index) => {
    const earlier = entries.slice(0, index).filter(({ name }) => name === entry.name).length;
    return earlier === 0 ? entry : { ...entry, name: `${entry.name} (${earlier + 1})` };
  });
}

function entriesOf(type: ModelType, asked: readonly Unit[] | undefined): Entry[] {
  const { units = [undefined], isTimed = false, isMixture = false, alone } = ARCHITECTURES[type] ?? {};
  return (isMixture ? units : (asked ?? units)).flatMap((unit) => {
    const named = (name: string) => (unit ? `${name}, ${nameOfUnit(unit)}` : name);
    const entry = { name: named(type), recipe: { type, unit }, isTimed, isMixture };
    return alone ? [{ ...entry, name: named(alone), recipe: { type, unit, alone: true } }, entry] : [entry];
  });
}
