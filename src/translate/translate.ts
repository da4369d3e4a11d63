import { mapInOrder } from "../core/executor.ts";
import { checkpoint, type Job } from "../core/job.ts";
import { lineBatches, type Text } from "../text/lines.ts";
import type { Translation } from "./draft.ts";
import type { TranslationModel } from "./model.ts";
import { checkSearchOptions, type SearchOptions } from "./translator.ts";
import { type Errand, Workers } from "./workers.ts";

export interface TranslateOptions extends SearchOptions, Job {
  /** The most translations of each line. The default is 1. */
  best?: number;
}

const LINES_AT_ONCE = 16;
/** Threads take about as long to start as it takes to translate so many lines, so fewer are translated in place. */
const LINES_WORTH_THREADS = 100;

export const translateBatch: Errand<{ lines: string[]; best: number }, Translation[][]> = {
  name: "translate",
  run: (translator, { lines, best }) => lines.map((line) => translator.best(line, best)),
};

/** The translations of each line of a text, best first, in batches as the text arrives. */
export function translateText(
  model: TranslationModel,
  text: Text,
  options: TranslateOptions = {},
): AsyncGenerator<Translation[][]> {
  const { best = 1, executor } = options;
  checkSearchOptions(options);
  const workers = new Workers(model, options);
  let read = 0;
  let done = 0;
  async function* batches() {
    for await (const lines of lineBatches(text)) {
      read += lines.length;
      for (let at = 0; at < lines.length; at += LINES_AT_ONCE) yield lines.slice(at, at + LINES_AT_ONCE);
    }
  }
  return mapInOrder(batches(), 4 * (executor?.threads ?? 1), async (lines) => {
    const input = { lines, best };
    const translations =
      read < LINES_WORTH_THREADS ? workers.runHere(translateBatch, input) : await workers.run(translateBatch, input);
    done += lines.length;
    await checkpoint(options, "translating", done, read);
    return translations;
  });
}

/** The best translation of each line of a text. */
export async function translateLines(
  model: TranslationModel,
  text: Text,
  options: SearchOptions & Job = {},
): Promise<Translation[]> {
  const translations: Translation[] = [];
  for await (const batch of translateText(model, text, options)) translations.push(...batch.map(([best]) => best));
  return translations;
}
