import { concatenate, withRoom } from "../core/arrays.ts";
import { inPlace, mapInOrder, type Task } from "../core/executor.ts";
import type { Job } from "../core/job.ts";
import type { Loader, Stored } from "../core/model.ts";
import { lineBlocks, type Text } from "../text/lines.ts";
import { LINE_END, WordScanner } from "../text/scanner.ts";
import { mixCosts } from "./mixture.ts";
import type { TextModel } from "./text-model.ts";
import { TokenScorer } from "./token-scorer.ts";
import { Tokenization } from "./tokenization.ts";
import type { UnitModel } from "./unit-model.ts";

/** Past this many distinct words a scorer forgets them all, so that an endless stream takes bounded memory. */
const MOST_REMEMBERED_WORDS = 2 ** 21;

type UnitCosts = (component: number, units: Int32Array) => Float32Array | Promise<Float32Array>;

/** Scores blocks of whole lines, and remembers what it worked out for each distinct word. */
export class BlockScorer {
  private readonly model: TextModel;
  private memory: { scanner: WordScanner; tokenization: Tokenization; scorers: TokenScorer[] };

  constructor(model: TextModel) {
    this.model = model;
    this.memory = this.emptyMemory();
  }

  /** The block's tokens, the bits of each, and what each component made of them. Several calls may be under way. */
  async score(
    block: Uint8Array,
    costsOf: UnitCosts = (component, units) => this.model.components[component].unitModel.costs(units),
  ) {
    if (this.memory.scanner.vocabulary.size > MOST_REMEMBERED_WORDS) this.memory = this.emptyMemory();
    const { scanner, tokenization, scorers } = this.memory;
    const words = scanner.scan(block);
    tokenization.addWords(scanner.newWords());
    const tokens = tokenization.apply(words).slice();
    const parts = await Promise.all(
      scorers.map(async (scorer, component) => {
        const units = scorer.units(tokenization.tokens, tokens).slice();
        return { costs: scorer.costs(tokens, await costsOf(component, units)), spelling: scorer.spelling };
      }),
    );
    const costs = mixCosts(
      parts.map((part) => part.costs),
      this.model.weights,
    );
    return { tokens, costs, parts };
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
      if (lines === sums.length) sums = withRoom(sums, lines + 1);
      sums[lines++] = total;
      total = 0;
    }
  }
  return sums.slice(0, lines);
}

/** Threads take about as long to start as it takes to score so many bytes, so a shorter text is scored in place. */
const BYTES_WORTH_THREADS = 2 ** 20;

/** The task that costs units on a thread. `load` revives the unit model, which may be of any kind. */
export const costUnits = (load: Loader): Task<{ model: Stored; units: Int32Array }, Float32Array> => ({
  name: "cost units",
  run: ({ model, units }) => (load(model) as UnitModel).costs(units),
});

/**
 * The bits of each line of a text, scored alone, in batches as the text arrives. Threads take only the unit models'
 * part: the rest is mostly work for each distinct word, which every thread would have to repeat.
 */
export function scoreText(
  model: TextModel,
  text: Text,
  { executor = inPlace, signal }: Job = {},
): AsyncGenerator<Float64Array> {
  const scorer = new BlockScorer(model);
  const unitModels = model.components.map(({ unitModel }) => unitModel);
  let shared: Promise<Stored[]> | undefined;
  let bytes = 0;
  return mapInOrder(lineBlocks(text), 2 * executor.threads, async (block) => {
    signal?.throwIfAborted();
    bytes += block.length;
    if (executor.threads > 1 && bytes >= BYTES_WORTH_THREADS) {
      shared ??= Promise.all(unitModels.map((unitModel) => executor.share(unitModel.store())));
    }
    const stored = await shared;
    const { tokens, costs } = await scorer.score(
      block,
      stored &&
        ((component, units) =>
          executor.run(
            costUnits(() => unitModels[component]),
            { model: stored[component], units },
            signal,
          )),
    );
    return sumByLine(tokens, costs);
  });
}

/** The bits of each line of a text, scored alone. */
export async function scoreLines(model: TextModel, text: Text, job: Job = {}): Promise<Float64Array> {
  const batches: Float64Array[] = [];
  for await (const batch of scoreText(model, text, job)) batches.push(batch);
  return concatenate(Float64Array, batches);
}
