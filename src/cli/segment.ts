import { type Command, Option } from "commander";
import { openText } from "../node/input.ts";
import { readLanguage } from "../node/languages.ts";
import { readModel, writeModel } from "../node/models.ts";
import { checkOutput } from "../node/output.ts";
import { loadSegmenterIn } from "../pack/kinds.ts";
import { joinText, rankSegmentations, segmentText } from "../segment/apply.ts";
import { learnsFromText, SEGMENTER_METHODS, type SegmenterMethod, trainSegmenter } from "../segment/methods.ts";
import { DEFAULT_SEPARATOR } from "../segment/separator.ts";
import { DEFAULT_VOCABULARY_SIZE } from "../segment/vocabulary-size.ts";
import { countWords } from "../text/corpus.ts";
import {
  encodingOption,
  languageOption,
  modelOption,
  number,
  outputOption,
  seedOption,
  textArgument,
  threadsOption,
  wholeNumber,
} from "./options.ts";
import { defineEval } from "./segment-eval.ts";
import { defineExchange } from "./segment-exchange.ts";
import { emit, withJob } from "./terminal.ts";

interface TrainFlags {
  method: SegmenterMethod;
  vocabSize: number;
  lang?: string;
  output: string;
  encoding?: string;
  seed: number;
  threads?: number;
}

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

export function define(command: Command): void {
  command
    .command("train")
    .description("make a segmenter; only bpe and unigram read text")
    .addArgument(textArgument())
    .addOption(new Option("--method <name>", "how to cut").choices(SEGMENTER_METHODS).makeOptionMandatory())
    .option("--vocab-size <n>", "the most pieces to learn", wholeNumber, DEFAULT_VOCABULARY_SIZE)
    .addOption(languageOption())
    .addOption(outputOption("the segmenter").makeOptionMandatory())
    .addOption(encodingOption())
    .addOption(seedOption())
    .addOption(threadsOption())
    .action(train);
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
    .option("--nbest <n>", "unigram: list each word's best, a row each; with --sample, draw from them", wholeNumber)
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
  defineExchange(command);
  defineEval(command);
}

async function train(paths: string[], flags: TrainFlags): Promise<void> {
  const { method, vocabSize: vocabularySize, output } = flags;
  checkOutput(output, [...paths, flags.lang]);
  const language = await readLanguage(flags.lang);
  const segmenter = await withJob(flags, async (job) => {
    const words = learnsFromText(method)
      ? await countWords(openText(paths, flags), job)
      : { words: [], counts: new Float64Array() };
    return trainSegmenter(words, { method, vocabularySize, language, ...job });
  });
  await writeModel(output, segmenter);
}

async function apply(paths: string[], flags: ApplyFlags): Promise<void> {
  const { model, nbest: nBest, output } = flags;
  if (output !== undefined) checkOutput(output, [...paths, model]);
  const segmenter = await readModel(model, loadSegmenterIn);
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
      .map(({ segmented, bits }, index) => `${word}\t${index + 1}\t${bits.toFixed(2)}\t${segmented}\n`)
      .join("");
  }
}

async function join(paths: string[], flags: JoinFlags): Promise<void> {
  if (flags.output !== undefined) checkOutput(flags.output, paths);
  await emit(joinText(openText(paths, flags), flags), flags.output);
}
