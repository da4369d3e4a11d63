// Prunes a model to a size, rather than by a threshold.
import { sum } from "../../core/arrays.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { storedBytes } from "../../core/model-file.ts";
import type { CountedLevel, WeightedLevel } from "./levels.ts";
import { NgramModel } from "./model.ts";
import { keepOnly, lossesOf } from "./prune.ts";

/** What a model was made from. */
interface Makings {
  levels: WeightedLevel[];
  counted: CountedLevel[];
  /** The levels again, smoothed in the knowledge that only the selected n-grams will stay. */
  resmooth(selection: Uint8Array[]): WeightedLevel[];
  recipe: Parameters<typeof NgramModel.of>[1];
}

/** An n-gram's grade is the leading bits of its loss as a float, which sort as the losses do. */
const GRADE_SHIFT = 15;
const GRADES = 2 ** (31 - GRADE_SHIFT);
/** The aim is this share below the size. Within the second share of the aim, the next try will be close enough. */
const SLACK = 0.01;
const NEAR = 0.2;
const ROUNDS_TO_GROW = 4;

export const bytesOf = (model: NgramModel): number => storedBytes(model.store());

/** For each order. A context or suffix is worth at least as much as any n-gram that needs it. */
function gradesOf({ levels, counted }: Makings): Uint16Array[] {
  const grades = levels.map(({ units }) => new Uint16Array(units.length));
  for (let depth = levels.length - 1; depth > 0; depth--) {
    raiseGrades(
      levels[depth],
      new Int32Array(lossesOf(levels, counted, depth).buffer),
      grades[depth],
      grades[depth - 1],
    );
  }
  return grades;
}

function raiseGrades(
  { starts, suffixes }: WeightedLevel,
  losses: Int32Array,
  own: Uint16Array,
  below: Uint16Array,
): void {
  for (let context = 0; context < below.length; context++) {
    for (let ngram = starts[context]; ngram < starts[context + 1]; ngram++) {
      const grade = Math.max(own[ngram], losses[ngram] >> GRADE_SHIFT);
      own[ngram] = grade;
      if (below[context] < grade) below[context] = grade;
      if (below[suffixes[ngram]] < grade) below[suffixes[ngram]] = grade;
    }
  }
}

/** The best n-grams beyond the unigrams, no more than `count` of them. */
function selectBest(grades: Uint16Array[], count: number): Uint8Array[] {
  const tally = new Int32Array(GRADES);
  for (const level of grades.slice(1)) for (let ngram = 0; ngram < level.length; ngram++) tally[level[ngram]]++;
  let least = GRADES;
  for (let taken = 0; least > 0 && taken + tally[least - 1] <= count; ) taken += tally[--least];
  return grades.map((level) => {
    const keep = new Uint8Array(level.length);
    for (let ngram = 0; ngram < level.length; ngram++) keep[ngram] = level[ngram] >= least ? 1 : 0;
    return keep;
  });
}

/** The model with as many of its most useful n-grams as fit in `maxBytes`; or its unigrams, if not even they do. */
export async function shrink(whole: NgramModel, makings: Makings, maxBytes: number, job: Job): Promise<NgramModel> {
  const grades = gradesOf(makings);
  const keeping = (count: number, isFinal: boolean) => {
    const selection = selectBest(grades, count);
    const kept = keepOnly(isFinal ? makings.resmooth(selection) : makings.levels, selection);
    // An order with no n-grams would still take room for those below it.
    const used = kept.filter(({ units }) => units.length > 0);
    return NgramModel.of(used, { ...makings.recipe, order: used.length, prunedToSize: true });
  };
  const aim = maxBytes * (1 - SLACK);
  const isNear = (bytes: number) => Math.abs(bytes / aim - 1) < NEAR;
  let count = Math.max(0, Math.floor((sum(whole.ngrams.slice(1)) * aim) / bytesOf(whole)));
  // Smoothing again hardly changes the size, so it waits until that is about right.
  for (let round = 0, isFinal = isNear(bytesOf(whole)); ; round++) {
    await checkpoint(job, "pruning", Math.min(round, ROUNDS_TO_GROW), ROUNDS_TO_GROW);
    const model = keeping(count, isFinal);
    const bytes = bytesOf(model);
    if (isFinal && (bytes <= maxBytes || count === 0)) return model;
    // Many n-grams may share a grade, so a model that stays too large is cut more and more boldly.
    const boldness = 1 - SLACK * Math.max(0, round - ROUNDS_TO_GROW) ** 2;
    count = Math.max(0, Math.floor((boldness * count * aim) / bytes));
    isFinal ||= isNear(bytes) || round + 1 === ROUNDS_TO_GROW;
  }
}
