import { IzwiError } from "../core/errors.ts";
import type { Task } from "../core/executor.ts";

/** Every task that a thread may be asked to run, by name. Each is loaded when it is first needed. */
const TASKS: Record<string, () => Promise<Task<never, unknown>>> = {
  "cost units": async () => (await import("../lm/score.ts")).costUnits((await import("../pack/kinds.ts")).loadModel),
  "try unit": async () => (await import("../pack/trial.ts")).tryUnit,
  "train component": async () => (await import("../pack/trial.ts")).trainComponent,
};

export default async function runTask({ name, input }: { name: string; input: never }) {
  try {
    return { output: await (await TASKS[name]()).run(input) };
  } catch (error) {
    // An error loses its class on the way to another thread.
    if (error instanceof IzwiError) return { refusal: { reason: error.reason, place: error.place } };
    throw error;
  }
}
