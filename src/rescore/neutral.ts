// Every word costs bits, so a model's cost favours short hypotheses. Tuning finds a penalty that makes up for this;
// without one, the cost of length itself is taken out.
import { withoutMarkers } from "./conventions.ts";

/** A hypothesis is compared with so many of the recogniser's best, which keeps a long list's time linear. */
const MOST_COMPARED = 100;

/** Whether `words` are those of `fuller`, with some left out. */
function leavesOut(words: readonly string[], fuller: readonly string[]): boolean {
  if (words.length >= fuller.length) return false;
  let found = 0;
  for (const word of fuller) if (word === words[found]) found++;
  return found === words.length;
}

/**
 * For a list in the recogniser's order, each hypothesis's bits over what its length would cost at the list's lowest
 * bits per character. One that only leaves words out of an earlier one gets no fewer, or rare words would be dropped.
 */
export function excessBits(texts: readonly string[], bits: readonly number[]): number[] {
  const words = texts.map(
    (text) =>
      text
        .normalize()
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [],
  );
  // One more for the line's end, which is paid for too.
  const lengths = texts.map((text) => withoutMarkers(text).normalize().replace(/\s+/g, " ").trim().length + 1);
  const rate = bits.reduce((lowest, own, rank) => Math.min(lowest, own / lengths[rank]), Infinity);
  const excess = bits.map((own, rank) => own - rate * lengths[rank]);
  for (let rank = 1; rank < texts.length; rank++) {
    for (let earlier = 0; earlier < Math.min(rank, MOST_COMPARED); earlier++) {
      if (excess[earlier] > excess[rank] && leavesOut(words[rank], words[earlier])) excess[rank] = excess[earlier];
    }
  }
  return excess;
}
