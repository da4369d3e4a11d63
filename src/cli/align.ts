import type { Command } from "commander";
import { defineSentences } from "./align-sentences.ts";
import { defineWords } from "./align-words.ts";

export function define(command: Command): void {
  defineSentences(command);
  defineWords(command);
}
