import { countKeys } from "../../core/arrays.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import type { Layer, Side } from "./affixes.ts";
import { Candidates } from "./candidates.ts";
import { Cover } from "./cover.ts";

export interface Analysis extends Layer {
  /** The bits that the signatures save, as a share of those that the words' letters take. */
  saving: number;
}

/** Each pass starts afresh, with affixes priced by their use in the last. */
const PASSES = 4;
const MAX_ROUNDS = 4;

/** The signatures of one side that shorten the description of some distinct words. */
export async function findSignatures(words: readonly string[], side: Side, job: Job): Promise<Analysis> {
  const candidates = new Candidates(words, side);
  const uses = new Float64Array(candidates.pieceCount + 1);
  countKeys(candidates.affixes.subarray(candidates.firstSplits[1]), uses);
  for (let pass = 1; ; pass++) {
    const cover = new Cover(candidates, uses);
    for (let round = 0; round < MAX_ROUNDS && cover.extend(); round++) {
      await checkpoint(job, `${side} signatures`, pass - 1, PASSES);
    }
    const paradigms = [...cover.paradigms.values()];
    if (pass === PASSES) {
      const textsOf = (pieces: number[]) => pieces.map((piece) => candidates.textOf(piece)).sort();
      const signatures = paradigms.map(({ affixes, stems }) => ({ affixes: textsOf(affixes), stems: textsOf(stems) }));
      return { side, signatures, saving: cover.savedBits / Math.max(1, candidates.totalBits) };
    }
    uses.fill(0);
    for (const { affixes, stems } of paradigms) for (const affix of affixes) uses[affix] += stems.length;
  }
}
