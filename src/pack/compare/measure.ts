import type { Job } from "../../core/job.ts";
import { secondsNow } from "../../lm/budget.ts";
import { scoreLines } from "../../lm/score.ts";
import type { TextModel } from "../../lm/text-model.ts";
import type { Corpus } from "../../text/corpus.ts";
import { fileBytes } from "../budget.ts";
import { lineLengths, linesOfCorpus, sizeOf } from "../excerpts.ts";
import type { Figures, ModelResult } from "../findings.ts";
import { estimateOf } from "../summarize.ts";
import { lossCurves } from "./curves.ts";

/** All that a comparison says of a model, but for what it is called and how it was trained. */
export async function measure(
  model: TextModel,
  { dev, test }: { dev: Corpus; test?: Corpus },
  job: Job,
): Promise<Omit<ModelResult, "name" | "type" | "trainingSeconds">> {
  const { figures, seconds } = await figuresOn(model, dev, job);
  return {
    units: model.components.map(({ unit }) => unit),
    dev: figures,
    test: test && (await figuresOn(model, test, job)).figures,
    bytes: fileBytes(model.store()),
    charactersPerSecond: sizeOf(dev).characters / seconds,
    curves: lossCurves(model),
  };
}

async function figuresOn(model: TextModel, corpus: Corpus, job: Job): Promise<{ figures: Figures; seconds: number }> {
  const lines = linesOfCorpus(corpus);
  const estimate = (bits: Float64Array) => estimateOf(bits, lineLengths(corpus), job.seed);
  const start = secondsNow();
  const alone = await scoreLines(model, lines, job);
  const seconds = secondsNow() - start;
  const line = estimate(alone);
  const readsDocuments = model.gate || model.components.some(({ unitModel }) => unitModel.reader);
  const document = readsDocuments ? estimate(await scoreLines(model, lines, { ...job, document: true })) : line;
  return { figures: { line, document }, seconds };
}
