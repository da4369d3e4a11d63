// The commands that train translation systems: mt train and compare.
import { basename } from "node:path";
import { type Command, Option } from "commander";
import { IzwiError } from "../core/errors.ts";
import { CheckpointFolder } from "../node/checkpoints.ts";
import { openText } from "../node/input.ts";
import { readLanguage } from "../node/languages.ts";
import { writeModel } from "../node/models.ts";
import { checkOutput, writeAtomically } from "../node/output.ts";
import { COMPARISON_COLUMNS, comparisonRow, renderComparison } from "../pack/report/comparison.ts";
import { UNLABELLED_METHODS } from "../segment/methods.ts";
import { SYMMETRIZATIONS, type Symmetrization } from "../translate/align/index.ts";
import { compareUnits } from "../translate/compare.ts";
import type { TranslationOptions } from "../translate/training/options.ts";
import { trainTranslation } from "../translate/training/trainer.ts";
import {
  addBitextOptions,
  addOtherBitextOptions,
  type BitextFlags,
  bitextPaths,
  readNamedBitext,
  readOtherBitext,
} from "./bitext-options.ts";
import { collect, jsonOption, outputOption, seedOption, threadsOption, wholeNumber } from "./options.ts";
import { asJson, asTable, emit, withJob } from "./terminal.ts";
import { readUnit, unitFiles } from "./units.ts";

interface SystemFlags extends BitextFlags, Pick<TranslationOptions, "phraseWords" | "phrasePieces" | "order"> {
  mono?: string[];
  unit?: string[];
  targetUnit?: string;
  vocabSize?: number;
  tuningRounds?: number;
  seed: number;
  threads?: number;
}

const CONTENDERS = [...UNLABELLED_METHODS, "lattice"] as const;
const UNITS = `${UNLABELLED_METHODS.join(", ")} or a segmenter's file`;

function addSystemOptions(command: Command): Command {
  return addOtherBitextOptions(addBitextOptions(command), "dev", "to tune on")
    .option("--mono <text...>", "more text in the target language")
    .option("--target-unit <unit>", "as for --unit (default: unigram for a conjunctive language, otherwise word)")
    .option("--vocab-size <n>", "the most pieces for bpe and unigram (default: 4000)", wholeNumber)
    .option("--phrase-words <n>", "the most source words in a phrase (default: 5)", wholeNumber)
    .option("--phrase-pieces <n>", "the most source pieces in a phrase (default: no limit)", wholeNumber)
    .option("--order <n>", "of the target language model (default: 5)", wholeNumber)
    .option("--tuning-rounds <n>", "the most; 0 leaves the system untuned (default: 6)", wholeNumber)
    .addOption(seedOption())
    .addOption(threadsOption());
}

export function defineTraining(command: Command): void {
  addSystemOptions(command.command("train"))
    .description("make a tuned translation system from parallel text; run it again to resume")
    .option("--unit <unit>", `${UNITS}; repeat it for a lattice (default: word, unigram, slots and syllable)`, collect)
    .addOption(new Option("--symmetrize <method>", `(default: ${SYMMETRIZATIONS[0]})`).choices(SYMMETRIZATIONS))
    .addOption(outputOption("the model").makeOptionMandatory())
    .action(train);
  addOtherBitextOptions(addSystemOptions(command.command("compare")), "test", "to score on")
    .description("train and score a system for each unit and symmetrisation")
    .option("--unit <unit>", `lattice, ${UNITS}; repeat it, the baseline first (default: word, syllable)`, collect)
    .addOption(new Option("--symmetrize <methods...>", "(default: all but posterior)").choices(SYMMETRIZATIONS))
    .option("--report <file>", "write an HTML page with examples and alignments")
    .addOption(jsonOption())
    .action(compare);
}

const inputsOf = (flags: SystemFlags) => [
  ...bitextPaths(flags),
  ...(flags.mono ?? []),
  ...unitFiles([...(flags.unit ?? []), flags.targetUnit], CONTENDERS),
];

async function optionsOf(flags: SystemFlags): Promise<TranslationOptions> {
  const { sourceLang, targetLang, targetUnit, mono, phraseWords, phrasePieces, order, tuningRounds } = flags;
  return {
    sourceLanguage: sourceLang === undefined ? undefined : await readLanguage(sourceLang),
    targetLanguage: targetLang === undefined ? undefined : await readLanguage(targetLang),
    dev: await readOtherBitext(flags, "dev"),
    mono: mono && openText(mono, flags),
    targetUnit: targetUnit === undefined ? undefined : await readUnit(targetUnit, UNLABELLED_METHODS),
    vocabularySize: flags.vocabSize,
    phraseWords,
    phrasePieces,
    order,
    tuningRounds,
  };
}

async function train(flags: SystemFlags & { symmetrize?: Symmetrization; output: string }): Promise<void> {
  const { output, symmetrize: symmetrization } = flags;
  checkOutput(output, inputsOf(flags));
  const bitext = await readNamedBitext(flags);
  const units = flags.unit && (await Promise.all(flags.unit.map((unit) => readUnit(unit, UNLABELLED_METHODS))));
  const checkpoints = CheckpointFolder.beside(output);
  const options = { ...(await optionsOf(flags)), units, symmetrization, checkpoints };
  await writeModel(output, await withJob(flags, (job) => trainTranslation(bitext, { ...options, ...job })));
  checkpoints?.clear();
}

async function compare(flags: SystemFlags & { symmetrize?: Symmetrization[]; report?: string; json?: boolean }) {
  if (flags.report !== undefined) checkOutput(flags.report, inputsOf(flags));
  const bitext = await readNamedBitext(flags);
  const test = await readOtherBitext(flags, "test");
  if (!test) throw new IzwiError("name the text to score on with --test-source and --test-target, or --test-bitext");
  const contenderOf = async (unit: string) => ({ name: basename(unit), unit: await readUnit(unit, CONTENDERS) });
  const contenders = flags.unit && (await Promise.all(flags.unit.map(contenderOf)));
  const options = { ...(await optionsOf(flags)), contenders, symmetrizations: flags.symmetrize };
  const comparison = await withJob(flags, (job) => compareUnits(bitext, test, { ...options, ...job }));
  if (flags.report !== undefined) await writeAtomically(flags.report, renderComparison(comparison));
  await emit(
    flags.json ? asJson(comparison) : asTable([COMPARISON_COLUMNS, ...comparison.systems.map(comparisonRow)], 2),
  );
}
