// A phrase pair must have the same numbers on both sides, so that no translation loses one or makes one up. Each run
// of digits adds its hash to a running total, and a stretch's numbers are then one subtraction.
import { scramble } from "../../core/random.ts";
import { HASH_START, hashStep } from "../../core/vocabulary.ts";
import type { AlignedText } from "./linked.ts";

function hashOfNumbers(text: string): number {
  let total = 0;
  for (const run of text.match(/\p{Nd}+/gu) ?? []) {
    let hash = HASH_START;
    for (let at = 0; at < run.length; at++) hash = hashStep(hash, run.charCodeAt(at));
    total = (total + scramble(hash)) | 0;
  }
  return total;
}

/** The totals before each atom, and before each target position. */
export function numberTotals({ source, target }: AlignedText): { ofAtoms: Int32Array; ofTarget: Int32Array } {
  const ofAtoms = new Int32Array(source.atoms.count + 1);
  let atom = 0;
  for (const { atoms, hasDigits } of source.tokens) {
    for (const { letters } of atoms) ofAtoms[atom + 1] = ofAtoms[atom++] + (hasDigits ? hashOfNumbers(letters) : 0);
  }
  const hashes = Int32Array.from(target.words, hashOfNumbers);
  const ofTarget = new Int32Array(target.ids.length + 1);
  for (let at = 0; at < target.ids.length; at++) ofTarget[at + 1] = ofTarget[at] + hashes[target.ids[at]];
  return { ofAtoms, ofTarget };
}
