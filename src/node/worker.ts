import { IzwiError } from "../core/errors.ts";
import type { Task } from "../core/executor.ts";
import { costUnits } from "../lm/score.ts";
import { loadModel } from "../pack/kinds.ts";

const scoring = { TASKS: [costUnits(loadModel)] };

/** Every task that a thread may be asked to run. A later list is loaded only if the earlier ones lack the task. */
const LISTS: (() => Promise<{ TASKS: Task<never, unknown>[] }>)[] = [
  async () => scoring,
  () => import("./training-tasks.ts"),
  () => import("./translation-tasks.ts"),
];

async function taskNamed(name: string): Promise<Task<never, unknown>> {
  for (const load of LISTS) {
    const task = (await load()).TASKS.find((listed) => listed.name === name);
    if (task) return task;
  }
  throw new Error(`the task "${name}" is not listed in worker.ts`);
}

export default async function runTask({ name, input }: { name: string; input: never }) {
  const task = await taskNamed(name);
  try {
    return { output: await task.run(input) };
  } catch (error) {
    // An error loses its class on the way to another thread.
    if (error instanceof IzwiError) return { refusal: { reason: error.reason, place: error.place } };
    throw error;
  }
}
