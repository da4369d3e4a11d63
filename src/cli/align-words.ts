// The commands for links between words: align words and align eval.
import { type Command, Option } from "commander";
import { openText } from "../node/input.ts";
import { checkOutput } from "../node/output.ts";
import { count, percent } from "../pack/format.ts";
import { joinLines } from "../text/lines.ts";
import {
  ALIGNMENT_MODELS,
  type AlignmentModel,
  type AlignmentScores,
  alignWords,
  DEFAULT_THRESHOLD,
  evaluateLinks,
  pharaohLines,
  SYMMETRIZATIONS,
  type Symmetrization,
  symmetrize,
} from "../translate/align/index.ts";
import { checkSymmetrization } from "../translate/align/symmetrize.ts";
import { encodingOption, jsonOption, number, outputOption, threadsOption } from "./options.ts";
import { asJson, asTable, emit, warn, withJob } from "./terminal.ts";

interface WordsFlags {
  model: AlignmentModel;
  symmetrize: Symmetrization;
  threshold?: number;
  output?: string;
  threads?: number;
  encoding?: string;
}

interface EvalFlags {
  gold: string;
  oneBased?: boolean;
  json?: boolean;
  encoding?: string;
}

export function defineWords(command: Command): void {
  command
    .command("words")
    .description("link the words of each pair of lines, as i-j (source-target, from 0)")
    .argument("<source>", "tokenised text, a sentence a line")
    .argument("<target>", "its translation, line for line")
    .addOption(new Option("--model <name>", "the last model to train").choices(ALIGNMENT_MODELS).default("fertility"))
    .addOption(
      new Option("--symmetrize <method>", "how to join the two directions")
        .choices(SYMMETRIZATIONS)
        .default(SYMMETRIZATIONS[0]),
    )
    .option("--threshold <p>", `for posterior: lower gives more links (default: ${DEFAULT_THRESHOLD})`, number)
    .addOption(outputOption("the links"))
    .addOption(threadsOption())
    .addOption(encodingOption())
    .action(async (source: string, target: string, flags: WordsFlags) => {
      checkSymmetrization(flags.symmetrize, flags.threshold);
      if (flags.output !== undefined) checkOutput(flags.output, [source, target]);
      const alignment = await withJob(flags, (job) =>
        alignWords(openText(source, flags), openText(target, flags), { ...job, model: flags.model }),
      );
      await emit(joinLines(pharaohLines(symmetrize(alignment, flags.symmetrize, flags.threshold))), flags.output);
    });
  command
    .command("eval")
    .description("score links between words against gold links")
    .argument("[links]", "the output of align words, or of another aligner (default: standard input)")
    .requiredOption("--gold <file>", "links for the first pairs: i-j if sure, i?j or ipj if possible")
    .option("--one-based", "the gold counts positions from 1")
    .addOption(jsonOption())
    .addOption(encodingOption())
    .action(async (links: string | undefined, flags: EvalFlags) => {
      const options = { oneBased: flags.oneBased, onWarning: warn };
      const scores = await evaluateLinks(openText(links ?? [], flags), openText(flags.gold, flags), options);
      await emit(flags.json ? asJson(scores) : summary(scores));
    });
}

const summary = (scores: AlignmentScores): string =>
  asTable([
    ["alignment error rate", percent(scores.errorRate)],
    ["precision", percent(scores.precision)],
    ["recall", percent(scores.recall)],
    ["pairs", count(scores.pairs)],
    ["guessed links", count(scores.guessedLinks)],
    ["sure links", count(scores.sureLinks)],
  ]);
