// The commands that use a translation model: mt translate, export and tokenize.
import { type Command, Option } from "commander";
import { IzwiError } from "../core/errors.ts";
import { openText } from "../node/input.ts";
import { readModel } from "../node/models.ts";
import { checkOutput } from "../node/output.ts";
import { loadTranslationModel } from "../pack/kinds.ts";
import { joinLines, lineBatches } from "../text/lines.ts";
import { type MosesTable, mosesTable, mosesTokenizer } from "../translate/export.ts";
import { type TranslateOptions, translateText } from "../translate/translate.ts";
import { DEFAULT_BEAM, DEFAULT_DISTORTION_LIMIT } from "../translate/translator.ts";
import {
  encodingOption,
  jsonOption,
  type ModelFlags,
  modelOption,
  outputOption,
  textArgument,
  threadsOption,
  wholeNumber,
} from "./options.ts";
import { emit, withJob, withThreads } from "./terminal.ts";

export function defineUsing(command: Command): void {
  command
    .command("translate")
    .description("translate raw text, line for line")
    .addArgument(textArgument())
    .addOption(modelOption())
    .option("--best <n>", "with --json, give up to so many translations of each line", wholeNumber)
    .option("--beam <n>", "partial translations to try for each piece of the source", wholeNumber, DEFAULT_BEAM)
    .option("--distortion-limit <words>", "how far the order may change", wholeNumber, DEFAULT_DISTORTION_LIMIT)
    .addOption(jsonOption())
    .addOption(encodingOption())
    .addOption(threadsOption())
    .action(translate);
  command
    .command("export")
    .description("write the phrase table or the reordering table for Moses")
    .addOption(modelOption())
    .addOption(new Option("--table <name>", "which").choices(["phrases", "reordering"]).default("phrases"))
    .addOption(outputOption("it").makeOptionMandatory())
    .action(async (flags: { model: string; table: MosesTable; output: string }) => {
      checkOutput(flags.output, [flags.model]);
      const model = await readModel(flags.model, loadTranslationModel);
      await withJob({}, (job) => emit(mosesTable(model, flags.table, job), flags.output));
    });
  command
    .command("tokenize")
    .description("cut text into the units of the exported tables")
    .addArgument(textArgument())
    .addOption(modelOption())
    .addOption(new Option("--side <name>", "the text's language").choices(["source", "target"]).default("source"))
    .addOption(encodingOption())
    .action(async (paths: string[], flags: ModelFlags & { side: "source" | "target" }) => {
      const tokenize = mosesTokenizer(await readModel(flags.model, loadTranslationModel), flags.side);
      for await (const lines of lineBatches(openText(paths, flags))) await emit(joinLines(lines.map(tokenize)));
    });
}

async function translate(paths: string[], flags: ModelFlags & TranslateOptions & { json?: boolean; threads?: number }) {
  if (flags.best !== undefined && !flags.json) throw new IzwiError("--best gives a list for each line; add --json");
  const model = await readModel(flags.model, loadTranslationModel);
  await withThreads(flags, async (executor) => {
    for await (const batch of translateText(model, openText(paths, flags), { ...flags, executor })) {
      await emit(joinLines(batch.map((list) => (flags.json ? JSON.stringify(list) : list[0].text))));
    }
  });
}
