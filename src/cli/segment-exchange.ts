// The code for the formats is loaded only by the command that runs it.
import { Argument, type Command, Option } from "commander";
import { IzwiError } from "../core/errors.ts";
import { openText } from "../node/input.ts";
import { readModel, writeModel } from "../node/models.ts";
import { checkOutput, writeAtomically } from "../node/output.ts";
import { loadSegmenterIn } from "../pack/kinds.ts";
import type { Agreement } from "../segment/exchange/agreement.ts";
import type { ExportedTokenizer } from "../segment/exchange/export.ts";
import { DEFAULT_FITTED_SIZE, TOKENIZER_FORMATS, type TokenizerFormat } from "../segment/exchange/tokenizer.ts";
import { countWords } from "../text/corpus.ts";
import { encodingOption, jsonOption, modelOption, outputOption, seedOption, wholeNumber } from "./options.ts";
import { asJson, asTable, emit, withJob } from "./terminal.ts";

interface ExportFlags {
  model: string;
  format?: TokenizerFormat;
  vocabSize?: number;
  output: string;
  encoding?: string;
  seed: number;
  json?: boolean;
}

export function defineExchange(command: Command): void {
  command
    .command("export")
    .description("write a Hugging Face tokenizer.json or a SentencePiece .model")
    .addArgument(
      new Argument("[text...]", "text to fit and check it on (- for standard input); bpe and unigram need none"),
    )
    .addOption(modelOption())
    .addOption(new Option("--format <name>", "(default: by the ending, .json or .model)").choices(TOKENIZER_FORMATS))
    .option("--vocab-size <n>", `the most ids of an approximation (default: ${DEFAULT_FITTED_SIZE})`, wholeNumber)
    .addOption(outputOption("the tokenizer").makeOptionMandatory())
    .addOption(encodingOption())
    .addOption(seedOption())
    .addOption(jsonOption())
    .action(exportSegmenter);
  command
    .command("import")
    .description("make a segmenter of a Hugging Face tokenizer.json or a SentencePiece .model")
    .argument("<file>", "a unigram or BPE tokenizer")
    .addOption(outputOption("the segmenter").makeOptionMandatory())
    .action(importSegmenter);
}

async function exportSegmenter(paths: string[], flags: ExportFlags): Promise<void> {
  const { model, output, vocabSize: vocabularySize, format = formatOf(output) } = flags;
  checkOutput(output, [...paths, model]);
  const { exportTokenizer } = await import("../segment/exchange/export.ts");
  const segmenter = await readModel(model, loadSegmenterIn);
  const { bytes, ...summary } = await withJob(flags, async (job) => {
    const words = paths.length > 0 ? await countWords(openText(paths, flags), job) : undefined;
    return exportTokenizer(segmenter, { format, words, vocabularySize, ...job });
  });
  await writeAtomically(output, [bytes]);
  await emit(flags.json ? asJson({ format, ...summary }) : describe(summary));
}

function formatOf(file: string): TokenizerFormat {
  if (/\.json(\.gz)?$/i.test(file)) return "huggingface";
  if (/\.model(\.gz)?$/i.test(file)) return "sentencepiece";
  throw new IzwiError("the name does not say which format to write; end it in .json or .model, or give --format", {
    file,
  });
}

function describe(summary: Omit<ExportedTokenizer, "bytes">): string {
  const { method, vocabularySize, isApproximation, agreement, heldOutAgreement } = summary;
  const origin = isApproximation
    ? "an approximation, fitted to the segmenter's cuts"
    : "the segmenter's own vocabulary";
  const heading = `A ${method} tokenizer of ${vocabularySize} ids: ${origin}.\n`;
  if (!agreement) return heading;
  const rows = [["Agreement on", "words", "cut alike %", "boundary F1", "cuts kept %"], row("the text", agreement)];
  if (heldOutAgreement) rows.push(row("rare words not fitted", heldOutAgreement));
  return heading + asTable(rows);
}

const row = (label: string, { words, cutAlike, boundaryF1, boundaryRecall }: Agreement) => [
  label,
  String(words),
  ...[cutAlike, boundaryF1, boundaryRecall].map((share) => (100 * share).toFixed(2)),
];

async function importSegmenter(path: string, { output }: { output: string }): Promise<void> {
  checkOutput(output, [path]);
  const { readTokenizer } = await import("../node/tokenizers.ts");
  await writeModel(output, await readTokenizer(path));
}
