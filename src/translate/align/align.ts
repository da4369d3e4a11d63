import { concatenate } from "../../core/arrays.ts";
import { requireOneOf } from "../../core/errors.ts";
import { inPlace } from "../../core/executor.ts";
import { Expansion } from "../../core/expansion.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { Vocabulary } from "../../core/vocabulary.ts";
import { type Corpus, normalWords } from "../../text/corpus.ts";
import { lineBlocks, type Text } from "../../text/lines.ts";
import { readParallel } from "../../text/parallel.ts";
import { LINE_END, WordScanner } from "../../text/scanner.ts";
import { findCandidates } from "./candidates.ts";
import { type Cells, prune } from "./cells.ts";
import { type AlignmentModel, Direction, MODELS } from "./direction.ts";
import { BACKWARD, FORWARD, Lexicon } from "./lexicon.ts";
import type { Alignment } from "./links.ts";
import { MAX_TOKENS, type Pairs, pairsOf } from "./pairs.ts";
import { findRelatives } from "./relatives.ts";
import { Likeness, spellingsOf } from "./spelling.ts";

export interface AlignOptions {
  /** The last model to train: `fertility` by default. */
  model?: AlignmentModel;
}

/** The rounds after `findCandidates`. Counts change after every pair, so a few are enough. */
const ROUNDS: Record<AlignmentModel, AlignmentModel[]> = {
  ibm1: ["ibm1", "ibm1", "ibm1"],
  hmm: ["hmm", "hmm", "hmm"],
  fertility: ["hmm", "fertility", "fertility"],
};
/** A cell is dropped for good once its two posteriors sum to less. */
const HOPELESS = 0.1;
/** With fewer distinct words, starting a thread takes longer than finding their relatives. */
const WORDS_FOR_A_THREAD = 40_000;

/** Aligns the words of two tokenised texts that match line for line. Tokens are what white space separates. */
export async function alignWords(source: Text, target: Text, options: AlignOptions & Job = {}): Promise<Alignment> {
  const [sourceLines, targetLines] = await readParallel([source, target]);
  return alignCorpora(await corpusOf(sourceLines), await corpusOf(targetLines), options);
}

/** The same for corpora, which may have empty lines. Letter case is ignored. It draws no random numbers. */
export async function alignCorpora(
  source: Corpus,
  target: Corpus,
  options: AlignOptions & Job = {},
): Promise<Alignment> {
  const model = requireOneOf("the model", options.model ?? "fertility", MODELS);
  const pairs = pairsOf(source, target);
  warnOfSkipped(pairs, options);
  const { cells, lexicon } = await prepare(pairs, options);
  await train(pairs, cells, lexicon, ROUNDS[model], options);
  const size = cells.starts[pairs.count];
  return {
    starts: cells.starts,
    sources: new Int32Array(cells.sources.subarray(0, size)),
    targets: new Int32Array(cells.targets.subarray(0, size)),
    forward: cells.forward.slice(0, size),
    backward: cells.backward.slice(0, size),
    tokens: Int32Array.of(pairs.source.ids.length, pairs.target.ids.length),
    skipped: Int32Array.of(pairs.empty, pairs.long),
  };
}

/** Finds the candidate links and, meanwhile on another thread if the job has one, each word's relatives. */
async function prepare(pairs: Pairs, job: Job): Promise<{ cells: Cells; lexicon: Lexicon }> {
  const sides = [pairs.source, pairs.target].map(({ words, counts }) => ({ spellings: spellingsOf(words), counts }));
  const likeness = new Likeness(sides[0].spellings, sides[1].spellings);
  const isLarge = pairs.source.words.length + pairs.target.words.length > WORDS_FOR_A_THREAD;
  const executor = (isLarge && job.executor) || inPlace;
  // With a signal, checkpoints let the event loop turn, which the executor needs to start its task.
  const signal = job.signal ?? (executor.threads > 1 ? new AbortController().signal : undefined);
  const [relatives, { cells, entries }] = await Promise.all([
    executor.run(findRelatives, sides, job.signal),
    findCandidates(pairs, likeness, { ...job, signal }),
  ]);

  return { cells, lexicon: new Lexicon(pairs, entries, likeness, relatives) };
}

/** Each pair is aligned with its own counts left out, so a rare word cannot vouch for whatever it happened to meet. */
async function train(pairs: Pairs, cells: Cells, lexicon: Lexicon, rounds: AlignmentModel[], job: Job): Promise<void> {
  const { starts } = cells;
  const directions = [FORWARD, BACKWARD].map((direction) => new Direction(direction, pairs, cells, lexicon));
  for (let pair = 0; pair < pairs.count; pair++) {
    for (const direction of directions) direction.count(pair, starts[pair], starts[pair + 1], 1);
  }
  const realign = (pair: number, first: number, end: number, model: AlignmentModel) => {
    for (const direction of directions) direction.count(pair, first, end, -1);
    for (const direction of directions) direction.infer(pair, first, end, model);
    starts[pair + 1] = prune(cells, first, end, starts[pair], HOPELESS);
    for (const direction of directions) direction.count(pair, starts[pair], starts[pair + 1], 1);
  };
  for (const [round, model] of rounds.entries()) {
    const isLast = round === rounds.length - 1;
    // Fresh priors gain nothing in the rounds between.
    if (round === 0 || isLast) lexicon.updatePriors();
    for (let pair = 0, first = 0; pair < pairs.count; pair++) {
      if (pair % 64 === 0)
        await checkpoint(job, "aligning words", round * pairs.count + pair, rounds.length * pairs.count);
      const end = starts[pair + 1];
      realign(pair, first, end, model);
      if (!isLast) for (const direction of directions) direction.observe(pair, starts[pair], starts[pair + 1]);
      first = end;
    }
    if (!isLast) for (const direction of directions) direction.endRound(model);
  }
}

function warnOfSkipped({ count, empty, long }: Pairs, { onWarning }: Job): void {
  if (empty > 0) onWarning?.(`skipped ${empty} of ${count} pairs for an empty side`);
  if (long > 0) onWarning?.(`skipped ${long} of ${count} pairs for a side of more than ${MAX_TOKENS} tokens`);
}

/** Unlike `readCorpus`, it keeps empty lines. */
async function corpusOf(lines: readonly string[]): Promise<Corpus> {
  const scanner = new WordScanner();
  const vocabulary = new Vocabulary([""]);
  const normal = new Expansion();
  const blocks: Int32Array[] = [];
  normal.push([LINE_END]);
  for await (const block of lineBlocks(lines)) {
    const ids = scanner.scan(block);
    for (const word of scanner.newWords()) normal.push(normalWords(word).map((part) => vocabulary.add(part)));
    blocks.push(normal.apply(ids).slice());
  }
  return { words: vocabulary.words(), ids: concatenate(Int32Array, blocks) };
}
