import { statSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { readGoldFiles } from "../node/gold.ts";
import { openText } from "../node/input.ts";
import { readLanguage } from "../node/languages.ts";
import { writeModel } from "../node/models.ts";
import { checkOutput } from "../node/output.ts";
import { writeReport } from "../node/report.ts";
import { build } from "../pack/build.ts";
import type { Estimate, Findings } from "../pack/findings.ts";
import { asSize, bits, count, interval, percent } from "../pack/format.ts";
import { isChosen } from "../pack/report/ranking.ts";
import {
  devOption,
  encodingOption,
  goldOption,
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
import { asJson, asTable, emit, withJob } from "./terminal.ts";

interface Flags {
  lang?: string;
  dev?: string;
  gold?: string[];
  output: string;
  report?: string;
  size?: number;
  maxSize?: number;
  minutes?: number;
  json?: boolean;
  encoding?: string;
  seed: number;
  threads?: number;
}

function bytes(text: string): number {
  const [, amount, prefix] = /^(\d+(?:\.\d+)?) ?([kmg])b$/i.exec(text) ?? [];
  if (!amount) throw new InvalidArgumentError("Give a size such as 500kB or 80MB.");
  return Math.round(Number(amount) * 1000 ** " kmg".indexOf(prefix.toLowerCase()));
}

export function define(command: Command): void {
  command
    .addArgument(textArgument())
    .addOption(languageOption())
    .addOption(devOption("compare and tune on (default: hold out a tenth)"))
    .addOption(goldOption("to try a supervised segmenter's morphs too; they must spell their words"))
    .addOption(outputOption("the pack").makeOptionMandatory())
    .addOption(reportOption())
    .addOption(
      minutesOption("for the whole build, which then also tries other architectures, of any size unless one is given"),
    )
    .option(
      "--max-size <size>",
      "the most for the pack's file, as in 5MB; larger is more accurate (default: 30MB or more)",
      bytes,
    )
    .option("--size <size>", "the same, but a size that cannot be reached only draws a warning", bytes)
    .addOption(jsonOption())
    .addOption(encodingOption())
    .addOption(seedOption())
    .addOption(threadsOption())
    .action(run);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { output, report, size, maxSize, minutes } = flags;
  const inputs = [...paths, ...(flags.gold ?? []), flags.dev, flags.lang];
  checkOutput(output, inputs);
  if (report !== undefined) checkOutput(report, [...inputs, output]);
  const language = await readLanguage(flags.lang);
  const dev = flags.dev === undefined ? undefined : openText(flags.dev, flags);
  const { pack, findings, studies } = await withJob(flags, async (job) => {
    const gold = flags.gold && (await readGoldFiles(flags.gold, { ...flags, ...job }));
    return build(openText(paths, flags), {
      language,
      dev,
      gold,
      size,
      maxSize,
      minutes,
      learningCurves: report !== undefined,
      ...job,
    });
  });
  await writeModel(output, pack);
  if (report !== undefined) await writeReport(report, findings, studies);
  await emit(
    flags.json ? asJson(findings) : `${comparison(findings)}\nWrote ${output} (${asSize(statSync(output).size)})\n`,
  );
}

function comparison(findings: Findings): string {
  const { trials, choice, architectures } = findings;
  const figures = (estimate: Estimate) => [bits(estimate.bitsPerCharacter), interval(estimate)];
  const rows = trials.map((trial) => {
    const member = isChosen(choice, trial) ? choice.components.find(({ unit }) => unit === trial.unit) : undefined;
    return [
      trial.unit,
      String(trial.order),
      count(trial.ngrams),
      ...figures(trial),
      member ? percent(member.weight) : "",
    ];
  });
  const table = asTable([
    ["unit", "order", "n-grams", "bits/char", "95% interval", "weight"],
    ...rows,
    ["chosen", "", "", ...figures(choice), ""],
  ]);
  const others = architectures ? `\n${standingsText(architectures)}Packed: ${architectures.packed}\n` : "";
  return `${textsHeading(findings)}\n${table}${others}`;
}
