import type { Command } from "commander";
import type { ErrorRates } from "../metrics/error-rate.ts";
import { openText } from "../node/input.ts";
import { readModel } from "../node/models.ts";
import { checkOutput } from "../node/output.ts";
import { count } from "../pack/format.ts";
import { loadTextModel } from "../pack/kinds.ts";
import { evaluateRescoring, type RescoringEvaluation } from "../rescore/evaluate.ts";
import { readNbest, withReferences } from "../rescore/read.ts";
import { DEFAULT_WEIGHTS, type RescoredList, rescore, type Weights } from "../rescore/rescore.ts";
import { joinLines } from "../text/lines.ts";
import { encodingOption, jsonOption, modelOption, number, outputOption, seedOption } from "./options.ts";
import { asJson, asTable, emit, withJob } from "./terminal.ts";

interface Flags extends Partial<Weights> {
  model: string;
  acCost?: string;
  lmCost?: string;
  acousticScale?: number;
  asWritten?: boolean;
  ref?: string;
  eval?: boolean;
  tune?: boolean;
  json?: boolean;
  output?: string;
  encoding?: string;
  seed: number;
}

export function define(command: Command): void {
  command
    .argument("[lists]", "JSON lines, or Kaldi's rows of utterance-N and words (default: standard input)")
    .addOption(modelOption())
    .option("--weight <x>", `on the model's cost (default: ${DEFAULT_WEIGHTS.weight})`, number)
    .option(
      "--penalty <x>",
      "for each word; below 0 it favours more words (default: neutral about length, or 0 with --weight)",
      number,
    )
    .option("--ac-cost <file>", "Kaldi's acoustic costs")
    .option("--lm-cost <file>", "Kaldi's graph costs")
    .option("--acoustic-scale <x>", "on Kaldi's acoustic costs (default: 0.1)", number)
    .option(
      "--first-pass-weight <x>",
      "on the recogniser's own language model",
      number,
      DEFAULT_WEIGHTS.firstPassWeight,
    )
    .option("--as-written", "do not suit case and punctuation to the model, or to the references")
    .option("--eval", "print error rates against the lists' references, not transcripts")
    .option("--ref <file>", "the same, against these references: an id and words, or a line for each list")
    .option("--tune", "the same, and find the weights with the fewest word errors")
    .addOption(jsonOption())
    .addOption(outputOption("the result (default: standard output)"))
    .addOption(encodingOption())
    .addOption(seedOption())
    .action(run);
}

async function run(path: string | undefined, flags: Flags): Promise<void> {
  const { acCost, lmCost, acousticScale, ref, output } = flags;
  if (output !== undefined) checkOutput(output, [path, flags.model, acCost, lmCost, ref]);
  const model = await readModel(flags.model, loadTextModel);
  const [acousticCosts, lmCosts, references] = [acCost, lmCost, ref].map((file) =>
    file === undefined ? undefined : openText(file, flags),
  );
  const lists = readNbest(openText(path ?? [], flags), { acousticCosts, lmCosts, acousticScale });
  if (!references && !flags.eval && !flags.tune) return emit(transcripts(rescore(model, lists, flags), flags), output);

  const evaluation = await withJob({ ...flags, threads: 1 }, async (job) =>
    evaluateRescoring(model, references ? await withReferences(lists, references, job.onWarning) : lists, {
      ...flags,
      ...job,
    }),
  );
  await emit(flags.json ? asJson(evaluation) : summary(evaluation), output);
}

async function* transcripts(batches: AsyncIterable<RescoredList[]>, { json }: Flags): AsyncGenerator<string> {
  const best = ({ id, hypotheses }: RescoredList) => [id, hypotheses[0]?.text].filter(Boolean).join(" ");
  const whole = ({ id, hypotheses, reference }: RescoredList) => JSON.stringify({ id, hypotheses, reference });
  for await (const batch of batches) yield joinLines(batch.map(json ? whole : best));
}

function summary({
  before,
  after,
  oracle,
  weights,
  lengthNeutral,
  hasFirstPass,
  lists,
  references,
  compared,
}: RescoringEvaluation): string {
  const row = (name: string, rates: ErrorRates) => [
    name,
    ...[rates.wordErrorRate, rates.characterErrorRate].map((rate) => `${(100 * rate).toFixed(2)}%`),
  ];
  const ignored = [compared.hasCase ? [] : "case", compared.hasPunctuation ? [] : "punctuation"].flat().join(" and ");
  const firstPass = hasFirstPass ? ` --first-pass-weight ${weights.firstPassWeight}` : "";
  return joinLines([
    asTable([
      ["", "word errors", "character errors"],
      row("before", before),
      row("after", after),
      row("oracle", oracle),
    ]),
    `${count(lists)} lists, ${count(references.words)} reference words${ignored && `, ignoring ${ignored}`}`,
    lengthNeutral
      ? "untuned and neutral about length; --tune finds weights"
      : `--weight ${weights.weight} --penalty ${weights.penalty}${firstPass}`,
  ]);
}
