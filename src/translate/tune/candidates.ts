import { concatenate } from "../../core/arrays.ts";
import { arrayOf, type Stored } from "../../core/model.ts";
import { BLEU_STATISTICS, BleuReferences, bleuOf, ChrfReferences, chrfOf } from "../../metrics/translation/index.ts";
import type { Bitext } from "../bitext/bitext.ts";
import { FEATURE_COUNT } from "../features.ts";
import { withoutJoins } from "../units/joins.ts";
import type { Errand } from "../workers.ts";

/** Translations of one sentence: a row of features and a row of statistics for each. */
export interface Candidates {
  features: Float32Array;
  statistics: Int32Array;
}

const CANDIDATES = 50;
/** The one translation of a line with no words. */
const NOTHING = { steps: [], features: new Float32Array(FEATURE_COUNT) };

/** A row has BLEU's statistics, then the reference's length in units, and chrF in hundredths times that length. */
export const REFERENCE_UNITS = BLEU_STATISTICS;
const WEIGHTED_CHRF = BLEU_STATISTICS + 1;
export const STATISTICS = BLEU_STATISTICS + 2;
/** BLEU alone would rather leave a doubtful word out. chrF gives credit for part of one, and for recall. */
const CHRF_WEIGHT = 0.5;

/** What tuning raises, for a sum of rows. It moves by about as much as BLEU does. */
export const qualityOf = (totals: Float64Array): number =>
  (bleuOf(totals) + (CHRF_WEIGHT * totals[WEIGHTED_CHRF]) / (100 * totals[REFERENCE_UNITS])) / (1 + CHRF_WEIGHT / 2);

/** The rows of some translations. They are counted in the decoder's own units, which spares writing each one out. */
export function statisticsOf(translations: readonly string[][], reference: string[]): Int32Array {
  const lettersOf = (units: string[]) => withoutJoins(units.join(""));
  const bleu = new BleuReferences([reference]);
  const chrf = new ChrfReferences([lettersOf(reference)]);
  const rows = new Int32Array(STATISTICS * translations.length);
  for (const [row, units] of translations.entries()) {
    rows.set(bleu.statistics(units), STATISTICS * row);
    rows[STATISTICS * row + REFERENCE_UNITS] = reference.length;
    rows[STATISTICS * row + WEIGHTED_CHRF] = 100 * chrfOf(chrf.statistics(lettersOf(units))) * reference.length;
  }
  return rows;
}

export const sizeOf = ({ statistics }: Candidates): number => statistics.length / STATISTICS;

export const findCandidates: Errand<Bitext, Candidates[]> = {
  name: "find candidates",
  run: (translator, { source, target }) =>
    source.map((line, pair) => {
      const passages = [...translator.search(line, CANDIDATES)];
      const derivations = passages.at(-1)?.derivations ?? [NOTHING];
      // What earlier passages add to the features is the same for every candidate.
      const opening = passages.slice(0, -1).flatMap((passage) => passage.derivations[0].steps);
      const features = new Float32Array(FEATURE_COUNT * derivations.length);
      for (const [row, derivation] of derivations.entries()) features.set(derivation.features, FEATURE_COUNT * row);
      const translations = derivations.map(({ steps }) => translator.unitsIn(opening.concat(steps)));
      return { features, statistics: statisticsOf(translations, translator.reader.target.foldedUnitsOf(target[pair])) };
    }),
};

export const merge = (lists: readonly Candidates[]): Candidates => ({
  features: concatenate(
    Float32Array,
    lists.map(({ features }) => features),
  ),
  statistics: concatenate(
    Int32Array,
    lists.map(({ statistics }) => statistics),
  ),
});

export const packLists = (lists: readonly Candidates[]): Stored["arrays"] => ({
  ...merge(lists),
  sizes: Int32Array.from(lists, sizeOf),
});

export function unpackLists(stored: Stored): Candidates[] {
  const features = arrayOf(stored, "features", Float32Array);
  const statistics = arrayOf(stored, "statistics", Int32Array);
  let end = 0;
  return Array.from(arrayOf(stored, "sizes", Int32Array), (size) => {
    end += size;
    return {
      features: features.subarray(FEATURE_COUNT * (end - size), FEATURE_COUNT * end),
      statistics: statistics.subarray(STATISTICS * (end - size), STATISTICS * end),
    };
  });
}
