import { IzwiError } from "../core/errors.ts";
import type { Task } from "../core/executor.ts";
import { exchangeTask } from "../lm/classes/exchange.ts";
import { countTask, linkTask } from "../lm/neural/counts.ts";
import { examTask } from "../lm/neural/exam.ts";
import { lessonTask } from "../lm/neural/lesson.ts";
import { costUnits } from "../lm/score.ts";
import { orthogonalizeTask } from "../neural/orthogonalize.ts";
import { loadModel } from "../pack/kinds.ts";
import { learnWords } from "../pack/learn-words.ts";
import { trainComponent, tryUnit } from "../pack/trial.ts";

/** Every task that a thread may be asked to run, but for those of translation, which are loaded when first asked for. */
const TASKS: Task<never, unknown>[] = [
  costUnits(loadModel),
  tryUnit,
  trainComponent,
  learnWords,
  exchangeTask,
  countTask,
  linkTask,
  lessonTask,
  examTask,
  orthogonalizeTask,
];

export default async function runTask({ name, input }: { name: string; input: never }) {
  const isNamed = (task: Task<never, unknown>) => task.name === name;
  const task = TASKS.find(isNamed) ?? (await import("./translation-tasks.ts")).TASKS.find(isNamed);
  if (!task) throw new Error(`the task "${name}" is not listed in worker.ts`);
  try {
    return { output: await task.run(input) };
  } catch (error) {
    // An error loses its class on the way to another thread.
    if (error instanceof IzwiError) return { refusal: { reason: error.reason, place: error.place } };
    throw error;
  }
}
