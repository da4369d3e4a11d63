#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { IzwiError } from "../core/errors.ts";
import { settleHeap } from "./settle.ts";

const FAILED = 2;

interface Definition {
  define(command: Command, subcommand?: string): void | Promise<void>;
}

/** A command's code is loaded only when it is the one asked for, which keeps start-up short. */
const COMMANDS: Record<string, [summary: string, load: () => Promise<Definition>]> = {
  build: ["compare units, keep the best model and write a pack", () => import("./build.ts")],
  text: ["tokenise, split, clean and describe text", () => import("./text.ts")],
  segment: ["cut words into pieces", () => import("./segment.ts")],
  lm: ["train, use and exchange language models", () => import("./lm.ts")],
  rescore: ["reorder the n-best lists of a speech or text recogniser", () => import("./rescore.ts")],
  spell: ["check and correct spelling", () => import("./spell.ts")],
  predict: ["complete the word at a cursor, or offer the next", () => import("./predict.ts")],
  align: ["align the sentences or the words of parallel text", () => import("./align.ts")],
  mt: ["train, use and score translation systems", () => import("./mt.ts")],
  info: ["say what is in a model file", () => import("./info.ts")],
};

// The reader of our output has gone, as with `| head`.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit(0);
  console.error(`izwi: cannot write the output (${error.message})`);
  process.exit(FAILED);
});

const program = new Command("izwi").description(manifest.description).version(manifest.version).exitOverride();
const [asked, subcommand] = process.argv.slice(2).filter((word) => word !== "help");
for (const [name, [summary, load]] of Object.entries(COMMANDS)) {
  const command = program.command(name).description(summary);
  if (name === asked) await (await load()).define(command, subcommand);
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : FAILED;
  else {
    console.error(error instanceof IzwiError ? `izwi: ${error.message}` : error);
    process.exitCode = FAILED;
  }
}
settleHeap();
