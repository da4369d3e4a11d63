import type { Pairs } from "./pairs.ts";

/** The links still thought possible. Each is a cell of its pair's grid, and they are in order of pair, source and target. */
export interface Cells {
  /** Where each pair's cells begin. */
  starts: Int32Array;
  sources: Uint16Array;
  targets: Uint16Array;
  /** The cell's two words, as one of the `Entries`. */
  entries: Int32Array;
  /** Its posterior under each direction: see `Alignment`. */
  forward: Float32Array;
  backward: Float32Array;
}

/** The pairs of words that meet in a cell, in order of their source word. */
export interface Entries {
  /** Where each source word's entries begin. */
  starts: Int32Array;
  targets: Int32Array;
}

export const emptyCells = (pairs: Pairs, size: number): Cells => ({
  starts: new Int32Array(pairs.count + 1),
  sources: new Uint16Array(size),
  targets: new Uint16Array(size),
  entries: new Int32Array(size),
  forward: new Float32Array(size),
  backward: new Float32Array(size),
});

/** Moves the cells from `first` up to `end` back to `to`, less those whose posteriors sum to under `least`. Gives their new end. */
export function prune(cells: Cells, first: number, end: number, to: number, least: number): number {
  const { sources, targets, entries, forward, backward } = cells;
  let kept = to;
  for (let cell = first; cell < end; cell++) {
    sources[kept] = sources[cell];
    targets[kept] = targets[cell];
    entries[kept] = entries[cell];
    forward[kept] = forward[cell];
    backward[kept] = backward[cell];
    kept += Number(forward[kept] + backward[kept] >= least);
  }
  return kept;
}
