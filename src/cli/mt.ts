import type { Command } from "commander";
import { defineScore } from "./mt-score.ts";

export function define(command: Command): void {
  defineScore(command);
}
