// A first, cheap look at each place in a word. Most are plainly boundaries or plainly not, so few analyses need scores.
import type { Job } from "../../core/job.ts";
import { trainCrf } from "../../learn/crf.ts";
import { BARE, FeatureLattice } from "../../learn/feature-lattice.ts";
import { cutsOf } from "../gold.ts";
import { LONGEST_RUN } from "../letter-runs.ts";
import type { Chunked } from "./align.ts";
import { Spelling } from "./spelling.ts";

const WEIGHT_BITS = 16;
const EPOCHS = 3;
/** A wrong place spoils the morphs on both its sides: about this many letters. */
const WRONG_SIZE = 4;
/** Beyond these log odds, either way, a place is settled. */
const SURE = 1.6;
/** How much of its log odds the sieve adds to an analysis that cuts at a place. */
const VOTE = 0.3;

function boundaryPart(lattice: FeatureLattice, word: Spelling, at: number): number {
  const part = lattice.part(BARE, 0);
  lattice.feature(word.hash(at - 1, at + 1));
  lattice.feature(word.hash(at - 2, at + 1));
  lattice.feature(word.hash(at - 3, at));
  lattice.feature(word.hash(at - 2, at + 2));
  lattice.feature(word.hash(at, at + 3));
  lattice.feature(word.hash(at - 1, at + 4));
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
  private readonly scored: FeatureLattice | undefined;

  constructor(weights?: Float32Array) {
    this.scored = weights && new FeatureLattice(weights);
  }

  /** `known` is a place that must be a boundary, or 0. A sieve that is not strict only votes. */
  sift(word: Spelling, known: number, isStrict: boolean): void {
    const { scored, mayCut, lastEnds, votes } = this;
    let lastEnd = word.length;
    scored?.clear();
    mayCut[lastEnd] = 1;
    for (let at = word.length - 1; at > 0; at--) {
      const logOdds = scored ? scored.scores[boundaryPart(scored, word, at)] : 0;
      votes[at] = VOTE * logOdds;
      lastEnds[at] = lastEnd;
      mayCut[at] = +(at === known || (word.isBetweenLetters(at) && !(isStrict && logOdds < -SURE)));
      if (at === known || (isStrict && logOdds > SURE && mayCut[at])) lastEnd = at;
    }
    lastEnds[0] = lastEnd;
  }
}
