// What a translation must keep as it is: numbers, and all signs but those of ordinary prose, which languages use
// differently. A phrase pair must have the same of them on both sides, so none is ever lost or made up.
import { scramble } from "../../core/random.ts";
import { HASH_START, hashStep } from "../../core/vocabulary.ts";

const VERBATIM = /\p{N}+(?:[.,:]\p{N}+)*|(?<!\S)-(?=\p{N})|[\p{S}%‰()[\]{}@#*•_]/gu;

export const hasVerbatim = (text: string): boolean => text.search(VERBATIM) >= 0;

/** The sum of the hashes of what must be kept in a text, so that a stretch's is the sum of its parts'. */
export function hashOfVerbatim(text: string): number {
  let total = 0;
  for (const kept of text.match(VERBATIM) ?? []) {
    let hash = HASH_START;
    for (let at = 0; at < kept.length; at++) hash = hashStep(hash, kept.charCodeAt(at));
    total = (total + scramble(hash)) | 0;
  }
  return total;
}
