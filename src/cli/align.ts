import type { Command } from "commander";
import { defineWords } from "./align-words.ts";

export function define(command: Command): void {
  defineWords(command);
}
