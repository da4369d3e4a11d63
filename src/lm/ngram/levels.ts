// N-grams as a trie of plain arrays, one level for each order: the form in which they are counted, smoothed and pruned.
//
// A level lists its n-grams in sorted order, so those that continue one context lie side by side. The first level has
// every unit, seen or not, at its own id. LINE_END serves as both <s> and </s>: it may open or close an n-gram, but
// never stands inside one.

export const MAX_ORDER = 16;

export interface Level {
  /** The last unit of each n-gram. */
  units: Int32Array;
  /** The n-grams that continue context `c` of the level below are those from `starts[c]` up to `starts[c + 1]`. */
  starts: Int32Array;
  /** Where each n-gram without its first unit is in the level below. */
  suffixes: Int32Array;
}

export interface CountedLevel extends Level {
  counts: Int32Array;
}

/** A level of a back-off model, as in an ARPA file. */
export interface WeightedLevel extends Level {
  /** P(last unit | the units before it), for each n-gram. */
  probabilities: Float32Array;
  /** For each context: the factor on the shorter context's probability, for a unit that does not continue this one. */
  backoffs: Float32Array;
}

/** The first level. Its one context is the empty one. */
export function unigramLevel(unitCount: number): Level {
  return {
    units: new Int32Array(unitCount).map((_, unit) => unit),
    starts: Int32Array.of(0, unitCount),
    suffixes: new Int32Array(unitCount),
  };
}

/** The index of the n-gram that continues `context` with `unit`, or -1. */
export function findNgram({ units, starts }: Level, context: number, unit: number): number {
  let low = starts[context];
  let high = starts[context + 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (units[middle] === unit) return middle;
    if (units[middle] < unit) low = middle + 1;
    else high = middle;
  }
  return -1;
}

/** A level with room for its weights. Until a smoother says otherwise, a context passes everything on. */
export function unweighted({ units, starts, suffixes }: Level): WeightedLevel {
  const backoffs = new Float32Array(starts.length - 1).fill(1);
  return { units, starts, suffixes, probabilities: new Float32Array(units.length), backoffs };
}
