import type { Command } from "commander";
import { defineComparing } from "./lm-compare.ts";
import { defineExchange } from "./lm-exchange.ts";
import { defineTraining } from "./lm-train.ts";
import { defineUsing } from "./lm-use.ts";

export function define(command: Command): void {
  defineTraining(command);
  defineExchange(command);
  defineUsing(command);
  defineComparing(command);
}
