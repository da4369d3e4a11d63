// Which pairs are learnt from, and which are tuned on.
import { sum } from "../../core/arrays.ts";
import { IzwiError } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { seededRandom, shuffle } from "../../core/random.ts";
import { normalWords } from "../../text/corpus.ts";
import type { Bitext } from "../bitext/bitext.ts";
import { cleanBitext } from "../bitext/clean.ts";

/** A longer side is a paragraph, whose words align slowly and badly. */
const LONGEST_SIDE = 1000;
/** Some 450,000 sentence pairs. At the rate of a smaller text, they would take about 20 GB of memory. */
const MOST_CHARACTERS = 100_000_000;
/** With fewer pairs, tuning does more harm than good. More add time and little else. */
const FEWEST_TUNING_PAIRS = 100;
const MOST_TUNING_PAIRS = 2000;
const MOST_HELD_OUT = 1000;
const SHARE_HELD_OUT = 0.05;

/** The pairs that were read, those skipped for each reason, and those left. */
export type PairCounts = Record<"read" | "empty" | "duplicate" | "long" | "kept", number>;

const select = ({ source, target }: Bitext, isKept: (pair: number) => boolean): Bitext => ({
  source: source.filter((_, pair) => isKept(pair)),
  target: target.filter((_, pair) => isKept(pair)),
});

function usable(raw: Bitext): { bitext: Bitext; counts: PairCounts } {
  const { bitext: clean, counts } = cleanBitext(raw);
  const sidesOf = (pair: number) => [clean.source[pair], clean.target[pair]];
  const isShort = (pair: number) => sidesOf(pair).every(({ length }) => length <= LONGEST_SIDE);
  const long = clean.source.filter((_, pair) => !isShort(pair)).length;
  const bitext = select(clean, (pair) => isShort(pair) && sidesOf(pair).every((side) => normalWords(side).length > 0));
  const { read, duplicate } = counts;
  const kept = bitext.source.length;
  return { bitext, counts: { read, empty: read - duplicate - long - kept, duplicate, long, kept } };
}

export function trainingPairs(raw: Bitext, { onWarning }: Job): { bitext: Bitext; counts: PairCounts } {
  const characters = sum(raw.source.concat(raw.target).map(({ length }) => length));
  if (characters > MOST_CHARACTERS) {
    throw new IzwiError(`the pairs have ${characters} characters, and the most is ${MOST_CHARACTERS}; give fewer`);
  }
  const { bitext, counts } = usable(raw);
  const { read, empty, long, kept } = counts;
  const skipped = `${empty} with an empty side and ${long} with a side of over ${LONGEST_SIDE} characters`;
  const mend = long > 0 ? '; "izwi mt prepare" splits paragraphs into sentences' : "";
  if (read === 0) throw new IzwiError("there are no pairs to learn from; give at least one");
  if (kept === 0) throw new IzwiError(`there are no pairs to learn from: of ${read}, ${skipped}${mend}`);
  if (empty + long > 0) onWarning?.(`of ${read} pairs, skipped ${skipped}${mend}`);
  return { bitext, counts };
}

function without(bitext: Bitext, training: Bitext): Bitext {
  const keyOf = ({ source, target }: Bitext, pair: number) => `${source[pair]}\t${target[pair]}`;
  const trained = new Set(training.source.map((_, pair) => keyOf(training, pair)));
  return select(bitext, (pair) => !trained.has(keyOf(bitext, pair)));
}

export function warnIfTrainedOn(test: Bitext, training: Bitext, { onWarning }: Job): void {
  const { bitext } = usable(test);
  const seen = bitext.source.length - without(bitext, training).source.length;
  if (seen > 0) onWarning?.(`${seen} of the test pairs are in the training text, which flatters the scores`);
}

/** The dev pairs worth tuning on, if there are enough. One that is also trained on would teach trust in rare phrases. */
export function tuningPairs(dev: Bitext, training: Bitext, job: Job): Bitext | undefined {
  const unseen = without(usable(dev).bitext, training);
  const { length } = unseen.source;
  if (length >= FEWEST_TUNING_PAIRS) return split(unseen, MOST_TUNING_PAIRS, job).chosen;
  job.onWarning?.(
    `the dev text has ${length} usable pairs that are not in the training text, and tuning needs ${FEWEST_TUNING_PAIRS}, so it is not used`,
  );
  return undefined;
}

/** Some training pairs to tune on, and the others, if there are enough. */
export function holdOut(bitext: Bitext, job: Job): { chosen: Bitext; others: Bitext } | undefined {
  const size = Math.min(MOST_HELD_OUT, Math.floor(SHARE_HELD_OUT * bitext.source.length));
  if (size >= FEWEST_TUNING_PAIRS) return split(bitext, size, job);
  job.onWarning?.("there are too few pairs to hold some out for tuning, so the starting weights are kept");
  return undefined;
}

function split(bitext: Bitext, size: number, { seed }: Job) {
  const isChosen = bitext.source.map((_, pair) => pair < size);
  shuffle(isChosen, seededRandom(seed));
  return { chosen: select(bitext, (pair) => isChosen[pair]), others: select(bitext, (pair) => !isChosen[pair]) };
}
