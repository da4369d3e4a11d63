// What `build` and `compareModels` found, as plain data. The tables, the reports and `--json` all show this.

export interface TextSize {
  lines: number;
  words: number;
  /** As bits per character counts them: code points, and one for each line's end. */
  characters: number;
}

/** Bits per character on the dev text, with a 95% bootstrap interval over its lines. */
export interface Estimate {
  bitsPerCharacter: number;
  low: number;
  high: number;
}

/** One unit, such as "syllable" or "unigram 500", at one order. */
export interface Trial extends Estimate {
  unit: string;
  order: number;
  ngrams: number;
}

export interface Choice extends Estimate {
  /** One model, or the members of a mixture. */
  components: { unit: string; order: number; ngrams: number; weight: number }[];
  /** Bits per character saved over the best trial, with a paired 95% bootstrap interval. Negative if it is worse. */
  gain: Estimate;
}

export interface Findings {
  language: { code: string; name: string };
  train: TextSize;
  /** `heldOut` if it was taken from the training text. The pack is then trained on both parts, after the comparison. */
  dev: TextSize & { heldOut: boolean };
  trials: Trial[];
  /** The best of the n-gram models. It is packed, unless `architectures` names another. */
  choice: Choice;
  /** Only if `build` was given minutes. */
  architectures?: Architectures;
}

/** Bits per character on one text. */
export interface Figures {
  /** With each line scored alone. */
  line: Estimate;
  /** With earlier lines as context. */
  document: Estimate;
}

/** How a neural component's training went, in bits for each of its units. */
export interface LossCurve {
  unit: string;
  points: { step: number; train: number; dev: number }[];
}

export interface ModelResult {
  /** Such as "class, word". */
  name: string;
  type: string;
  /** Of its components. */
  units: string[];
  dev: Figures;
  test?: Figures;
  /** Of its file. */
  bytes: number;
  trainingSeconds: number;
  /** In scoring the dev lines alone. */
  charactersPerSecond: number;
  curves: LossCurve[];
}

export interface Standings {
  /** The best on the dev lines first. */
  models: ModelResult[];
  skipped: { name: string; reason: string }[];
}

/** The name of `choice` among the architectures. */
export const NGRAM_CHOICE = "chosen n-grams";

export interface Architectures extends Standings {
  /** The name of the model in the pack. Any that rank above it did not fit the size. */
  packed: string;
}

export interface ModelComparison extends Standings, Pick<Findings, "language" | "train" | "dev"> {
  test?: TextSize;
  minutes: number;
}

/** What the report shows of one unit, beside its trials. */
export interface UnitStudy {
  unit: string;
  /** The unit's best order, which `growth` uses. */
  order: number;
  /** After the first `words` of training text: the dev figure, and the distinct units met so far. */
  growth: { words: number; bitsPerCharacter: number; types: number }[];
  /** The same few dev lines for every unit: each line's words, each word's pieces. */
  examples: string[][][];
}
