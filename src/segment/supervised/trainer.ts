import { sum } from "../../core/arrays.ts";
import { IzwiError } from "../../core/errors.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { seededRandom } from "../../core/random.ts";
import { trainCrf } from "../../learn/crf.ts";
import { Tally } from "../../learn/tally.ts";
import type { WordCounts } from "../../text/corpus.ts";
import type { Gold } from "../gold.ts";
import { commonestRuns } from "../letter-runs.ts";
import { type Chunked, chunkAll } from "./align.ts";
import { Analyzer } from "./analyzer.ts";
import { Chart } from "./chart.ts";
import { keysOf } from "./counts.ts";
import { entriesOf, Inventory } from "./inventory.ts";
import { Judge } from "./judge.ts";
import { CanonicalSegmenter, SupervisedSegmenter } from "./model.ts";
import { SeenAnalyses } from "./seen.ts";
import { Sieve, trainSieve } from "./sieve.ts";
import { Spelling } from "./spelling.ts";
import { countVariety } from "./variety.ts";

export interface SupervisedOptions extends Job {
  /** Unlabelled text, as `countWords` gives it. */
  words?: WordCounts;
  /** Labelled words of a related language, divided by the same conventions. */
  related?: Gold;
}

const WEIGHT_BITS = 19;
const EPOCHS = 4;
/** The related language is left out of the later passes. */
const POOLED_EPOCHS = 2;
/** How often a word is learnt as though its stem were new, unless more words than this share the stem. */
const NEW_STEM_CHANCE = 0.3;
const LARGEST_HIDDEN_FAMILY = 60;
/** Of distinct unlabelled words, the commonest first. */
const MOST_UNLABELLED = 200_000;

/** Learns to find morphs from labelled words. Canonical gold gives a model of underlying forms. */
export async function trainSupervised(
  gold: Gold,
  options: SupervisedOptions = {},
): Promise<SupervisedSegmenter | CanonicalSegmenter> {
  const { words, related } = options;
  if (gold.words.length === 0) throw new IzwiError("there are no labelled words; give some with --gold");
  if (related?.canonical && !gold.canonical) {
    throw new IzwiError(
      "the related language's morphs do not spell their words, as this one's do; give surface gold for both",
    );
  }
  const seen = SeenAnalyses.ofGold(gold);
  const own = seen.rows();
  const rows = related ? [...own, ...SeenAnalyses.ofGold(related).rows()] : own;
  await checkpoint(options, "aligning morphs", 0, 1);
  const examples = chunkAll(rows.map(([word, output]) => ({ word, morphs: output.split(" ") })));
  const inventory = new Inventory(entriesOf(examples));
  const variety = words?.words.length
    ? await countVariety([...new Set([...seen.byWord.keys(), ...commonestRuns(words, MOST_UNLABELLED)])], options)
    : undefined;

  const spelling = new Spelling();
  const counts = new Tally();
  const keys = examples.map((example) => keysOf(example, spelling));
  const count = (some: Iterable<number>, times: number) => {
    for (const example of some) for (const key of keys[example]) counts.add(key, times);
  };
  count(examples.keys(), 1);

  const sameWord = groupsOf(examples, ({ word }) => word);
  const sameStem = groupsOf(examples, ({ chunks, stem }) => chunks[stem].output);
  const isForeign = (example: number) => example >= own.length;
  const random = seededRandom(options.seed);
  let chart: Chart | undefined;
  const weights = await trainCrf({
    ...options,
    bits: WEIGHT_BITS,
    epochs: Array.from({ length: EPOCHS }, (_, epoch) => [...(epoch < POOLED_EPOCHS ? rows : own).keys()]),
    isForeign,
    build(example, into) {
      // A word must not be its own evidence, or the counts would be trusted more than they deserve on new words.
      const hidesStem = sameStem[example].length <= LARGEST_HIDDEN_FAMILY && random() < NEW_STEM_CHANCE;
      const hidden = hidesStem ? new Set([...sameWord[example], ...sameStem[example]]) : sameWord[example];
      chart ??= new Chart(into, inventory, { counts, variety }, new Sieve());
      count(hidden, -1);
      chart.buildLabelled(examples[example]);
      count(hidden, 1);
      const rivals = sameWord[example].filter((other) => isForeign(other) === isForeign(example));
      return rows[example][2] / sum(rivals.map((rival) => rows[rival][2]));
    },
  });
  const sieve = await trainSieve(examples, options);
  const judge = gold.canonical ? Judge.train(examples.slice(0, own.length)) : undefined;
  const analyzer = new Analyzer({ weights, sieve, inventory, counts, variety, seen, judge });
  return gold.canonical ? new CanonicalSegmenter(analyzer) : new SupervisedSegmenter(analyzer);
}

/** For each example, all that have the same key. */
function groupsOf(examples: readonly Chunked[], keyOf: (example: Chunked) => string): number[][] {
  const groups = new Map<string, number[]>();
  return examples.map((example, index) => {
    const group = groups.get(keyOf(example)) ?? [];
    groups.set(keyOf(example), group);
    group.push(index);
    return group;
  });
}
