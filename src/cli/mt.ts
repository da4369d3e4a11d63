import type { Command } from "commander";
import { defineTraining } from "./mt-make.ts";
import { definePrepare } from "./mt-prepare.ts";
import { defineScore } from "./mt-score.ts";
import { defineUsing } from "./mt-use.ts";

export function define(command: Command): void {
  definePrepare(command);
  defineTraining(command);
  defineUsing(command);
  defineScore(command);
}
