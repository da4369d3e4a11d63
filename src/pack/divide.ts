import type { Job } from "../core/job.ts";
import { warnAboutTexts } from "../lm/warnings.ts";
import { type Corpus, readCorpus } from "../text/corpus.ts";
import type { LanguageProfile } from "../text/language.ts";
import type { Text } from "../text/lines.ts";
import { atMost, holdOut, withoutRepeats } from "./excerpts.ts";

const HELD_OUT_SHARE = 0.1;
/** In words. More would make a comparison slower, and hardly change its outcome. */
const MOST_DEV = 150_000;

/** A text, and its parts to train and to compare on. */
export interface Division {
  whole: Corpus;
  train: Corpus;
  dev: Corpus;
  /** Whether `dev` was taken from the whole. If not, `train` is the whole. */
  heldOut: boolean;
}

/** Reads each text once, and holds some out if there is no dev text. */
export async function readDivided(
  text: Text,
  options: Job & { dev?: Text; language?: LanguageProfile },
): Promise<Division> {
  const given = options.dev === undefined ? undefined : await readCorpus(options.dev, options);
  const whole = await readCorpus(text, options);
  warnAboutTexts(whole, given, options);
  const parts = given ? [whole, given] : holdOut(whole, Math.min(HELD_OUT_SHARE, MOST_DEV / whole.ids.length));
  if (!parts)
    options.onWarning?.("the text is too short to divide, so the models are measured on what they learnt from");
  const [train, dev] = parts ?? [whole, whole];
  return { whole, train, dev: atMost(given ?? withoutRepeats(dev, train), MOST_DEV), heldOut: !given };
}
