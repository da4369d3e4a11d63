import { requireOneOf } from "../../core/errors.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import type { Corpus } from "../../text/corpus.ts";
import { bitextOf } from "./bitext.ts";
import { findCandidates } from "./candidates.ts";
import { type AlignmentModel, Direction, MODELS } from "./direction.ts";
import type { Alignment } from "./links.ts";
import { T } from "./tune.ts";

export interface AlignOptions {
  /** The last model to train. */
  model?: AlignmentModel;
}

/** Aligns the words of two corpora that match line for line. Either may have empty lines. */
export async function alignCorpora(
  source: Corpus,
  target: Corpus,
  options: AlignOptions & Job = {},
): Promise<Alignment> {
  const last = requireOneOf("the model", options.model ?? "hmm", MODELS);
  const bitext = bitextOf(source, target);
  const { cells, entries, shares } = await findCandidates(bitext, options);
  const size = entries.targets.length;
  const forward = new Direction(bitext.source, bitext.target, cells.sources, cells.targets, cells, size, shares);
  const backward = new Direction(bitext.target, bitext.source, cells.targets, cells.sources, cells, size, shares);
  const rounds: AlignmentModel[] = [...Array(T.ibm).fill("ibm1"), ...Array(T.hmm).fill(last)];
  for (const [round, model] of rounds.entries()) {
    const isLast = round === rounds.length - 1;
    let kept = 0;
    for (let pair = 0, first = 0; pair < bitext.pairs; pair++) {
      if (pair % 256 === 0)
        await checkpoint(options, "aligning words", round * bitext.pairs + pair, rounds.length * bitext.pairs);
      const end = cells.starts[pair + 1];
      kept = cells.starts[pair + 1] = realign(forward, backward, pair, first, end, kept, model, isLast);
      first = end;
    }
    forward.endRound(model);
    backward.endRound(model);
  }
  const count = cells.starts[bitext.pairs];
  return {
    starts: cells.starts,
    sources: Int32Array.from(cells.sources.subarray(0, count)),
    targets: Int32Array.from(cells.targets.subarray(0, count)),
    forward: forward.shares.slice(0, count),
    backward: backward.shares.slice(0, count),
    skipped: Int32Array.of(bitext.emptyPairs, bitext.longPairs),
  };
}

function realign(
  forward: Direction,
  backward: Direction,
  pair: number,
  first: number,
  end: number,
  start: number,
  model: AlignmentModel,
  isLast: boolean,
): number {
  if (first === end) return start;
  forward.count(pair, first, end, -1);
  backward.count(pair, first, end, -1);
  forward.infer(pair, first, end, model);
  backward.infer(pair, first, end, model);
  const { sources, targets, entries } = forward.cells;
  const cut = isLast ? 0.05 : model === "ibm1" ? 0 : T.cut;
  let kept = start;
  for (let cell = first; cell < end; cell++) {
    const one = forward.posteriors[cell - first];
    const other = backward.posteriors[cell - first];
    if (one + other < cut) continue;
    sources[kept] = sources[cell];
    targets[kept] = targets[cell];
    entries[kept] = entries[cell];
    forward.shares[kept] = isLast ? one : one * (other + T.soft * (1 - other));
    backward.shares[kept++] = isLast ? other : other * (one + T.soft * (1 - one));
  }
  if (isLast) {
    for (const direction of [forward, backward]) direction.count(pair, start, kept, 1);
    return kept;
  }
  forward.count(pair, start, kept, 1);
  backward.count(pair, start, kept, 1);
  return kept;
}
