import { resumed } from "../../core/checkpoints.ts";
import { inPlace, type Task } from "../../core/executor.ts";
import { workEach } from "../../core/job.ts";
import { fingerprintOf } from "../../core/model-file.ts";
import type { Segmenter } from "../../segment/segmenter.ts";
import { type Corpus, readCorpus } from "../../text/corpus.ts";
import { type Alignment, alignCorpora } from "../align/index.ts";
import { cutSource, type SourceText } from "../phrases/source-text.ts";
import { SourceCutter } from "../units/source.ts";
import type { Settled } from "./options.ts";
import { segmenterFor, stemsOf } from "./segmenters.ts";
import type { TargetSide } from "./target-side.ts";

/** The source text as a lattice, with each of its paths aligned to the translations. */
export interface SourceSide {
  text: SourceText;
  stems: string[];
  paths: { segmenter: Segmenter; units: Corpus; alignment: Alignment }[];
}

export const alignPath: Task<[source: Corpus, target: Corpus], Alignment> = {
  name: "align path",
  run: ([source, target], signal) => alignCorpora(source, target, { signal }),
};

export async function alignSource(lines: string[], target: TargetSide, options: Settled): Promise<SourceSide> {
  const { sourceLanguage: language, executor = inPlace, checkpoints, signal } = options;
  const corpus = await readCorpus(lines, options);
  const stems = stemsOf(corpus, language);
  const segmenters: Segmenter[] = [];
  for (const unit of options.units) segmenters.push(await segmenterFor(unit, stems, language, options));
  const text = cutSource(corpus, new SourceCutter(language, segmenters, target.units));

  const paths = await workEach(options, "aligning words", segmenters, async (segmenter, path) => {
    const units = text.unitsOn(path);
    const { arrays } = await resumed(
      checkpoints,
      `links-${fingerprintOfCorpora(units, target.translations)}`,
      async () => {
        const arrays = await executor.run(alignPath, [units, target.translations], signal);
        return { kind: "alignment", settings: {}, arrays };
      },
    );
    return { segmenter, units, alignment: arrays as Alignment };
  });
  return { text, stems: stems.words, paths };
}

const fingerprintOfCorpora = (...corpora: Corpus[]): string =>
  fingerprintOf({
    kind: "corpora",
    settings: { words: corpora.map(({ words }) => words) },
    arrays: Object.fromEntries(corpora.map(({ ids }, side) => [side, ids])),
  });
