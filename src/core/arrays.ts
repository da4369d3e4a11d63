export type NumberArray = Uint8Array | Int32Array | Float32Array | Float64Array;

/** `array` itself if it has room for `length` items; otherwise a copy at least twice as long. */
export function withRoom<T extends NumberArray>(array: T, length: number): T {
  if (length <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => T)(Math.max(length, 2 * array.length));
  longer.set(array);
  return longer;
}

export function concatenate<T extends NumberArray>(Type: new (length: number) => T, parts: readonly T[]): T {
  const whole = new Type(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}
