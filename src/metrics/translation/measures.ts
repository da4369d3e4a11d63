import { BLEU_STATISTICS, BleuReferences, bleuOf } from "./bleu.ts";
import { CHRF_STATISTICS, ChrfReferences, chrfOf } from "./chrf.ts";
import { TER_STATISTICS, TerReferences, terOf } from "./ter.ts";

export const MEASURE_NAMES = ["chrf", "bleu", "ter"] as const;
export type MeasureName = (typeof MEASURE_NAMES)[number];
export type ByMeasure<T> = Record<MeasureName, T>;

export interface Measure {
  title: string;
  /** In sacreBLEU's notation. */
  settings: string;
  /** The length of a row of statistics. */
  width: number;
  References: new (references: readonly string[]) => { statistics(hypothesis: string): ArrayLike<number> };
  scoreOf(statistics: ArrayLike<number>): number;
}

export const MEASURES: ByMeasure<Measure> = {
  chrf: {
    title: "chrF",
    settings: "case:mixed|eff:yes|nc:6|nw:0|space:no",
    width: CHRF_STATISTICS,
    References: ChrfReferences,
    scoreOf: chrfOf,
  },
  bleu: {
    title: "BLEU",
    settings: "case:mixed|eff:no|tok:13a|smooth:exp",
    width: BLEU_STATISTICS,
    References: BleuReferences,
    scoreOf: bleuOf,
  },
  ter: {
    title: "TER",
    settings: "case:lc|tok:tercom|norm:no|punct:yes|asian:no",
    width: TER_STATISTICS,
    References: TerReferences,
    scoreOf: terOf,
  },
};

export const byMeasure = <T>(make: (name: MeasureName) => T): ByMeasure<T> => ({
  chrf: make("chrf"),
  bleu: make("bleu"),
  ter: make("ter"),
});
