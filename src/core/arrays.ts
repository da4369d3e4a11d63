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

export function sum(values: ArrayLike<number>, start = 0): number {
  let total = start;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

/** For a counting sort: where each key's bucket begins, and last where the final one ends. */
export function bucketStarts(keys: Int32Array, keyCount: number): Int32Array {
  const starts = new Int32Array(keyCount + 1);
  countKeys(keys, starts.subarray(1));
  for (let key = 0; key < keyCount; key++) starts[key + 1] += starts[key];
  return starts;
}

/** Adds to `counts` how often each key occurs. */
export function countKeys(keys: Int32Array, counts: Int32Array | Float64Array): void {
  for (let at = 0; at < keys.length; at++) counts[keys[at]]++;
}
