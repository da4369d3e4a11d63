import { PairTable } from "../core/pair-table.ts";
import { scramble } from "../core/random.ts";
import { HASH_START, hashStep } from "../core/vocabulary.ts";
import type { Corpus } from "./corpus.ts";
import { LINE_END } from "./scanner.ts";

/** For each line of a corpus, whether `other` has it too. It goes by hashes, so a rare line is wrongly said to be. */
export function repeatedLines(corpus: Corpus, other: Corpus): boolean[] {
  const known = new PairTable(1024);
  for (const [hash, length] of fingerprints(other)) known.add(hash, length, 1);
  return Array.from(fingerprints(corpus), ([hash, length]) => known.get(hash, length) !== 0);
}

/** For each line, a hash of its words and their number. */
function* fingerprints({ words, ids }: Corpus): Generator<[hash: number, length: number]> {
  const hashes = Int32Array.from(words, (word) => {
    let hash = HASH_START;
    for (let at = 0; at < word.length; at++) hash = hashStep(hash, word.charCodeAt(at));
    return hash;
  });
  for (let at = 0, start = 0, hash = 0; at < ids.length; at++) {
    hash = scramble(hash + hashes[ids[at]]);
    if (ids[at] !== LINE_END) continue;
    yield [hash, at - start];
    start = at + 1;
    hash = 0;
  }
}
