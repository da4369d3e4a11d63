import type { Command } from "commander";
import { defineApplying } from "./segment-apply.ts";
import { defineEval } from "./segment-eval.ts";
import { defineExchange } from "./segment-exchange.ts";
import { defineShow } from "./segment-show.ts";
import { defineTrain } from "./segment-train.ts";

export function define(command: Command): void {
  defineTrain(command);
  defineApplying(command);
  defineShow(command);
  defineEval(command);
  defineExchange(command);
}
