import { type Command, Option } from "commander";
import { DEFAULT_MINUTES } from "../lm/budget.ts";
import { MODEL_TYPES } from "../lm/trainer.ts";
import { UNITS } from "../lm/units.ts";
import { openText } from "../node/input.ts";
import { readLanguage } from "../node/languages.ts";
import { writeModel } from "../node/models.ts";
import { checkOutput } from "../node/output.ts";
import { writeComparisonReport } from "../node/report.ts";
import type { CompareOptions } from "../pack/compare/compare.ts";
import {
  devOption,
  encodingOption,
  jsonOption,
  languageOption,
  minutesOption,
  outputOption,
  reportOption,
  seedOption,
  textArgument,
  threadsOption,
} from "./options.ts";
import { standingsText, textsHeading } from "./standings.ts";
import { asJson, emit, withJob } from "./terminal.ts";
import { readUnit, unitFiles } from "./units.ts";

interface Flags extends Pick<CompareOptions, "minutes" | "seed"> {
  type?: CompareOptions["types"];
  unit?: string[];
  dev?: string;
  test?: string;
  lang?: string;
  report?: string;
  output?: string;
  json?: boolean;
  encoding?: string;
  threads?: number;
}

export function defineComparing(command: Command): void {
  command
    .command("compare")
    .description("train architectures over units, and compare them in one table")
    .addArgument(textArgument())
    .addOption(devOption("tune and rank on (default: hold out a tenth)"))
    .option("--test <text>", "other text to measure every model on; it decides nothing")
    .addOption(minutesOption("for the whole comparison").default(DEFAULT_MINUTES))
    .addOption(new Option("--type <types...>", "the kinds of model (default: all)").choices(MODEL_TYPES))
    .option("--unit <units...>", `${UNITS.join(", ")} or segmenters' files (default: those that suit each type)`)
    .addOption(languageOption())
    .addOption(reportOption())
    .addOption(outputOption("the model that is best on dev"))
    .addOption(jsonOption())
    .addOption(encodingOption())
    .addOption(seedOption())
    .addOption(threadsOption())
    .action(compare);
}

async function compare(paths: string[], flags: Flags): Promise<void> {
  const { output, report } = flags;
  const inputs = [...paths, flags.dev, flags.test, flags.lang, ...unitFiles(flags.unit ?? [], UNITS)];
  if (output !== undefined) checkOutput(output, inputs);
  if (report !== undefined) checkOutput(report, [...inputs, output]);
  const [dev, test] = [flags.dev, flags.test].map((path) => (path === undefined ? undefined : openText(path, flags)));
  const options = {
    dev,
    test,
    minutes: flags.minutes,
    types: flags.type,
    units: flags.unit && (await Promise.all(flags.unit.map((unit) => readUnit(unit, UNITS)))),
    language: flags.lang === undefined ? undefined : await readLanguage(flags.lang),
  };
  const { compareModels } = await import("../pack/compare/compare.ts");
  const { comparison, best } = await withJob(flags, (job) =>
    compareModels(openText(paths, flags), { ...options, ...job }),
  );
  if (output !== undefined) await writeModel(output, best);
  if (report !== undefined) await writeComparisonReport(report, comparison);
  await emit(flags.json ? asJson(comparison) : `${textsHeading(comparison)}\n${standingsText(comparison)}`);
}
