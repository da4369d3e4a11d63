import { concatenate, withRoom } from "../core/arrays.ts";
import { inPlace, mapInOrder, type Task } from "../core/executor.ts";
import type { Job } from "../core/job.ts";
import type { Loader, Stored } from "../core/model.ts";
import { lineBlocks, type Text } from "../text/lines.ts";
import { LINE_END, WordScanner } from "../text/scanner.ts";
import { mixCosts } from "./mixture.ts";
import { TextModel } from "./text-model.ts";
import { TokenScorer } from "./token-scorer.ts";
import { Tokenization } from "./tokenization.ts";

/** Past this many distinct words a scorer forgets them all, so that an endless stream takes bounded memory. */
const MOST_REMEMBERED_WORDS = 2 ** 21;

/** Scores blocks of whole lines, and remembers what it worked out for each distinct word. */
export class BlockScorer {
  private readonly model: TextModel;
  private memory: { scanner: WordScanner; tokenization: Tokenization; scorers: TokenScorer[] };

  constructor(model: TextModel) {
    this.model = model;
    this.memory = this.emptyMemory();
  }

  /** The block's tokens, the bits of each, and what each component made of them. */
  score(block: Uint8Array) {
    if (this.memory.scanner.vocabulary.size > MOST_REMEMBERED_WORDS) this.memory = this.emptyMemory();
    const { scanner, tokenization, scorers } = this.memory;
    const words = scanner.scan(block);
    tokenization.addWords(scanner.newWords());
    const tokens = tokenization.apply(words);
    const parts = scorers.map((scorer, index) => {
      const units = scorer.units(tokenization.tokens, tokens);
      const costs = scorer.costs(this.model.components[index].unitModel, tokens, units);
      return { units, costs, spelling: scorer.spelling };
    });
    const costs = mixCosts(
      parts.map((part) => part.costs),
      this.model.weights,
    );
    return { tokens, costs, parts };
  }

  scoreLines(block: Uint8Array): Float64Array {
    const { tokens, costs } = this.score(block);
    return sumByLine(tokens, costs);
  }

  private emptyMemory() {
    const { tokens, components } = this.model;
    const scorers = components.map((component) => new TokenScorer(component));
    return { scanner: new WordScanner(), tokenization: new Tokenization(tokens), scorers };
  }
}

/** The sum of the tokens' values on each line, its LINE_END included. */
export function sumByLine(tokens: Int32Array, values: Float64Array): Float64Array {
  let sums = new Float64Array(256);
  let lines = 0;
  for (let at = 0, total = 0; at < tokens.length; at++) {
    total += values[at];
    if (tokens[at] === LINE_END) {
      sums = withRoom(sums, lines + 1);
      sums[lines++] = total;
      total = 0;
    }
  }
  return sums.slice(0, lines);
}

const SCORE_BLOCK = "score block";

/** Threads take about as long to start as it takes to score so many bytes, so a shorter text is scored in place. */
const BYTES_WORTH_THREADS = 2 ** 20;

export interface BlockInput {
  /** The same for all blocks of one text, so that a thread can keep its scorer. */
  session: string;
  model: Stored;
  block: Uint8Array;
}

/** The task behind `scoreText`. A thread is handed the loader, since a text model may hold any kind of model. */
export function scoreBlocks(load: Loader): Task<BlockInput, Float64Array> {
  let latest: { session: string; scorer: BlockScorer } | undefined;
  return {
    name: SCORE_BLOCK,
    run({ session, model, block }) {
      if (latest?.session !== session) latest = { session, scorer: new BlockScorer(TextModel.load(model, load)) };
      return latest.scorer.scoreLines(block);
    },
  };
}

/** The bits of each line of a text, scored alone, in batches as the text arrives. */
export function scoreText(
  model: TextModel,
  text: Text,
  { executor = inPlace, signal }: Job = {},
): AsyncGenerator<Float64Array> {
  const scorer = new BlockScorer(model);
  const here: Task<BlockInput, Float64Array> = { name: SCORE_BLOCK, run: ({ block }) => scorer.scoreLines(block) };
  let shared: Omit<BlockInput, "block"> | undefined;
  let bytes = 0;
  return mapInOrder(lineBlocks(text), 2 * executor.threads, async (block) => {
    signal?.throwIfAborted();
    bytes += block.length;
    if (executor.threads === 1 || bytes < BYTES_WORTH_THREADS) return scorer.scoreLines(block);
    shared ??= { session: crypto.randomUUID(), model: executor.share(model.store()) };
    return executor.run(here, { ...shared, block: block.slice() }, signal);
  });
}

/** The bits of each line of a text, scored alone. */
export async function scoreLines(model: TextModel, text: Text, job: Job = {}): Promise<Float64Array> {
  const batches: Float64Array[] = [];
  for await (const batch of scoreText(model, text, job)) batches.push(batch);
  return concatenate(Float64Array, batches);
}
