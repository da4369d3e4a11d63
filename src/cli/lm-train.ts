import { type Command, Option } from "commander";
import { DEFAULT_MINUTES } from "../lm/budget.ts";
import { CLASS_FORMS, CLUSTERINGS } from "../lm/classes/model.ts";
import { SMOOTHERS } from "../lm/ngram/trainer.ts";
import { MODEL_TYPES, NETWORKS, type TextModelOptions, trainTextModel } from "../lm/trainer.ts";
import { UNITS } from "../lm/units.ts";
import { CheckpointFolder } from "../node/checkpoints.ts";
import { openText } from "../node/input.ts";
import { readLanguage } from "../node/languages.ts";
import { writeModel } from "../node/models.ts";
import { checkOutput } from "../node/output.ts";
import { writeModelReport } from "../node/report.ts";
import { UNLABELLED_METHODS } from "../segment/methods.ts";
import { foldCaseOption, marksOption, quantizeOption } from "./lm-options.ts";
import {
  collect,
  devOption,
  encodingOption,
  languageOption,
  minutesOption,
  number,
  outputOption,
  reportOption,
  seedOption,
  textArgument,
  threadsOption,
  wholeNumber,
} from "./options.ts";
import { withJob } from "./terminal.ts";
import { readUnit, unitFiles } from "./units.ts";

interface TrainFlags
  extends Omit<
    TextModelOptions,
    "unit" | "dev" | "classFile" | "factorSegmenter" | "factorFile" | "backoffGraph" | "related"
  > {
  classFile?: string;
  factorSegmenter?: string;
  factorFile?: string;
  backoffGraph?: string;
  related?: string[];
  report?: string;
  unit?: string[];
  vocabSize?: number;
  dev?: string;
  lang?: string;
  output: string;
  encoding?: string;
  threads?: number;
}

const wholeNumbers = (list: string) => list.split(",").map(wholeNumber);

export function defineTraining(command: Command): void {
  command
    .command("train")
    .description("train a model over one unit, or a mixture over several")
    .addArgument(textArgument())
    .option(
      "--unit <unit>",
      `${UNITS.join(", ")} or a segmenter's file; repeat it for a mixture (default: unigram)`,
      collect,
    )
    .addOption(new Option("--type <type>", "the kind of model").choices(MODEL_TYPES).default("ngram"))
    .option("--order <n>", "1 to 16 (default: 3 for words, 10 for characters, otherwise 7)", wholeNumber)
    .option("--classes <list>", "how many classes; several numbers give a set each (default: 50,200,800)", wholeNumbers)
    .addOption(new Option("--clustering <name>", "how classes are learnt (default: exchange)").choices(CLUSTERINGS))
    .option("--class-file <file>", "take the classes from rows of a word and its class, such as a tag")
    .addOption(
      new Option(
        "--class-form <name>",
        "predict a unit through its class, or from earlier classes directly (default: through-class)",
      ).choices(CLASS_FORMS),
    )
    .option("--class-order <n>", "the order of the n-grams of classes (default: --order)", wholeNumber)
    .option(
      "--factor-segmenter <unit>",
      "the method or segmenter's file that gives prefix, stem and suffix (default: unigram)",
    )
    .option("--factor-file <file>", "more factors, from rows of a word and its lemma or tags, or from CoNLL-U")
    .option("--backoff-graph <file>", "a factored model's back-off graph, in place of the search for one")
    .option("--backoff-nodes <n>", "the most nodes that the search may choose (default: 16)", wholeNumber)
    .option("--alone", "leave the n-gram model of the units out of a class, factored or neural model")
    .addOption(minutesOption(`for a neural or best model (default: ${DEFAULT_MINUTES})`))
    .option(
      "--steps <list>",
      "with the same --minutes, repeat a run: take so many steps, whatever the clock says",
      wholeNumbers,
    )
    .option("--related <text>", "text in a related language to learn from first; repeat it for several", collect)
    .option("--factored", "add the factors of a factored model to a network's embeddings")
    .option("--hidden <n>", "the cells in a network's layer (default: to suit the text and the time)", wholeNumber)
    .option("--embedding <n>", "the size of its embeddings (default: half of that)", wholeNumber)
    .option("--layers <n>", "its layers (default: 2)", wholeNumber)
    .option("--dropout <share>", "from 0 to 0.9 (default: to suit the text and the time)", number)
    .option("--learning-rate <rate>", "such as 0.001 (default: to suit its size)", number)
    .option("--vocab-size <n>", "the most pieces for bpe and unigram (default: 500)", wholeNumber)
    .addOption(marksOption("how pieces show where words end (default: boundary, or right for a network)"))
    .addOption(foldCaseOption())
    .option("--no-fold-case", "do not, though a network would")
    .addOption(new Option("--smoothing <name>", "(default: kneser-ney)").choices(SMOOTHERS))
    .addOption(devOption("fit discounts and weights on, and to stop early by"))
    .option("--min-context-count <n>", "leave out what follows a rarer context of two or more units", wholeNumber)
    .option("--prune-counts <list>", "by order, drop n-grams seen no more often than this, as in 0,0,1", wholeNumbers)
    .option("--prune-entropy <share>", "drop n-grams that lower the perplexity by less than this, as in 1e-7", number)
    .addOption(quantizeOption())
    .addOption(languageOption())
    .addOption(outputOption("the model").makeOptionMandatory())
    .addOption(reportOption())
    .addOption(encodingOption())
    .addOption(seedOption())
    .addOption(threadsOption())
    .action(train);
}

async function train(paths: string[], flags: TrainFlags): Promise<void> {
  const { dev, classFile, factorSegmenter, factorFile, backoffGraph, related, output, report } = flags;
  const segmenterFiles = unitFiles([...(flags.unit ?? []), factorSegmenter], UNITS);
  const inputs = [
    ...paths,
    ...(related ?? []),
    dev,
    classFile,
    factorFile,
    backoffGraph,
    flags.lang,
    ...segmenterFiles,
  ];
  checkOutput(output, inputs);
  if (report !== undefined) checkOutput(report, [...inputs, output]);
  const opened = (path?: string) => (path === undefined ? undefined : openText(path, flags));
  const options = {
    ...flags,
    unit: flags.unit && (await Promise.all(flags.unit.map((unit) => readUnit(unit, UNITS)))),
    vocabularySize: flags.vocabSize,
    language: flags.lang === undefined ? undefined : await readLanguage(flags.lang),
    factorSegmenter: factorSegmenter === undefined ? undefined : await readUnit(factorSegmenter, UNLABELLED_METHODS),
    classFile: opened(classFile),
    factorFile: opened(factorFile),
    backoffGraph: opened(backoffGraph),
    dev: opened(dev),
    related: related?.map((path) => openText(path, flags)),
    checkpoints: flags.type && NETWORKS.includes(flags.type) ? CheckpointFolder.beside(output) : undefined,
  };
  const model = await withJob(flags, (job) => trainTextModel(openText(paths, flags), { ...options, ...job }));
  await writeModel(output, model);
  options.checkpoints?.clear();
  if (report !== undefined) await writeModelReport(report, model);
}
