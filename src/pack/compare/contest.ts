// Trains and measures one model after another, within a deadline.
import { IzwiError } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { secondsNow } from "../../lm/budget.ts";
import type { TextModel } from "../../lm/text-model.ts";
import { trainTextModel } from "../../lm/trainer.ts";
import { warnAboutTexts } from "../../lm/warnings.ts";
import type { Corpus } from "../../text/corpus.ts";
import type { LanguageProfile } from "../../text/language.ts";
import { linesOfCorpus, sizeOf } from "../excerpts.ts";
import type { ModelResult, Standings } from "../findings.ts";
import type { Entry } from "./entries.ts";
import { measure } from "./measure.ts";
import { Schedule } from "./schedule.ts";

interface Contestant {
  model: TextModel;
  result: ModelResult;
}

interface Rules extends Job {
  language?: LanguageProfile;
  foldCase: boolean;
  /** See `deadlineIn`. */
  deadline: number;
  /** A model that is already trained, to rank with the others. */
  holder?: Contestant;
  /** Whether a model may win. By default any may. */
  qualifies?: (model: TextModel) => boolean;
}

/** How fast a slow model is taken to be measured, as lines and as a document, until one has been. */
const SLOW_CHARACTERS_PER_SECOND = 90_000;
const NO_TIME = "there was no time for it; give more --minutes";

const devBits = ({ dev }: ModelResult) => dev.line.bitsPerCharacter;

/** Only the best model on dev that qualifies is kept, since each may take much memory. */
export async function holdContest(
  entries: readonly Entry[],
  texts: { train: Corpus; dev: Corpus; test?: Corpus },
  { deadline, holder, qualifies = () => true, ...rules }: Rules,
): Promise<Standings & { winner?: Contestant }> {
  const { language, foldCase, seed, signal, executor } = rules;
  const [train, dev] = [texts.train, texts.dev].map(linesOfCorpus);
  // Every trainer would repeat these, and the caller has given them once.
  const known = new Set<string>();
  warnAboutTexts(texts.train, texts.dev, { language, onWarning: (message) => known.add(message) });
  const jobFor = ({ name }: Entry): Job => ({
    seed,
    signal,
    executor,
    onProgress: (progress) => rules.onProgress?.({ ...progress, stage: `${name}: ${progress.stage}` }),
    onWarning: (message) => known.has(message) || rules.onWarning?.(`${name}: ${message}`),
  });

  const schedule = new Schedule(entries, deadline);
  const models = holder ? [holder.result] : [];
  const skipped: Standings["skipped"] = [];
  let winner = holder;
  let measuring =
    (sizeOf(texts.dev).characters + (texts.test ? sizeOf(texts.test).characters : 0)) / SLOW_CHARACTERS_PER_SECOND;
  for (const entry of entries) {
    const { name, recipe, isTimed } = entry;
    const job = jobFor(entry);
    const options = { ...recipe, dev, language, foldCase, ...job };
    // The first quick model is never given up, so that there is something to show.
    const seconds = !isTimed && models.length === 0 ? Infinity : schedule.secondsFor(entry, measuring);
    const start = secondsNow();
    try {
      if (seconds === 0) throw new IzwiError(NO_TIME);
      const timed = { ...options, minutes: Math.floor((100 * seconds) / 60) / 100 };
      const model = await (isTimed
        ? trainTextModel(train, timed)
        : within(seconds, signal, (limited) => trainTextModel(train, { ...options, signal: limited })));
      const trained = secondsNow();
      const figures = await measure(model, texts, job);
      if (model.isSlow) measuring = secondsNow() - trained;
      const result = { name, type: recipe.type, ...figures, trainingSeconds: trained - start };
      models.push(result);
      if ((!winner || devBits(result) < devBits(winner.result)) && qualifies(model)) winner = { model, result };
    } catch (error) {
      if (signal?.aborted || !(error instanceof IzwiError)) throw error;
      skipped.push({ name, reason: error.message });
    }
  }
  return { models: models.sort((a, b) => devBits(a) - devBits(b)), skipped, winner };
}

/** Cancels work that takes longer than so many seconds. */
async function within<T>(seconds: number, signal: AbortSignal | undefined, work: (signal?: AbortSignal) => Promise<T>) {
  if (seconds === Infinity) return work(signal);
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(new IzwiError(NO_TIME)), 1000 * seconds);
  try {
    return await work(signal ? AbortSignal.any([signal, limit.signal]) : limit.signal);
  } finally {
    clearTimeout(timer);
  }
}
