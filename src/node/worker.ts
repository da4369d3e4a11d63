import { IzwiError } from "../core/errors.ts";
import type { Task } from "../core/executor.ts";
import { costUnits } from "../lm/score.ts";
import { loadModel } from "../pack/kinds.ts";
import { learnWords } from "../pack/learn-words.ts";
import { trainComponent, tryUnit } from "../pack/trial.ts";

import { findRelatives } from "../translate/align/relatives.ts";

/** Every task that a thread may be asked to run. */
const TASKS: Task<never, unknown>[] = [costUnits(loadModel), tryUnit, trainComponent, learnWords, findRelatives];

export default async function runTask({ name, input }: { name: string; input: never }) {
  const task = TASKS.find((known) => known.name === name);
  if (!task) throw new Error(`the task "${name}" is not listed in worker.ts`);
  try {
    return { output: await task.run(input) };
  } catch (error) {
    // An error loses its class on the way to another thread.
    if (error instanceof IzwiError) return { refusal: { reason: error.reason, place: error.place } };
    throw error;
  }
}
