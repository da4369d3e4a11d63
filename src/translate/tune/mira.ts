// Batch MIRA (Cherry and Foster 2012). Each step moves the weights from a translation that scores well and is bad
// (the fear) towards one that scores well and is good (the hope).
import { checkpoint, type Job } from "../../core/job.ts";
import { seededRandom, shuffle } from "../../core/random.ts";
import { dot } from "../features.ts";
import { type Candidates, qualityOf, REFERENCE_UNITS, STATISTICS, sizeOf } from "./candidates.ts";

const EPOCHS = 15;
const LARGEST_STEP = 0.003;
/** Of the background text, within which each sentence's quality is measured. */
const DECAY = 0.999;
/** Keeps a feature that seldom varies from taking huge steps. */
const LEAST_VARIANCE = 0.3;

function addRow(totals: Float64Array, { statistics }: Candidates, row: number): void {
  for (let at = 0; at < STATISTICS; at++) totals[at] += statistics[STATISTICS * row + at];
}

function bestOf(list: Candidates, weights: Float64Array): number {
  let best = 0;
  for (let row = 0, highest = -Infinity; row < sizeOf(list); row++) {
    const score = dot(list.features, weights, row * weights.length);
    if (score > highest) [best, highest] = [row, score];
  }
  return best;
}

/** The summed statistics of the translations that some weights choose. */
export function statisticsAt(lists: readonly Candidates[], weights: Float64Array): Float64Array {
  const totals = new Float64Array(STATISTICS);
  for (const list of lists) addRow(totals, list, bestOf(list, weights));
  return totals;
}

/** How fast each weight may move: slowly if its feature varies much within lists, so that scale matters little. */
function ratesOf(lists: readonly Candidates[], width: number): Float64Array {
  const squares = new Float64Array(width);
  let rows = 1;
  for (const { features } of lists) {
    for (let at = width; at < features.length; at++) squares[at % width] += (features[at] - features[at % width]) ** 2;
    rows += features.length / width;
  }
  return squares.map((square) => (square / rows + LEAST_VARIANCE) ** -0.75);
}

/** The best of the weights' running means after each epoch, and what it gains on these lists over the start. */
export async function batchMira(lists: readonly Candidates[], start: Float64Array, job: Job) {
  const random = seededRandom(job.seed);
  const rates = ratesOf(lists, start.length);
  const weights = start.slice();
  const sums = new Float64Array(start.length);
  const background = statisticsAt(lists, start);
  const before = qualityOf(background);
  let best = { weights: start, gain: 0 };
  const order = [...lists];
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    await checkpoint(job, "fitting weights", epoch, EPOCHS);
    shuffle(order, random);
    for (const list of order) {
      update(weights, rates, list, background);
      for (let at = 0; at < sums.length; at++) sums[at] += weights[at];
    }
    const mean = sums.map((sum) => sum / ((epoch + 1) * lists.length));
    const gain = qualityOf(statisticsAt(lists, mean)) - before;
    if (gain > best.gain) best = { weights: mean, gain };
  }
  return best;
}

/** Learns from one list, whose best translation then joins the background. */
function update(weights: Float64Array, rates: Float64Array, list: Candidates, background: Float64Array): void {
  const { features } = list;
  const width = weights.length;
  const totals = new Float64Array(STATISTICS);
  let hope = 0;
  let fear = 0;
  let hopeScore = -Infinity;
  let fearScore = -Infinity;
  for (let row = 0; row < sizeOf(list); row++) {
    totals.set(background);
    addRow(totals, list, row);
    const quality = (qualityOf(totals) / 100) * background[REFERENCE_UNITS];
    const score = dot(features, weights, row * width);
    if (score + quality > hopeScore) [hope, hopeScore] = [row * width, score + quality];
    if (score - quality > fearScore) [fear, fearScore] = [row * width, score - quality];
  }
  for (let at = 0; at < STATISTICS; at++) background[at] *= DECAY;
  addRow(background, list, bestOf(list, weights));

  // The hope's lead in quality, less its lead in score.
  const loss = hopeScore + fearScore - 2 * dot(features, weights, hope);
  let norm = 0;
  for (let at = 0; at < width; at++) norm += rates[at] * (features[hope + at] - features[fear + at]) ** 2;
  const step = norm > 0 && loss > 0 ? Math.min(LARGEST_STEP, loss / norm) : 0;
  for (let at = 0; at < width; at++) weights[at] += step * rates[at] * (features[hope + at] - features[fear + at]);
}
