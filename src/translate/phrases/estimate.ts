// Scores phrase pairs from their occurrences. Both phrase probabilities are smoothed as Kneser and Ney's n-grams are
// (Foster, Kuhn and Johnson 2006), and orientations towards those of all phrases with the same target unit at that edge.
import { withRoom } from "../../core/arrays.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { FEATURE, ORIENTATIONS, PLAIN_ORIENTATION_COSTS, STARTING_WEIGHTS, vectorOf } from "../features.ts";
import { endOfPhrase } from "../units/atoms.ts";
import type { AlignedText } from "./linked.ts";
import {
  ATOM,
  atomCountIn,
  DETAILS,
  type GroupedOccurrences,
  orientationAfterIn,
  orientationBeforeIn,
  PHRASE,
  POSITION,
  supportIn,
  targetLengthIn,
  WIDTH,
} from "./occurrences.ts";
import { anchorsOf, type CostAlone, type RunningTotals, runningTotals } from "./stretches.ts";
import { COST_ALONE, ORIENTATION_COSTS, PhraseTable, ROW, STEPS, STORED_FEATURES, TARGET_LENGTH } from "./table.ts";
import { countTargets, type TargetCounts } from "./targets.ts";

const DISCOUNT = 0.8;
/** What the orientations of other phrases count for, in occurrences. */
const ORIENTATION_PRIOR = 2;
/** The most translations kept for a source phrase, and for each time that it occurs. */
const MOST_TRANSLATIONS = 30;
const TRANSLATIONS_PER_TIME = 2;
const SOURCES_AT_ONCE = 2 ** 16;

/** While a source phrase's pairs are summed, each has a row, then its support and its number of occurrences. */
const SUPPORT = ROW;
const TIMES = ROW + 1;
const SUMS = ROW + 2;
/** The features that are a mean over a pair's occurrences. */
const MEANS = [FEATURE.lexicalDirect, FEATURE.unlinked, FEATURE.lexicalInverse, FEATURE.lostLetters, FEATURE.lostWords];
const PER_STEP = STEPS.map((step) => 1 / step);

export async function estimatePhrases(
  occurrences: GroupedOccurrences,
  text: AlignedText,
  costAlone: CostAlone,
  job: Job,
): Promise<PhraseTable> {
  const estimator = new Estimator(occurrences, text, costAlone);
  const { firsts } = occurrences;
  const sourceCount = firsts.length - 1;
  for (let source = 0; source < sourceCount; source++) {
    if (source % SOURCES_AT_ONCE === 0) await checkpoint(job, "scoring phrases", source, sourceCount);
    if (firsts[source + 1] > firsts[source]) estimator.addSource(source);
  }
  return estimator.table();
}

class Estimator {
  private readonly text: AlignedText;
  private readonly occurrences: GroupedOccurrences;
  private readonly totals: RunningTotals;
  private readonly costAlone: CostAlone;
  private readonly targets: TargetCounts;
  private readonly weights = vectorOf(STARTING_WEIGHTS);

  /** For each target phrase, its place among the pairs of the source in hand, if the example there agrees. */
  private readonly places: Int32Array;
  /** For each of those pairs: its first occurrence, its sums, and its promise. */
  private examples = new Int32Array(256);
  private sums = new Float64Array(256 * SUMS);
  private promises = new Float64Array(256);
  private readonly ranked = new Int32Array(MOST_TRANSLATIONS + 1);

  private sourceCount = 0;
  private pairCount = 0;
  private readonly sourceStarts: Int32Array;
  private readonly sourceLengths: Uint8Array;
  private readonly firstPairs: Int32Array;
  private readonly targetStarts: Int32Array;
  private readonly rows: Uint8Array;

  constructor(occurrences: GroupedOccurrences, text: AlignedText, costAlone: CostAlone) {
    this.text = text;
    this.occurrences = occurrences;
    this.costAlone = costAlone;
    this.totals = runningTotals(text);
    this.targets = countTargets(occurrences, text.target);
    this.places = new Int32Array(this.targets.support.length);
    this.sourceStarts = new Int32Array(occurrences.firsts.length);
    this.sourceLengths = new Uint8Array(occurrences.firsts.length);
    this.firstPairs = new Int32Array(occurrences.firsts.length);
    this.targetStarts = new Int32Array(this.targets.distinctPairs);
    this.rows = new Uint8Array(ROW * this.targets.distinctPairs);
  }

  addSource(source: number): void {
    const { fields, firsts, sightings } = this.occurrences;
    const first = firsts[source];
    let times = 1;
    for (let at = first + WIDTH; at < firsts[source + 1]; at += WIDTH) {
      if (fields[at + ATOM] !== fields[at - WIDTH + ATOM]) times++;
    }
    const pairs = this.sumPairs(first, firsts[source + 1]);
    this.scorePairs(pairs, times, sightings[source] > times ? Math.log(sightings[source] / times) : 0);
    this.keepBest(pairs, Math.min(MOST_TRANSLATIONS, TRANSLATIONS_PER_TIME * times));

    const { atoms } = this.text.source;
    const atom = fields[first + ATOM];
    const start = atoms.offsets[atom];
    this.sourceStarts[this.sourceCount] = start;
    this.sourceLengths[this.sourceCount] = endOfPhrase(atoms, atom + atomCountIn(fields[first + DETAILS])) - start;
    this.firstPairs[++this.sourceCount] = this.pairCount;
  }

  table(): PhraseTable {
    const { source, target, paths } = this.text;
    return PhraseTable.of(source.atoms, {
      targetText: target.ids,
      anchors: anchorsOf(source, paths),
      sourceStarts: this.sourceStarts.subarray(0, this.sourceCount),
      sourceLengths: this.sourceLengths.subarray(0, this.sourceCount),
      firstPairs: this.firstPairs.subarray(0, this.sourceCount + 1),
      targetStarts: this.targetStarts.subarray(0, this.pairCount),
      rows: this.rows.subarray(0, ROW * this.pairCount),
    });
  }

