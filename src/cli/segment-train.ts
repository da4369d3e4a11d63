import { type Command, Option } from "commander";
import { IzwiError } from "../core/errors.ts";
import type { Job } from "../core/job.ts";
import { readGoldFiles } from "../node/gold.ts";
import { openText } from "../node/input.ts";
import { readLanguage } from "../node/languages.ts";
import { readModel, writeModel } from "../node/models.ts";
import { checkOutput } from "../node/output.ts";
import { loadAnySegmenterIn, loadSegmenterIn } from "../pack/kinds.ts";
import {
  learnsFromText,
  type MethodOption,
  noGold,
  requireTaken,
  SEGMENTER_METHODS,
  type SegmenterOptions,
  trainSegmenter,
} from "../segment/methods.ts";
import { DAMPENINGS } from "../segment/morfessor/model.ts";
import { readWordCounts } from "../segment/morfessor/word-counts.ts";
import { SIDES } from "../segment/signatures/affixes.ts";
import { SlotSegmenter } from "../segment/slots/model.ts";
import { DEFAULT_VOCABULARY_SIZE } from "../segment/vocabulary-size.ts";
import { countWords, NO_WORDS, type WordCounts } from "../text/corpus.ts";
import {
  encodingOption,
  goldOption,
  languageOption,
  number,
  outputOption,
  seedOption,
  textArgument,
  threadsOption,
  wholeNumber,
} from "./options.ts";
import { withJob } from "./terminal.ts";

interface TrainFlags
  extends Pick<SegmenterOptions, "method" | "dampening" | "corpusWeight" | "annotationWeight" | "side"> {
  wordCounts?: string;
  vocabSize?: number;
  within?: string;
  gold?: string[];
  related?: string[];
  lang?: string;
  output: string;
  encoding?: string;
  seed: number;
  threads?: number;
}

const FLAG_NAMES: Record<MethodOption, string> = {
  vocabularySize: "--vocab-size",
  within: "--within",
  gold: "--gold",
  related: "--related",
  dampening: "--dampening",
  corpusWeight: "--corpus-weight",
  annotationWeight: "--annotation-weight",
  side: "--side",
};

export function defineTrain(command: Command): void {
  command
    .command("train")
    .description("make a segmenter from text, labelled words or a language's profile")
    .addArgument(textArgument())
    .addOption(new Option("--method <name>", "how to cut").choices(SEGMENTER_METHODS).makeOptionMandatory())
    .option("--word-counts <file>", 'a list of "count word" rows, in place of text')
    .option("--vocab-size <n>", `bpe, unigram: the most pieces (default: ${DEFAULT_VOCABULARY_SIZE})`, wholeNumber)
    .option("--within <model>", "bpe, unigram: a segmenter whose cuts no piece may cross")
    .addOption(goldOption("for morfessor, slots and supervised; text is then read only if it is named"))
    .option("--related <files...>", "a related language's model, for slots, or its gold, for supervised")
    .addOption(
      new Option("--dampening <name>", "morfessor: what a word counts for (default: types)").choices(DAMPENINGS),
    )
    .option("--corpus-weight <x>", "morfessor: lower cuts more; if given, words are cut into known morphs only", number)
    .option("--annotation-weight <n>", "morfessor: what a labelled word counts for (default: tuned)", wholeNumber)
    .addOption(
      new Option("--side <name>", "signatures: where affixes are (default: chosen)").choices([...SIDES, "both"]),
    )
    .addOption(languageOption())
    .addOption(outputOption("the segmenter").makeOptionMandatory())
    .addOption(encodingOption())
    .addOption(seedOption())
    .addOption(threadsOption())
    .action(train);
}

async function train(paths: string[], flags: TrainFlags): Promise<void> {
  const { method, gold, related, within, output } = flags;
  const given = { ...flags, vocabularySize: flags.vocabSize };
  for (const [option, name] of Object.entries(FLAG_NAMES) as [MethodOption, string][]) {
    if (given[option] !== undefined) requireTaken(method, option, name);
  }
  if (method === "supervised" && !gold) throw noGold();
  checkOutput(output, [...paths, ...(gold ?? []), ...(related ?? []), within, flags.wordCounts, flags.lang]);
  const segmenter = await withJob(flags, async (job) => {
    const goldIn = (files: string[]) => readGoldFiles(files, { ...flags, ...job });
    const options = {
      ...given,
      ...job,
      language: await readLanguage(flags.lang),
      within: within === undefined ? undefined : await readModel(within, loadSegmenterIn),
      related: related && (await (method === "slots" ? readRelatedSlots(related) : goldIn(related))),
      gold: gold && (await goldIn(gold)),
    };
    return trainSegmenter(await readWords(paths, flags, job), options);
  });
  await writeModel(output, segmenter);
}

async function readWords(paths: string[], flags: TrainFlags, job: Job): Promise<WordCounts> {
  const { method, wordCounts, gold } = flags;
  if (wordCounts !== undefined) {
    if (!learnsFromText(method)) throw new IzwiError(`the ${method} method does not use --word-counts; leave it out`);
    if (paths.length > 0) throw new IzwiError("--word-counts stands in place of text; give one or the other");
    return readWordCounts(openText(wordCounts, flags));
  }
  const readsText = learnsFromText(method) && (paths.length > 0 || !gold);
  return readsText ? countWords(openText(paths, flags), job) : NO_WORDS;
}

function readRelatedSlots(paths: string[]): Promise<SlotSegmenter> {
  if (paths.length > 1)
    throw new IzwiError("the slots method takes one --related model; name any text before the flag");
  return readModel(paths[0], (stored) => {
    const segmenter = loadAnySegmenterIn(stored);
    if (segmenter instanceof SlotSegmenter) return segmenter;
    throw new IzwiError(
      `--related needs a slots model, and this is a ${segmenter.kind} model; train one with --method slots`,
    );
  });
}
