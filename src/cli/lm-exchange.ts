// The commands that exchange language models with other tools: lm import and export.
import { type Command, Option } from "commander";
import { IzwiError, inFile } from "../core/errors.ts";
import { type ImportOptions, importArpa } from "../lm/arpa/read.ts";
import { arpaText } from "../lm/arpa/write.ts";
import { UNITS } from "../lm/units.ts";
import { openText } from "../node/input.ts";
import { readModel, writeModel } from "../node/models.ts";
import { checkOutput } from "../node/output.ts";
import { loadTextModel } from "../pack/kinds.ts";
import { foldCaseOption, marksOption, quantizeOption } from "./lm-options.ts";
import { encodingOption, modelOption, outputOption, wholeNumber } from "./options.ts";
import { emit, withJob } from "./terminal.ts";
import { readUnit, unitFiles } from "./units.ts";

interface ImportFlags extends Omit<ImportOptions, "unit"> {
  unit?: string;
  output: string;
  encoding?: string;
}

interface ExportFlags {
  model: string;
  format: "arpa" | "segmenter" | "classes";
  component?: number;
  output: string;
}

export function defineExchange(command: Command): void {
  command
    .command("import")
    .description("make a model from an ARPA file")
    .argument("<arpa>", "the file, which may be .gz")
    .option("--unit <unit>", "what its units are: token, word or a segmenter's file (default: token)")
    .addOption(marksOption("how it marks a segmenter's pieces"))
    .addOption(foldCaseOption())
    .addOption(quantizeOption())
    .addOption(outputOption("the model").makeOptionMandatory())
    .addOption(encodingOption())
    .action(importModel);
  command
    .command("export")
    .description("write a model's n-grams as an ARPA file, the segmenter that goes with them, or its classes")
    .addOption(modelOption())
    .addOption(new Option("--format <name>", "what to write").choices(["arpa", "segmenter", "classes"]).default("arpa"))
    .option("--component <n>", "which member of a mixture, from 1", wholeNumber)
    .addOption(outputOption("it").makeOptionMandatory())
    .action(exportModel);
}

async function importModel(path: string, flags: ImportFlags): Promise<void> {
  checkOutput(flags.output, [path, ...unitFiles([flags.unit], UNITS)]);
  const unit = flags.unit === undefined ? undefined : await readUnit(flags.unit, ["token", "word"]);
  await writeModel(
    flags.output,
    await withJob({}, (job) => importArpa(openText(path, flags), { ...flags, unit, ...job })),
  );
}

async function exportModel({ model: path, format, component, output }: ExportFlags): Promise<void> {
  checkOutput(output, [path]);
  const model = await readModel(path, loadTextModel);
  const chosen = model.component(component);
  if (format === "arpa") return withJob({}, (job) => emit(arpaText(model, { component, ...job }), output));
  if (format === "classes") {
    const { classesText } = await import("../lm/classes/class-file.ts");
    return emit(await inFile(path, () => classesText(model, { component })), output);
  }
  if (!chosen.coder.cutting) throw new IzwiError("its units are whole words, so it has no segmenter", { file: path });
  return writeModel(output, chosen.coder.cutting.segmenter);
}
