import type { Bitext } from "./bitext.ts";

export interface DroppedPair<Reason extends string = string> {
  reason: Reason;
  source: string;
  target: string;
}

/** What a step kept, in its order, and what it dropped. */
export interface Sifted<Reason extends string> {
  bitext: Bitext;
  dropped: DroppedPair<Reason>[];
}

/** Keeps the pairs with which `faultOf` finds no fault. It is asked about each once, in order. */
export function sift<Reason extends string>(
  bitext: Bitext,
  faultOf: (source: string, target: string, index: number) => Reason | undefined,
): Sifted<Reason> {
  const sifted: Sifted<Reason> = { bitext: { source: [], target: [] }, dropped: [] };
  for (const [index, source] of bitext.source.entries()) {
    const target = bitext.target[index];
    const reason = faultOf(source, target, index);
    if (reason) sifted.dropped.push({ reason, source, target });
    else {
      sifted.bitext.source.push(source);
      sifted.bitext.target.push(target);
    }
  }
  return sifted;
}

export function countReasons<Reason extends string>(
  reasons: readonly Reason[],
  dropped: readonly DroppedPair<Reason>[],
): Record<Reason, number> {
  const counts = Object.fromEntries(reasons.map((reason) => [reason, 0])) as Record<Reason, number>;
  for (const { reason } of dropped) counts[reason]++;
  return counts;
}
