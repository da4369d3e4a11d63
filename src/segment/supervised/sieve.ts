// A first, cheap look at each place in a word. Most are plainly boundaries or plainly not, so few analyses need scores.
import type { Job } from "../../core/job.ts";
import { trainCrf } from "../../learn/crf.ts";
import { BARE, FeatureLattice } from "../../learn/feature-lattice.ts";
import { cutsOf } from "../gold.ts";
import { LONGEST_RUN } from "../letter-runs.ts";
import type { Chunked } from "./align.ts";
import { Spelling } from "./spelling.ts";

const WEIGHT_BITS = 17;
const EPOCHS = 6;
/** A wrong place spoils the morphs on both its sides: about this many letters. */
const WRONG_SIZE = 4;
/** How much of its log odds the sieve adds to an analysis that cuts at a place. */
const VOTE = 0.3;
/** How far each window of letters reaches from a place. */
const BACK = Int32Array.of(1, 2, 3, 2, 0, 1);
const AHEAD = Int32Array.of(1, 1, 0, 2, 3, 4);

function boundaryPart(lattice: FeatureLattice, word: Spelling, at: number): number {
  const part = lattice.part(BARE, 0);
  for (let window = 0; window < BACK.length; window++)
    lattice.feature(word.hash(at - BACK[window], at + AHEAD[window]));
  lattice.feature(word.hash(-1, at));
  lattice.feature(word.hash(at, word.length + 1));
  lattice.feature(8 * Math.min(at, 12) + Math.min(word.length - at, 7));
  return part;
}

export function trainSieve(examples: readonly Chunked[], job: Job): Promise<Float32Array> {
  const word = new Spelling();
  return trainCrf({
    ...job,
    bits: WEIGHT_BITS,
    epochs: Array(EPOCHS).fill([...examples.keys()]),
    build(example, into) {
      const cuts = cutsOf(examples[example].chunks.map(({ surface }) => surface));
      word.set(examples[example].word);
      into.clear();
      for (let at = 1; at < word.length; at++) {
        into.lattice.addEdge(at, into.part(BARE, 0));
        if (cuts.includes(at)) into.markWrong(WRONG_SIZE);
        into.lattice.addEdge(at, boundaryPart(into, word, at));
        if (!cuts.includes(at)) into.markWrong(WRONG_SIZE);
        into.lattice.closeNode();
      }
      return 1;
    },
  });
}

/** What may happen at each place in the word in hand. Untrained, it allows everything. */
export class Sieve {
  /** By place: whether a morph may begin or end there, where one that begins there ends at the latest, and a score. */
  readonly mayCut = new Uint8Array(LONGEST_RUN + 1);
  readonly lastEnds = new Int32Array(LONGEST_RUN + 1);
  readonly votes = new Float64Array(LONGEST_RUN + 1);
  /** By place: the log odds against a cut there, and the sum of those in favour of cuts from there on. */
  private readonly against = new Float64Array(LONGEST_RUN + 1);
  private readonly ahead = new Float64Array(LONGEST_RUN + 1);
  private sure = Infinity;
  private readonly scored: FeatureLattice | undefined;
  private readonly vote: number;

  constructor(weights?: Float32Array, isVoting = true) {
    this.vote = isVoting ? VOTE : 0;
    this.scored = weights && new FeatureLattice(weights);
  }

  /** `known` is a place that must be a boundary, or 0. Beyond log odds of `sure`, either way, a place is settled. */
  sift(word: Spelling, known: number, sure: number): void {
    const { scored, mayCut, lastEnds, votes, against, ahead } = this;
    let lastEnd = word.length;
    scored?.clear();
    this.sure = sure;
    mayCut[lastEnd] = 1;
    against[lastEnd] = ahead[lastEnd] = 0;
    for (let at = word.length - 1; at > 0; at--) {
      const logOdds = scored ? scored.scores[boundaryPart(scored, word, at)] : 0;
      votes[at] = this.vote * logOdds;
      against[at] = at === known ? 0 : Math.max(0, -logOdds);
      ahead[at] = ahead[at + 1] + Math.max(0, logOdds);
      lastEnds[at] = lastEnd;
      mayCut[at] = +(at === known || (logOdds >= -sure && word.isBetweenLetters(at)));
      if (at === known || (logOdds > sure && mayCut[at])) lastEnd = at;
    }
    lastEnds[0] = lastEnd;
  }

  /** Whether these letters may be one morph. Small doubts about its ends and about the places within it add up. */
  allows(start: number, end: number): boolean {
    const { against, ahead } = this;
    return against[start] + against[end] + ahead[start + 1] - ahead[end] <= this.sure;
  }
}
