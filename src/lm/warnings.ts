import type { Job } from "../core/job.ts";
import { PairTable } from "../core/pair-table.ts";
import { scramble } from "../core/random.ts";
import { HASH_START, hashStep } from "../core/vocabulary.ts";
import { type Corpus, wordCountsOf } from "../text/corpus.ts";
import { languageWarning } from "../text/fit.ts";
import type { LanguageProfile } from "../text/language.ts";
import { LINE_END } from "../text/scanner.ts";

/** News repeats a few lines in a hundred by itself. */
const MOST_SHARED_LINES = 0.5;

/** Warns of texts that would give a worse model than the user expects. */
export function warnAboutTexts(
  train: Corpus,
  dev: Corpus | undefined,
  { language, onWarning }: Job & { language?: LanguageProfile },
): void {
  if (!onWarning) return;
  const misfit = language && languageWarning(wordCountsOf(train), language);
  if (misfit) onWarning(misfit);
  const shared = dev ? shareOfLinesIn(dev, train) : 0;
  if (shared > MOST_SHARED_LINES) {
    onWarning(
      `${Math.round(100 * shared)}% of the dev lines are in the training text, so the model will expect to see its training text again; give separate dev text`,
    );
  }
}

function shareOfLinesIn(corpus: Corpus, other: Corpus): number {
  const known = new PairTable(1024);
  for (const [hash, length] of fingerprints(other)) known.add(hash, length, 1);
  const lines = [...fingerprints(corpus)];
  return lines.filter(([hash, length]) => known.get(hash, length) !== 0).length / lines.length;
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
