// IBM 1 knows nothing of order, so it is told to prefer the diagonal, as in fast_align.

/** Places in a line are counted in this many steps, whatever its length. */
export const STEPS = 256;
const TENSION = 2;

export const placeOf = (position: number, length: number): number => Math.floor((STEPS * (position + 0.5)) / length);

/** The weight of a link, by STEPS plus the difference of its two places. */
export const NEARNESS = Float64Array.from({ length: 2 * STEPS }, (_, at) =>
  Math.exp((-TENSION * Math.abs(at - STEPS)) / STEPS),
);
