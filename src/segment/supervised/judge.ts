// A second opinion on underlying forms. The chart weighs one morph against the next; these generative models ask how
// usual the whole analysis is, and so catch what is odd only at a distance.
import { editScript } from "../../learn/edit-script.ts";
import { combine } from "../../learn/feature-lattice.ts";
import { HashedNgrams } from "../../learn/hashed-ngrams.ts";
import { Tally } from "../../learn/tally.ts";
import type { Chunk, Chunked } from "./align.ts";
import { hashOf } from "./spelling.ts";

/** Beside the chart's log probability. */
const MORPH_WEIGHT = 0.25;
const LETTER_WEIGHT = 0.18;
/** Of two analyses that are about as usual, the plainer is more often right. */
const REWRITE_COST = 0.3;
const MORPH_COST = 0.2;
const rareSymbol = () => 1 / 500;

export class Judge {
  readonly counts: Tally;
  private readonly morphs: HashedNgrams;
  /** Gives a new morph its chance. */
  private readonly spellings: HashedNgrams;
  private readonly backwards: HashedNgrams;
  private readonly forwards: HashedNgrams;

  constructor(counts: Tally) {
    this.counts = counts;
    this.morphs = new HashedNgrams(counts, 1, 3);
    this.spellings = new HashedNgrams(counts, 2, 5);
    this.backwards = new HashedNgrams(counts, 3, 6);
    this.forwards = new HashedNgrams(counts, 4, 8);
  }

  static train(examples: readonly Chunked[]): Judge {
    const judge = new Judge(new Tally());
    for (const { chunks } of examples) {
      judge.morphs.learn(morphsOf(chunks).map(hashOf));
      judge.backwards.learn(editedLetters(chunks, true));
      judge.forwards.learn(editedLetters(chunks, false));
    }
    for (const morph of new Set(examples.flatMap(({ chunks }) => morphsOf(chunks))))
      judge.spellings.learn(unitsOf(morph));
    return judge;
  }

  /** Gives what to add to the log probability of each analysis of one word. */
  score(analyses: readonly (readonly Chunk[])[]): number[] {
    const spelt = new Map<string, number>();
    const chanceOf = (morph = "") => {
      const chance = spelt.get(morph) ?? Math.exp(this.spellings.logProbability(unitsOf(morph), rareSymbol));
      spelt.set(morph, chance);
      return chance;
    };
    return analyses.map((chunks) => {
      const morphs = morphsOf(chunks);
      return (
        MORPH_WEIGHT * this.morphs.logProbability(morphs.map(hashOf), (at) => chanceOf(morphs[at])) +
        LETTER_WEIGHT * this.backwards.logProbability(editedLetters(chunks, true), rareSymbol) +
        LETTER_WEIGHT * this.forwards.logProbability(editedLetters(chunks, false), rareSymbol) -
        REWRITE_COST * chunks.filter(({ surface, output }) => surface !== output).length -
        MORPH_COST * morphs.length
      );
    });
  }
}

function morphsOf(chunks: readonly Chunk[]): string[] {
  const morphs: string[] = [];
  for (const { output } of chunks) morphs.push(...output.split(" "));
  return morphs;
}

function unitsOf(text: string): number[] {
  const units: number[] = [];
  for (let at = 0; at < text.length; at++) units.push(text.charCodeAt(at));
  return units;
}

/** The word's letters. The last to be read of each chunk is marked, and so is each end that is rewritten. */
function editedLetters(chunks: readonly Chunk[], isBackwards: boolean): number[] {
  const letters: number[] = [];
  for (const { surface, output } of chunks) {
    const first = letters.length;
    const last = letters.push(...unitsOf(surface)) - 1;
    const closing = isBackwards ? first : last;
    letters[closing] = combine(letters[closing], 0);
    if (surface === output) continue;
    const { head, tail } = editScript(surface, output);
    if (head.from !== head.to) letters[first] = combine(letters[first], hashOf(`${head.from}\t${head.to}`));
    if (tail.from !== tail.to) letters[last] = combine(letters[last], hashOf(`${tail.from}\n${tail.to}`));
  }
  return isBackwards ? letters.reverse() : letters;
}