  /** Sums a source phrase's occurrences by target phrase, and gives how many pairs it has. */
  private sumPairs(first: number, last: number): number {
    if (last - first > WIDTH * this.examples.length) {
      this.examples = withRoom(this.examples, (last - first) / WIDTH);
      this.promises = new Float64Array(this.examples.length);
      this.sums = new Float64Array(SUMS * this.examples.length);
    }
    const { places, examples, sums } = this;
    const { fields } = this.occurrences;
    const { ofTarget, ofSource } = this.totals;
    let pairs = 0;
    for (let at = first; at < last; at += WIDTH) {
      const target = fields[at + PHRASE];
      let pair = places[target];
      if (pair >= pairs || fields[examples[pair] + PHRASE] !== target) {
        pair = pairs++;
        places[target] = pair;
        examples[pair] = at;
        for (let column = 0; column < SUMS; column++) sums[SUMS * pair + column] = 0;
      }
      const row = SUMS * pair;
      const details = fields[at + DETAILS];
      const support = supportIn(details);
      const from = 2 * fields[at + POSITION];
      const to = from + 2 * targetLengthIn(details);
      const start = 3 * fields[at + ATOM];
      const end = start + 3 * atomCountIn(details);
      sums[row + SUPPORT] += support;
      sums[row + TIMES]++;
      for (let mean = 0; mean < 2; mean++)
        sums[row + MEANS[mean]] += support * (ofTarget[to + mean] - ofTarget[from + mean]);
      for (let mean = 0; mean < 3; mean++) {
        sums[row + MEANS[2 + mean]] += support * (ofSource[end + mean] - ofSource[start + mean]);
      }
      sums[row + ORIENTATION_COSTS + orientationBeforeIn(details)] += support;
      sums[row + ORIENTATION_COSTS + ORIENTATIONS + orientationAfterIn(details)] += support;
    }
    return pairs;
  }

  /** Turns each pair's sums into its features. */
  private scorePairs(pairs: number, times: number, loose: number): void {
    const { sums, examples, targets } = this;
    const { fields } = this.occurrences;
    let sourceSupport = 0;
    let spare = 0;
    for (let row = 0; row < SUMS * pairs; row += SUMS) {
      sourceSupport += sums[row + SUPPORT];
      spare += (DISCOUNT * sums[row + SUPPORT]) / sums[row + TIMES];
    }
    for (let pair = 0, row = 0; pair < pairs; pair++, row += SUMS) {
      const target = fields[examples[pair] + PHRASE];
      const length = targetLengthIn(fields[examples[pair] + DETAILS]);
      const seen = sums[row + TIMES];
      const support = sums[row + SUPPORT];
      const kept = support * (1 - DISCOUNT / seen);
      const variety = targets.variety[target] / targets.distinctPairs;
      sums[row + FEATURE.direct] = Math.log(sourceSupport / (kept + spare * variety));
      sums[row + FEATURE.inverse] = Math.log(targets.support[target] / (kept + DISCOUNT * variety * pairs));
      sums[row + FEATURE.rarePair] = 1 / seen;
      sums[row + FEATURE.rareSource] = 1 / times;
      sums[row + FEATURE.disputed] = 1 - support / seen;
      sums[row + FEATURE.loose] = loose;
      for (let mean = 0; mean < MEANS.length; mean++) sums[row + MEANS[mean]] /= support;
      sums[row + TARGET_LENGTH] = length;
      sums[row + COST_ALONE] = this.costAlone(fields[examples[pair] + POSITION], length);
    }
  }

  /** Keeps the pairs that the starting weights like best. */
  private keepBest(pairs: number, most: number): void {
    const { sums, weights, promises, ranked } = this;
    let count = 0;
    for (let pair = 0, row = 0; pair < pairs; pair++, row += SUMS) {
      let promise =
        weights[FEATURE.fluency] * sums[row + COST_ALONE] + weights[FEATURE.length] * sums[row + TARGET_LENGTH];
      for (let feature = 0; feature < STORED_FEATURES; feature++) promise += weights[feature] * sums[row + feature];
      promises[pair] = promise;
      let rank = count;
      for (; rank > 0 && promises[ranked[rank - 1]] < promise; rank--) ranked[rank] = ranked[rank - 1];
      ranked[rank] = pair;
      if (count < most) count++;
    }
    for (let rank = 0; rank < count; rank++) this.keep(ranked[rank]);
  }

  private keep(pair: number): void {
    const { sums, rows } = this;
    const { ids } = this.text.target;
    const row = SUMS * pair;
    const position = this.occurrences.fields[this.examples[pair] + POSITION];
    const length = sums[row + TARGET_LENGTH] | 0;
    for (let way = 0; way < 2 * ORIENTATIONS; way++) {
      const at = row + ORIENTATION_COSTS + way;
      if (length === 0) sums[at] = PLAIN_ORIENTATION_COSTS[way];
      else {
        const unit = ids[way < ORIENTATIONS ? position : position + length - 1];
        const prior = ORIENTATION_PRIOR * this.targets.edgeOrientations[2 * ORIENTATIONS * unit + way];
        sums[at] = Math.log((sums[row + SUPPORT] + ORIENTATION_PRIOR) / (sums[at] + prior));
      }
    }
    const kept = this.pairCount++;
    this.targetStarts[kept] = position;
    for (let column = 0; column < ROW; column++) {
      const steps = (sums[row + column] * PER_STEP[column] + 0.5) | 0;
      rows[ROW * kept + column] = Math.max(0, Math.min(255, steps));
    }
  }
}
