import type { Command } from "commander";
import { pairLines, readCorrections } from "../channel/corrections.ts";
import { type Correction, type LearntEdits, learnEdits } from "../channel/learn.ts";
import { openEach, openText } from "../node/input.ts";
import { readLanguage } from "../node/languages.ts";
import { writeModel } from "../node/models.ts";
import { checkOutput } from "../node/output.ts";
import { counted, percent } from "../pack/format.ts";
import { encodingOption, jsonOption, languageOption, number, outputOption } from "./options.ts";
import { asJson, asTable, emit, withJob } from "./terminal.ts";

interface Flags {
  right?: string;
  errorRate?: number;
  lang?: string;
  output: string;
  json?: boolean;
  encoding?: string;
}

const RULES_SHOWN = 12;

export function defineLearning(command: Command): void {
  command
    .command("learn")
    .description("learn edit weights for --channel from wrong text and its corrections")
    .argument("[pairs...]", "rows of wrong text, a tab and right text (default: standard input)")
    .option("--right <file>", "the right text, line for line; the input is then the wrong text alone")
    .option("--error-rate <share>", "the share of words that are wrong, as in 0.1 (default: as in the pairs)", number)
    .addOption(languageOption())
    .addOption(outputOption("the weights").makeOptionMandatory())
    .addOption(jsonOption())
    .addOption(encodingOption())
    .action(learn);
}

async function readPairs(paths: string[], flags: Flags): Promise<Correction[]> {
  if (flags.right !== undefined) return pairLines(openText(paths, flags), openText(flags.right, flags));
  const files: Correction[][] = [];
  for (const text of openEach(paths, flags)) files.push(await readCorrections(text));
  return files.flat();
}

async function learn(paths: string[], flags: Flags): Promise<void> {
  checkOutput(flags.output, [...paths, flags.right, flags.lang]);
  const language = await readLanguage(flags.lang);
  const pairs = await readPairs(paths, flags);
  const learnt = await withJob({}, (job) => learnEdits(pairs, { language, errorRate: flags.errorRate, ...job }));
  await writeModel(flags.output, learnt.edits);
  await emit(flags.json ? asJson(learnt) : summary(learnt));
}

function summary({ newRules: rules, pairs, errorRate }: LearntEdits): string {
  const rows = rules.slice(0, RULES_SHOWN).map(({ meant, typed, bits }) => [meant, typed, bits.toFixed(1)]);
  const table = rows.length > 0 ? `\n${asTable([["right", "wrong", "bits"], ...rows], 2)}` : "";
  return `${counted(rules.length, "rule")} learnt from ${counted(pairs, "pair")}, for text with ${percent(errorRate)} of its words wrong\n${table}`;
}
