import type { Task } from "../core/executor.ts";
import { exchangeTask } from "../lm/classes/exchange.ts";
import { countTask, linkTask } from "../lm/neural/counts.ts";
import { examTask } from "../lm/neural/exam.ts";
import { lessonTask } from "../lm/neural/lesson.ts";
import { orthogonalizeTask } from "../neural/orthogonalize.ts";
import { learnWords } from "../pack/learn-words.ts";
import { trainComponent, tryUnit } from "../pack/trial.ts";

export const TASKS: Task<never, unknown>[] = [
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
