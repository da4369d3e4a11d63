import { type Command, Option } from "commander";
import { openText } from "../node/input.ts";
import { readModel } from "../node/models.ts";
import { checkOutput } from "../node/output.ts";
import { loadAnySegmenterIn } from "../pack/kinds.ts";
import { joinText, rankSegmentations, segmentText } from "../segment/apply.ts";
import { DEFAULT_SEPARATOR } from "../segment/separator.ts";
import { encodingOption, modelOption, number, outputOption, seedOption, textArgument, wholeNumber } from "./options.ts";
import { emit } from "./terminal.ts";

interface JoinFlags {
  separator: string;
  output?: string;
  encoding?: string;
}

interface ApplyFlags extends JoinFlags {
  model: string;
  dropout?: number;
  sample?: number;
  nbest?: number;
  seed: number;
}

const separatorOption = () =>
  new Option("--separator <text>", "what stands between the pieces of a word").default(DEFAULT_SEPARATOR);

export function defineApplying(command: Command): void {
  command
    .command("apply")
    .description("put a separator between the pieces of each word")
    .addArgument(textArgument())
    .addOption(modelOption())
    .addOption(separatorOption())
    .addOption(
      new Option("--dropout <p>", "bpe: pass over each merge with this chance")
        .argParser(number)
        .conflicts(["sample", "nbest"]),
    )
    .option("--sample <alpha>", "unigram: draw segmentations by their probability to this power", number)
    .option("--nbest <n>", "unigram, supervised: list each word's best; with --sample, draw from them", wholeNumber)
    .addOption(seedOption())
    .addOption(outputOption("the pieces (default: standard output)"))
    .addOption(encodingOption())
    .action(apply);
  command
    .command("join")
    .description("undo apply")
    .addArgument(textArgument())
    .addOption(separatorOption())
    .addOption(outputOption("the text (default: standard output)"))
    .addOption(encodingOption())
    .action(join);
}

async function apply(paths: string[], flags: ApplyFlags): Promise<void> {
  const { model, nbest: nBest, output } = flags;
  if (output !== undefined) checkOutput(output, [...paths, model]);
  const segmenter = await readModel(model, loadAnySegmenterIn);
  const text = openText(paths, flags);
  const lists = nBest !== undefined && flags.sample === undefined;
  await emit(
    lists
      ? asRows(rankSegmentations(segmenter, text, nBest, flags))
      : segmentText(segmenter, text, { ...flags, nBest }),
    output,
  );
}

async function* asRows(rankings: ReturnType<typeof rankSegmentations>): AsyncGenerator<string> {
  for await (const { word, best } of rankings) {
    yield best
      .map(
        ({ segmented, bits, probability }, index) =>
          `${word}\t${index + 1}\t${bits.toFixed(2)}\t${segmented}\t${probability.toPrecision(4)}\n`,
      )
      .join("");
  }
}

async function join(paths: string[], flags: JoinFlags): Promise<void> {
  if (flags.output !== undefined) checkOutput(flags.output, paths);
  await emit(joinText(openText(paths, flags), flags), flags.output);
}
