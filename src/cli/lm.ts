import type { Command } from "commander";
import { defineComparing } from "./lm-compare.ts";
import { defineMaking } from "./lm-make.ts";
import { defineUsing } from "./lm-use.ts";

export function define(command: Command): void {
  defineMaking(command);
  defineUsing(command);
  defineComparing(command);
}
