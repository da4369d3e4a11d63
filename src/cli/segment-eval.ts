import type { Command } from "commander";
import { IzwiError } from "../core/errors.ts";
import type { PrecisionRecall } from "../metrics/segmentation.ts";
import { readGoldFiles } from "../node/gold.ts";
import { openText } from "../node/input.ts";
import { readModel } from "../node/models.ts";
import { count, percent } from "../pack/format.ts";
import { loadAnySegmenterIn } from "../pack/kinds.ts";
import {
  type Confusion,
  DEFAULT_ERRORS,
  evaluateGuesses,
  evaluateSegmenter,
  type SegmentationEvaluation,
} from "../segment/evaluate.ts";
import { readSeenWords } from "../segment/seen-words.ts";
import { encodingOption, jsonOption, modelOption, wholeNumber } from "./options.ts";
import { asJson, asTable, emit, withJob } from "./terminal.ts";

interface EvalFlags {
  model?: string;
  guess?: string;
  seen?: string[];
  errors: number;
  json?: boolean;
  encoding?: string;
}

export function defineEval(command: Command): void {
  command
    .command("eval")
    .description("score a model, or another tool's output, against labelled words")
    .argument("<gold...>", "files of word TAB morph morph ...")
    .addOption(modelOption().makeOptionMandatory(false).conflicts("guess"))
    .option("--guess <file>", "another tool's output in the gold's format, in place of a model")
    .option("--seen <files...>", "the training text or gold, to score seen and unseen words apart")
    .option("--errors <n>", "how many of the commonest errors to list", wholeNumber, DEFAULT_ERRORS)
    .addOption(jsonOption())
    .addOption(encodingOption())
    .action(evaluate);
}

async function evaluate(paths: string[], flags: EvalFlags): Promise<void> {
  const { model, guess, errors } = flags;
  const evaluation = await withJob({}, async (job) => {
    const seenIn = (path: string) => readSeenWords(openText(path, flags));
    const gold = await readGoldFiles(paths, { ...flags, ...job });
    const seen = flags.seen && (await Promise.all(flags.seen.map(seenIn))).flat();
    const options = { ...job, seen, errors };
    if (model !== undefined) return evaluateSegmenter(await readModel(model, loadAnySegmenterIn), gold, options);
    if (guess !== undefined) return evaluateGuesses(await readGoldFiles([guess], { ...flags, ...job }), gold, options);
    throw new IzwiError("there is nothing to score; give a model with -m, or another tool's output with --guess");
  });
  await emit(flags.json ? asJson(evaluation) : summary(evaluation));
}

function summary(evaluation: SegmentationEvaluation): string {
  const { confusions, wrongWords } = evaluation;
  return [scoreTable(evaluation), ...errorTable("as in", confusions), ...errorTable("word", wrongWords)].join("\n");
}

function scoreTable({ all, seen, unseen }: SegmentationEvaluation): string {
  const groups = Object.entries({ all, seen, unseen }).flatMap(([name, scores]) => (scores ? { name, ...scores } : []));
  const rowsFor = (name: string, figures: PrecisionRecall[]) => [
    [`${name} precision`, ...figures.map(({ precision }) => percent(precision))],
    [`${name} recall`, ...figures.map(({ recall }) => percent(recall))],
    [`${name} F1`, ...figures.map(({ f1 }) => percent(f1))],
  ];
  const boundaries = groups.flatMap(({ boundaries }) => boundaries ?? []);
  const morphemes = groups.map(({ morphemes }) => morphemes);
  return asTable([
    ["", ...groups.map(({ name }) => name)],
    ["words", ...groups.map(({ words }) => count(words))],
    ...(all.boundaries ? rowsFor("boundary", boundaries) : []),
    ...rowsFor("morpheme", morphemes),
    ["word accuracy", ...groups.map(({ wordAccuracy }) => percent(wordAccuracy))],
  ]);
}

function errorTable(wordHeading: string, errors: Confusion[]): string[] {
  const shown = (morphs: string[]) => morphs.join("|") || "(nothing)";
  const rows = errors.map((error) => [shown(error.guess), shown(error.gold), error.word, count(error.count)]);
  return rows.length > 0 ? [asTable([["guess", "gold", wordHeading, "times"], ...rows], 3)] : [];
}
