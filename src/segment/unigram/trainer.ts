import { sum } from "../../core/arrays.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { Lattice } from "../../core/lattice.ts";
import { type Random, seededRandom } from "../../core/random.ts";
import type { WordCounts } from "../../text/corpus.ts";
import { APART } from "../alphabet.ts";
import { learnMerges } from "../bpe/trainer.ts";
import { Lexicon } from "../lexicon.ts";
import { Runs } from "../runs.ts";
import { reportSize, type VocabularyOptions, vocabularySizeOf } from "../vocabulary-size.ts";
import { UnigramSegmenter } from "./model.ts";

const SEEDS_PER_PIECE = 3;
const MIN_SEEDS = 8000;
/** To rank pieces, rare runs need only be sampled: enough that each piece of the final vocabulary has this many. */
const RUNS_PER_PIECE = 50;
/** The share of the pieces that a round of pruning keeps, at least. */
const SHRINK = 0.6;
/** A piece that is expected less often than this is of no use. */
const MIN_COUNT = 0.5;
/** With this, the longest run still has a probability that a double can hold. */
const MIN_PROBABILITY = 1e-9;

/** Pieces, and how often each is expected in the text. */
interface Estimate {
  lexicon: Lexicon;
  counts: Float64Array;
}

/** Starts from too many pieces, then by turns estimates their probabilities (EM) and drops the least missed. */
export async function trainUnigram(words: WordCounts, options: VocabularyOptions = {}): Promise<UnigramSegmenter> {
  const runs = new Runs(words);
  const { alphabet } = runs;
  const size = Math.max(vocabularySizeOf(options), alphabet.size);
  let estimate = await seedPieces(runs, Math.max(MIN_SEEDS, SEEDS_PER_PIECE * size), options);
  const rounds = Math.max(1, Math.ceil(Math.log(size / estimate.lexicon.size) / Math.log(SHRINK)));
  const leastWeight = sum(runs.counts) / (RUNS_PER_PIECE * size);
  const random = seededRandom(options.seed);
  for (let round = 0; round < rounds; round++) {
    await checkpoint(options, "pruning", round, rounds);
    const current = estimate.lexicon.size;
    const target = Math.max(size, Math.round(current * (size / current) ** (1 / (rounds - round))));
    estimate = prune(reestimate(estimate, runs, thinned(runs.counts, leastWeight, random)), alphabet.size, target);
  }
  const { lexicon, counts } = reestimate(estimate, runs, runs.counts);
  reportSize(lexicon.size, alphabet, options);
  return new UnigramSegmenter(alphabet, lexicon, Float32Array.from(probabilitiesOf(counts), Math.log));
}

/** The characters, and the pieces that byte-pair encoding finds: few beside all substrings, and nearly all useful. */
async function seedPieces(runs: Runs, size: number, job: Job): Promise<Estimate> {
  const spellings = runs.alphabet.characters.map((_, symbol) => [symbol]);
  const merges = await learnMerges(runs, size - runs.alphabet.size, job);
  const counts = new Float64Array(spellings.length + merges.length);
  countCharacters(runs, counts);
  for (const { left, right, count } of merges) {
    counts[spellings.length] = count;
    spellings.push(spellings[left].concat(spellings[right]));
  }
  return { lexicon: Lexicon.of(spellings.slice(1)), counts };
}

function countCharacters({ size, symbols, starts, counts }: Runs, totals: Float64Array): void {
  for (let run = 0; run < size; run++) {
    for (let at = starts[run]; symbols[at] !== APART; at++) totals[symbols[at]] += counts[run];
  }
}

function probabilitiesOf(counts: Float64Array): Float64Array {
  const total = Math.max(1, sum(counts));
  return counts.map((count) => Math.max(MIN_PROBABILITY, count / total));
}

/** The same counts on average, but of those below `least`, a few are raised to it and the others are 0. */
function thinned(counts: Float64Array, least: number, random: Random): Float64Array {
  return counts.map((count) => (count >= least ? count : random() * least < count ? least : 0));
}

/** One step of expectation-maximisation, over the runs counted by `weights`. */
function reestimate({ lexicon, counts }: Estimate, runs: Runs, weights: Float64Array): Estimate {
  const probabilities = probabilitiesOf(counts);
  const expected = new Float64Array(counts.length);
  const lattice = new Lattice();
  const { symbols, starts } = runs;
  for (let run = 0; run < runs.size; run++) {
    if (weights[run] === 0) continue;
    lexicon.fill(lattice, symbols, starts[run], starts[run + 1] - starts[run] - 1);
    lattice.addMarginals(probabilities, weights[run], expected);
  }
  return { lexicon, counts: expected };
}

/** Keeps the characters and, up to `size` in all, the pieces whose loss would cost most. */
function prune({ lexicon, counts }: Estimate, characters: number, size: number): Estimate {
  const scores = probabilitiesOf(counts).map(Math.log);
  const total = sum(counts);
  const lattice = new Lattice();
  const losses = new Float64Array(counts.length);
  const candidates: number[] = [];
  for (let piece = characters + 1; piece <= lexicon.size; piece++) {
    const count = counts[piece];
    if (count < MIN_COUNT) continue;
    const score = scores[piece];
    scores[piece] = -Infinity;
    lexicon.fill(lattice, lexicon.spellings, lexicon.starts[piece], lexicon.lengthOf(piece));
    const edges = lattice.best(scores);
    scores[piece] = score;
    // Without the piece, its count goes to each piece of its next best spelling.
    const newTotal = total + count * (edges.length - 1);
    let newScore = 0;
    for (const edge of edges) newScore += Math.log((counts[lattice.labelOf(edge)] + count) / newTotal);
    losses[piece] = count * (score - newScore);
    candidates.push(piece);
  }
  candidates.sort((a, b) => losses[b] - losses[a]);
  const kept = Array.from({ length: characters }, (_, index) => index + 1)
    .concat(candidates)
    .slice(0, size);
  return {
    lexicon: Lexicon.of(kept.map((piece) => lexicon.spellingOf(piece))),
    counts: Float64Array.from([APART, ...kept], (piece) => counts[piece]),
  };
}
