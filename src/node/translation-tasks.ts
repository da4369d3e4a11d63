import type { Task } from "../core/executor.ts";
import { loadModel } from "../pack/kinds.ts";
import { findRelatives } from "../translate/align/relatives.ts";
import { alignPath } from "../translate/training/source-side.ts";
import { translateBatch } from "../translate/translate.ts";
import { findCandidates } from "../translate/tune/candidates.ts";
import { taskOf } from "../translate/workers.ts";

export const TASKS: Task<never, unknown>[] = [
  findRelatives,
  alignPath,
  taskOf(findCandidates, loadModel),
  taskOf(translateBatch, loadModel),
];
