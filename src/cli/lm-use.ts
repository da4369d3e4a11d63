// The commands that use a language model: lm score, eval and sample.
import type { Command } from "commander";
import { type Evaluation, evaluate } from "../lm/evaluate.ts";
import { sampleLines } from "../lm/sample.ts";
import { scoreText } from "../lm/score.ts";
import { openText } from "../node/input.ts";
import { readModel } from "../node/models.ts";
import { checkOutput } from "../node/output.ts";
import { writeModelReport } from "../node/report.ts";
import { percent } from "../pack/format.ts";
import { loadTextModel } from "../pack/kinds.ts";
import { joinLines } from "../text/lines.ts";
import {
  encodingOption,
  jsonOption,
  type ModelFlags,
  modelOption,
  reportOption,
  seedOption,
  textArgument,
  threadsOption,
  wholeNumber,
} from "./options.ts";
import { asJson, asTable, emit, withJob, withThreads } from "./terminal.ts";

interface EvalFlags extends ModelFlags {
  document?: boolean;
  report?: string;
  json?: boolean;
  threads?: number;
}

export function defineUsing(command: Command): void {
  command
    .command("score")
    .description("print the bits of each line, scored alone")
    .addArgument(textArgument())
    .addOption(modelOption())
    .addOption(encodingOption())
    .addOption(threadsOption())
    .action(async (paths: string[], flags: ModelFlags & { threads?: number }) => {
      await withThreads(flags, async (executor) => {
        const model = await readModel(flags.model, loadTextModel);
        for await (const batch of scoreText(model, openText(paths, flags), { executor })) {
          await emit(joinLines(Array.from(batch, (bits) => bits.toFixed(4))));
        }
      });
    });
  command
    .command("eval")
    .description("measure a model on a text")
    .addArgument(textArgument())
    .addOption(modelOption())
    .option("--document", "let earlier lines be context; n-gram models make no use of them")
    .addOption(reportOption())
    .addOption(jsonOption())
    .addOption(encodingOption())
    .addOption(threadsOption())
    .action(async (paths: string[], flags: EvalFlags) => {
      if (flags.report !== undefined) checkOutput(flags.report, [...paths, flags.model]);
      const model = await readModel(flags.model, loadTextModel);
      const evaluation = await withJob(flags, (job) => evaluate(model, openText(paths, flags), { ...flags, ...job }));
      if (flags.report !== undefined) await writeModelReport(flags.report, model, evaluation);
      await emit(flags.json ? asJson(evaluation) : summary(evaluation));
    });
  command
    .command("sample")
    .description("draw lines from a model")
    .addOption(modelOption())
    .option("--count <n>", "how many lines", wholeNumber, 10)
    .addOption(seedOption())
    .action(async (flags: { model: string; count: number; seed: number }) => {
      for (const line of sampleLines(await readModel(flags.model, loadTextModel), flags)) await emit(`${line}\n`);
    });
}

function summary(evaluation: Evaluation): string {
  const { bitsPerCharacter, wordPerplexity, outOfVocabularyRate, lines, words, characters, components } = evaluation;
  const overall = [
    ["bits per character", bitsPerCharacter.toFixed(4)],
    ["word perplexity", `${wordPerplexity.toFixed(1)}, with ${percent(outOfVocabularyRate)} out of vocabulary`],
    ["text", `${lines} lines, ${words} words, ${characters} characters`],
    ...components
      .filter(({ hitRates }) => hitRates.length > 0)
      .map(({ unit, hitRates }) => [`${unit} hits by order`, hitRates.map(percent).join(" ")]),
    ["signature", evaluation.signature],
  ];
  return asTable(overall, 2);
}
