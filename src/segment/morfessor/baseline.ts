import { sum } from "../../core/arrays.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { seededRandom, shuffle } from "../../core/random.ts";
import type { WordCounts } from "../../text/corpus.ts";
import { Lexicon } from "../lexicon.ts";
import { Constructions } from "./constructions.ts";
import type { Labels } from "./labels.ts";
import { MorfessorSegmenter, type MorfessorSettings } from "./model.ts";
import { Search } from "./search.ts";
import { Substrings } from "./substrings.ts";

/** Training ends with an epoch that saves less than this, in nats for each distinct word. */
const LEAST_SAVING = 0.005;
const MAX_EPOCHS = 30;
const TURNS_BETWEEN_CHECKPOINTS = 2 ** 14;

/**
 * Finds a lexicon of low cost for runs of letters with whole counts. Each labelled word is counted
 * `annotationWeight` times, and its morphs are never split.
 */
export async function fitBaseline(
  runs: WordCounts,
  labels: Labels,
  settings: Omit<MorfessorSettings, "cost">,
  job: Job,
): Promise<MorfessorSegmenter> {
  const substrings = new Substrings(runs.words.concat(labels.map((morphs) => morphs.join(""))));
  const constructions = new Constructions(substrings);
  const { tally } = constructions;
  const { corpusWeight, annotationWeight = 0 } = settings;
  tally.corpusWeight = corpusWeight;
  tally.words = sum(runs.counts, annotationWeight * labels.length);
  const { starts, alphabet } = substrings;
  runs.counts.forEach((count, run) => {
    constructions.add(constructions.at(starts[run], starts[run + 1]), count);
  });
  let start = starts[runs.words.length];
  for (const morph of labels.flat()) {
    const end = start + alphabet.spell(morph);
    constructions.fix(constructions.at(start, end), annotationWeight);
    start = end;
  }

  const search = new Search(substrings, constructions);
  const random = seededRandom(job.seed);
  for (let epoch = 1, saving = Infinity; epoch <= MAX_EPOCHS && saving > LEAST_SAVING * runs.words.length; epoch++) {
    const before = tally.cost;
    const order = constructions.inUse();
    shuffle(order, random);
    for (let done = 0; done < order.length; done += TURNS_BETWEEN_CHECKPOINTS) {
      await checkpoint(job, `epoch ${epoch}`, done, order.length);
      search.resplitEach(order.subarray(done, done + TURNS_BETWEEN_CHECKPOINTS));
    }
    saving = before - tally.cost;
  }
  return modelOf(substrings, constructions, { ...settings, cost: tally.cost });
}

function modelOf({ alphabet, symbols }: Substrings, constructions: Constructions, settings: MorfessorSettings) {
  const pieces: ArrayLike<number>[] = alphabet.characters.map((_, symbol) => [symbol]);
  const counts = pieces.map(() => 0);
  for (const construction of constructions.inUse()) {
    if (!constructions.isMorph(construction)) continue;
    const spelling = symbols.subarray(constructions.startOf(construction), constructions.endOf(construction));
    counts[spelling.length === 1 ? spelling[0] : pieces.push(spelling) - 1] = constructions.countOf(construction);
  }
  return new MorfessorSegmenter(alphabet, Lexicon.of(pieces.slice(1)), Float64Array.from(counts), settings);
}
