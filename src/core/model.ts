import * as v from "valibot";
import type { NumberArray } from "./arrays.ts";
import { IzwiError } from "./errors.ts";

/** A model as plain data: what a model file holds, and what crosses between threads. */
export interface Stored {
  kind: string;
  /** JSON. It says how the model was made, but never when, where or on how many threads. */
  settings: Record<string, unknown>;
  arrays?: Record<string, NumberArray>;
  parts?: Record<string, Stored>;
}

/** A trained model is immutable and knows nothing of files. */
export interface Model {
  readonly kind: string;
  store(): Stored;
}

/** Revives a stored model of any kind. A model that holds another is handed one, and so need not import it. */
export type Loader = (stored: Stored) => Model;

export function damaged(stored: Stored, what: string): IzwiError {
  return new IzwiError(`the ${stored.kind} model is damaged (${what}); copy or train it again`);
}

export function settingsOf<Schema extends v.GenericSchema>(stored: Stored, schema: Schema): v.InferOutput<Schema> {
  const result = v.safeParse(schema, stored.settings);
  if (!result.success) throw damaged(stored, `its setting "${v.getDotPath(result.issues[0])}" is wrong`);
  return result.output;
}

export function arrayOf<T extends NumberArray>(stored: Stored, name: string, Type: new (length: number) => T): T {
  const array = stored.arrays?.[name];
  if (!(array instanceof Type)) throw damaged(stored, `it lacks the array "${name}"`);
  return array;
}

export function partOf(stored: Stored, name: string): Stored {
  const part = stored.parts?.[name];
  if (!part) throw damaged(stored, `it lacks the part "${name}"`);
  return part;
}

export const mapValues = <Name extends string, A, B>(record: Record<Name, A>, map: (value: A, name: string) => B) =>
  Object.fromEntries(Object.entries<A>(record).map(([name, value]) => [name, map(value, name)])) as Record<Name, B>;
