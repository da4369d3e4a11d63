// A polynomial hash: that of two stretches in a row follows from theirs, given HASH_BASE to the second's length.
export const HASH_BASE = 0x01000193;

/** The hash of some symbols and one more. That of no symbols is 0. */
export const extendHash = (hash: number, symbol: number): number => (Math.imul(hash, HASH_BASE) + symbol) | 0;
