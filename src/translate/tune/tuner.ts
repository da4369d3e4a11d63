import { type Checkpoints, resumed } from "../../core/checkpoints.ts";
import { type Job, workEach } from "../../core/job.ts";
import { arrayOf } from "../../core/model.ts";
import type { Bitext } from "../bitext/bitext.ts";
import { namedOf, STARTING_WEIGHTS, vectorOf, type Weights } from "../features.ts";
import type { TranslationModel } from "../model.ts";
import { Workers } from "../workers.ts";
import { type Candidates, findCandidates, merge, packLists, unpackLists } from "./candidates.ts";
import { batchMira } from "./mira.ts";

export interface TuningOptions extends Job {
  tuningRounds: number;
  checkpoints?: Checkpoints;
  /** Tells this run's checkpoints from others'. */
  run?: string;
}

const PAIRS_AT_ONCE = 32;
/** Lists hold only translations near the last ones, so they understate what a change will do. It is taken in part. */
const DAMPING = 0.7;
/** A round that gains less on its own lists is the last. */
const LEAST_GAIN = 0.2;

/**
 * By turns translates the dev text into lists of candidates, and fits the weights to all the lists so far. The model is
 * made only if a round is left to do.
 */
export async function tuneWeights(
  makeModel: () => Promise<TranslationModel>,
  dev: Bitext,
  options: TuningOptions,
): Promise<Weights> {
  const { tuningRounds, checkpoints, run } = options;
  let workers: Workers | undefined;
  let weights = vectorOf(STARTING_WEIGHTS);
  let pool: Candidates[] = [];
  for (let round = 1; round <= tuningRounds; round++) {
    const grown = (lists: Candidates[]) => lists.map((list, at) => (round === 1 ? list : merge([list, pool[at]])));
    const stored = await resumed(checkpoints, `tuning-${run}-${round}`, async () => {
      workers ??= new Workers(await makeModel(), options);
      workers.setWeights(namedOf(weights));
      const lists = await translateDev(workers, dev, `tuning, round ${round}`, options);
      const { weights: fitted, gain } = await batchMira(grown(lists), weights, options);
      const next = weights.map((weight, feature) => weight + DAMPING * (fitted[feature] - weight));
      return { kind: "tuning", settings: { gain }, arrays: { ...packLists(lists), weights: rescaled(next) } };
    });
    pool = grown(unpackLists(stored));
    weights = arrayOf(stored, "weights", Float64Array);
    if (round > 1 && Number(stored.settings.gain) < LEAST_GAIN) break;
  }
  return namedOf(weights);
}

/** Scale changes no ranking, but the search's margins are set for that of the starting weights. */
function rescaled(weights: Float64Array): Float64Array {
  const factor = Math.hypot(...vectorOf(STARTING_WEIGHTS)) / Math.hypot(...weights);
  return weights.map((weight) => factor * weight);
}

async function translateDev(workers: Workers, dev: Bitext, stage: string, job: Job): Promise<Candidates[]> {
  const batches: Bitext[] = [];
  for (let at = 0; at < dev.source.length; at += PAIRS_AT_ONCE) {
    batches.push({
      source: dev.source.slice(at, at + PAIRS_AT_ONCE),
      target: dev.target.slice(at, at + PAIRS_AT_ONCE),
    });
  }
  return (await workEach(job, stage, batches, (batch) => workers.run(findCandidates, batch))).flat();
}
