// The commands that write a language model: lm train, import and export.
import { type Command, Option } from "commander";
import { IzwiError, inFile } from "../core/errors.ts";
import { type ImportOptions, importArpa } from "../lm/arpa/read.ts";
import { arpaText } from "../lm/arpa/write.ts";
import { CLASS_FORMS, CLUSTERINGS } from "../lm/classes/model.ts";
import { MARK_STYLES } from "../lm/marks.ts";
import { SMOOTHERS } from "../lm/ngram/trainer.ts";
import { MODEL_TYPES, type TextModelOptions, trainTextModel } from "../lm/trainer.ts";
import { UNITS } from "../lm/units.ts";
import { openText } from "../node/input.ts";
import { readLanguage } from "../node/languages.ts";
import { readModel, writeModel } from "../node/models.ts";
import { checkOutput } from "../node/output.ts";
import { loadTextModel } from "../pack/kinds.ts";
import { UNLABELLED_METHODS } from "../segment/methods.ts";
import {
  collect,
  devOption,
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
import { emit, withJob } from "./terminal.ts";
import { readUnit, unitFiles } from "./units.ts";

interface TrainFlags
  extends Omit<TextModelOptions, "unit" | "dev" | "classFile" | "factorSegmenter" | "factorFile" | "backoffGraph"> {
  classFile?: string;
  factorSegmenter?: string;
  factorFile?: string;
  backoffGraph?: string;
  unit?: string[];
  vocabSize?: number;
  dev?: string;
  lang?: string;
  output: string;
  encoding?: string;
  threads?: number;
}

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

const wholeNumbers = (list: string) => list.split(",").map(wholeNumber);
const marksOption = (description: string) => new Option("--marks <style>", description).choices(MARK_STYLES);
const quantizeOption = () =>
  new Option("--quantize <bits>", "round probabilities to 4 to 12 bits").argParser(wholeNumber);
const foldCaseOption = () => new Option("--fold-case", "count a sentence's first word without its opening capital");

export function defineMaking(command: Command): void {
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
    .option("--alone", "do not interpolate a class or factored model with the n-gram model of its units")
    .option("--vocab-size <n>", "the most pieces for bpe and unigram (default: 500)", wholeNumber)
    .addOption(marksOption("how pieces show where words end (default: boundary)"))
    .addOption(foldCaseOption())
    .addOption(new Option("--smoothing <name>", "(default: kneser-ney)").choices(SMOOTHERS))
    .addOption(devOption("fit discounts and mixture weights on"))
    .option("--min-context-count <n>", "leave out what follows a rarer context of two or more units", wholeNumber)
    .option("--prune-counts <list>", "by order, drop n-grams seen no more often than this, as in 0,0,1", wholeNumbers)
    .option("--prune-entropy <share>", "drop n-grams that lower the perplexity by less than this, as in 1e-7", number)
    .addOption(quantizeOption())
    .addOption(languageOption())
    .addOption(outputOption("the model").makeOptionMandatory())
    .addOption(encodingOption())
    .addOption(seedOption())
    .addOption(threadsOption())
    .action(train);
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

async function train(paths: string[], flags: TrainFlags): Promise<void> {
  const { dev, classFile, factorSegmenter, factorFile, backoffGraph } = flags;
  const segmenterFiles = unitFiles([...(flags.unit ?? []), factorSegmenter], UNITS);
  checkOutput(flags.output, [...paths, dev, classFile, factorFile, backoffGraph, flags.lang, ...segmenterFiles]);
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
  };
  const model = await withJob(flags, (job) => trainTextModel(openText(paths, flags), { ...options, ...job }));
  await writeModel(flags.output, model);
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
