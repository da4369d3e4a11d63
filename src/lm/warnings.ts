import type { Job } from "../core/job.ts";
import { type Corpus, wordCountsOf } from "../text/corpus.ts";
import { languageWarning } from "../text/fit.ts";
import type { LanguageProfile } from "../text/language.ts";
import { repeatedLines } from "../text/repeats.ts";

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
  const repeats = dev ? repeatedLines(dev, train) : [false];
  const shared = repeats.filter(Boolean).length / repeats.length;
  if (shared > MOST_SHARED_LINES) {
    onWarning(
      `${Math.round(100 * shared)}% of the dev lines are in the training text, so the model will expect to see its training text again; give separate dev text`,
    );
  }
}
