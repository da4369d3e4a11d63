import type { Command } from "commander";
import { definePrepare } from "./mt-prepare.ts";
import { defineScore } from "./mt-score.ts";

export function define(command: Command): void {
  definePrepare(command);
  defineScore(command);
}
