import { type Command, Option } from "commander";
import { IzwiError } from "../core/errors.ts";
import type { Job } from "../core/job.ts";
import { readDocumentFiles } from "../node/bitext.ts";
import { readLanguage } from "../node/languages.ts";
import { checkOutput } from "../node/output.ts";
import { count } from "../pack/format.ts";
import { joinLines } from "../text/lines.ts";
import { FILTER_REASONS } from "../translate/bitext/filter.ts";
import {
  DROP_REASONS,
  type DropReason,
  type PreparedBitext,
  type PrepareOptions,
  prepareBitext,
  prepareDocuments,
  SPLITS,
} from "../translate/bitext/prepare.ts";
import { tsvRow } from "../translate/bitext/tsv.ts";
import { formatTmx, formatTsv } from "../translate/bitext/write.ts";
import { addBitextOptions, type BitextFlags, bitextPaths, readNamedBitext } from "./bitext-options.ts";
import { jsonOption, outputOption } from "./options.ts";
import { asJson, asTable, emit, withJob } from "./terminal.ts";

interface Flags extends BitextFlags, Pick<PrepareOptions, "split" | "wrapped" | "keep"> {
  sourceDocuments?: string[];
  targetDocuments?: string[];
  output?: string;
  outputSource?: string;
  outputTarget?: string;
  dropped?: string;
  json?: boolean;
}

const LABELS: Record<DropReason, string> = {
  unaligned: "sentences without a translation",
  empty: "an empty side",
  duplicate: "duplicate",
  untranslated: "untranslated",
  language: "another language",
  length: "unlike in length",
  misaligned: "misaligned",
};
const PAIR_FLAGS = ["source", "target", "bitext"];

const isTmx = (path?: string) => /\.tmx(\.gz)?$/i.test(path ?? "");

export function definePrepare(command: Command): void {
  addBitextOptions(command.command("prepare").description("make a clean bitext from raw pairs or unaligned documents"))
    .addOption(
      new Option("--source-documents <paths...>", "unaligned documents: files or folders").conflicts(PAIR_FLAGS),
    )
    .addOption(
      new Option("--target-documents <paths...>", "their translations, in the same order").conflicts(PAIR_FLAGS),
    )
    .addOption(
      new Option(
        "--split <where>",
        "clauses also cuts at ; and : (default: sentences for documents, else none)",
      ).choices(SPLITS),
    )
    .option("--wrapped", "in documents, only a blank line ends a paragraph")
    .addOption(new Option("--keep <reasons...>", "drop no pair for these").choices(["duplicate", ...FILTER_REASONS]))
    .addOption(outputOption("the pairs: TMX if it ends in .tmx, else TSV").conflicts(["outputSource", "outputTarget"]))
    .option("--output-source <file>", "where to write the source side alone")
    .option("--output-target <file>", "where to write the target side alone")
    .option("--dropped <file>", "where to write what was dropped: reason, source and target, as TSV")
    .addOption(jsonOption())
    .action(prepare);
}

async function prepare(flags: Flags): Promise<void> {
  checkOutputs(flags);
  const [sourceProfile, targetProfile] = [await readLanguage(flags.sourceLang), await readLanguage(flags.targetLang)];
  const { split, wrapped, keep } = flags;
  const { bitext, dropped, counts } = await withJob({}, (job) =>
    readAndPrepare(flags, { sourceProfile, targetProfile, split, wrapped, keep, ...job }),
  );
  if (flags.dropped !== undefined) {
    await emit(joinLines(dropped.map(({ reason, source, target }) => tsvRow([reason, source, target]))), flags.dropped);
  }
  const rows = DROP_REASONS.map((reason) => [`dropped: ${LABELS[reason]}`, count(counts[reason])]);
  if (!flags.json) process.stderr.write(asTable([...rows, ["pairs kept", count(counts.kept)]]));
  if (counts.kept === 0)
    throw new IzwiError("no pair is left; check the files and their languages, or see why with --dropped");

  if (flags.outputSource !== undefined) {
    await emit(joinLines(bitext.source), flags.outputSource);
    await emit(joinLines(bitext.target), flags.outputTarget);
  } else {
    const languages = { sourceLang: sourceProfile.code, targetLang: targetProfile.code };
    await emit(isTmx(flags.output) ? formatTmx(bitext, languages) : formatTsv(bitext), flags.output);
  }
  if (flags.json) await emit(asJson(counts));
}

async function readAndPrepare(flags: Flags, options: PrepareOptions & Job): Promise<PreparedBitext> {
  const { sourceDocuments, targetDocuments } = flags;
  if (!sourceDocuments && !targetDocuments) return prepareBitext(await readNamedBitext(flags), options);
  if (!sourceDocuments || !targetDocuments)
    throw new IzwiError("give --source-documents and --target-documents together");
  return prepareDocuments(await readDocumentFiles(sourceDocuments, targetDocuments, flags), options);
}

function checkOutputs(flags: Flags): void {
  const { output, outputSource, outputTarget, sourceDocuments = [], targetDocuments = [] } = flags;
  if ((outputSource === undefined) !== (outputTarget === undefined)) {
    throw new IzwiError("give --output-source and --output-target together");
  }
  if (isTmx(output) && !(flags.sourceLang && flags.targetLang)) {
    throw new IzwiError("TMX names its languages; give --source-lang and --target-lang");
  }
  if (flags.json && (output ?? outputSource) === undefined) {
    throw new IzwiError("--json prints the counts; name a file for the pairs with -o");
  }
  const inputs = [...bitextPaths(flags), ...sourceDocuments, ...targetDocuments];
  const outputs = [output, outputSource, outputTarget, flags.dropped].filter((path) => path !== undefined);
  for (const [index, path] of outputs.entries()) checkOutput(path, [...inputs, ...outputs.slice(0, index)]);
}
