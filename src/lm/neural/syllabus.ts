import { concatenate } from "../../core/arrays.ts";
import { type Job, runEach } from "../../core/job.ts";
import type { Stored } from "../../core/model.ts";
import { LINE_END } from "../../text/scanner.ts";
import { type Counting, countTask, linkTask } from "./counts.ts";
import type { Shape } from "./shape.ts";
import type { UnitTable } from "./unit-table.ts";

/** Folds are stretches of the text, so that the others lack a fold's topics and names, as they will a new text's. */
export interface Folding {
  /** For each text. */
  folds: number;
  /** What a longer text has beyond this many units is counted, but not taught. */
  mostUnits: number;
}

export interface Syllabus {
  /** The text that is taught, its links, the unit table and each fold's n-gram models: what a thread needs. */
  stored: Stored;
  units: Int32Array;
  /** Where each fold begins in `units`, and then where the last ends. */
  foldStarts: Int32Array;
  /** The folds of the first text come first, and end here. */
  ownEnd: number;
  /** The models of the whole first text, as parts of a neural model. */
  ngrams: Record<string, Stored>;
  /** The same of `all`, if the first text is only a part of that. */
  recounted?: Record<string, Stored>;
}

function foldsOf(units: Int32Array, { folds, mostUnits }: Folding): [number, number][] {
  const lineAfter = (at: number) => (at < 1 ? 0 : units.indexOf(LINE_END, Math.floor(at) - 1) + 1);
  return Array.from({ length: folds }, (_, fold): [number, number] => {
    const start = (fold * units.length) / folds;
    return [lineAfter(start), lineAfter(start + Math.min(units.length, mostUnits) / folds)];
  }).filter(([start, end]) => end > start);
}

/** `texts` are the model's own, and then those of related languages. Each is advised by counts of itself alone. */
export async function prepareSyllabus(
  texts: readonly Int32Array[],
  { dev, all }: { dev: Int32Array; all?: Int32Array },
  plan: { shape: Shape; table: UnitTable; recipe: Omit<Counting["recipe"], "order"> } & Folding,
  job: Job,
): Promise<Syllabus> {
  const { shape, table } = plan;
  const { forms } = table;
  const kinds = shape.orders.map((order, index) => ({
    forms,
    recipe: { ...plan.recipe, order },
    isWithinWord: index > 0,
  }));
  const wholeInputs = kinds.map((kind) => ({ ...kind, units: texts[0], tuning: dev }));
  const whole = await runEach(job, "counting", countTask, wholeInputs);
  const fitted = kinds.map((kind, index) => ({ ...kind, tuning: whole[index].discounts }));
  const recount = (units: Int32Array) =>
    runEach(
      job,
      "counting",
      countTask,
      fitted.map((kind) => ({ ...kind, units })),
    );
  const asParts = (models: typeof whole) =>
    Object.fromEntries(models.map(({ model }, index) => [`ngrams${index + 1}`, model]));

  const folds = texts.flatMap((units) => foldsOf(units, plan).map((without) => ({ units, without })));
  const foldInputs = folds.flatMap((fold) => fitted.map((kind) => ({ ...kind, ...fold })));
  const counted = await runEach(job, "counting folds", countTask, foldInputs);

  const stretches = folds.map(({ units, without }) => units.slice(...without));
  const foldStarts = new Int32Array(folds.length + 1);
  for (const [fold, { length }] of stretches.entries()) foldStarts[fold + 1] = foldStarts[fold] + length;
  const linkInputs = stretches.map((units, fold) => ({ units, forms, offset: foldStarts[fold] }));
  const links = concatenate(Int32Array, shape.cache ? await runEach(job, "finding repeats", linkTask, linkInputs) : []);
  const units = concatenate(Int32Array, stretches);
  const parts = counted.map(({ model }, at) => [
    `${Math.floor(at / kinds.length)}.ngrams${(at % kinds.length) + 1}`,
    model,
  ]);
  return {
    stored: {
      kind: "syllabus",
      settings: shape,
      arrays: { ...table, units, links, foldStarts },
      parts: Object.fromEntries(parts),
    },
    units,
    foldStarts,
    ownEnd: foldStarts[folds.filter((fold) => fold.units === texts[0]).length],
    ngrams: asParts(whole),
    recounted: all && asParts(await recount(all)),
  };
}
