import type { Command } from "commander";
import { defineUsing } from "./lm-use.ts";

export async function define(command: Command, subcommand?: string): Promise<void> {
  // Scoring is often run on a few lines, so it does not wait for the trainers to load.
  const isScoring = subcommand === "score";
  if (!isScoring) {
    (await import("./lm-train.ts")).defineTraining(command);
    (await import("./lm-exchange.ts")).defineExchange(command);
  }
  defineUsing(command);
  if (!isScoring) (await import("./lm-compare.ts")).defineComparing(command);
}
