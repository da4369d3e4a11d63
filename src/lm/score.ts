import { concatenate, withRoom } from "../core/arrays.ts";
import { type Executor, inPlace, mapInOrder, type Task } from "../core/executor.ts";
import { checkpoint, type Job } from "../core/job.ts";
import type { Loader, Stored } from "../core/model.ts";
import { CR, LF, lineBlocks, type Text } from "../text/lines.ts";
import { LINE_END, WordScanner } from "../text/scanner.ts";
import { GatedMixer } from "./gate.ts";
import { mixCosts } from "./mixture.ts";
import type { TextModel } from "./text-model.ts";
import { TokenScorer } from "./token-scorer.ts";
import { Tokenization } from "./tokenization.ts";
import type { UnitModel } from "./unit-model.ts";

/** Past this many distinct words a scorer forgets them all, so that an endless stream takes bounded memory. */
const MOST_REMEMBERED_WORDS = 2 ** 21;

export interface ScoringOptions extends Job {
  /** Let earlier lines be context. An n-gram model looks no further back than its line's start, so it scores the same. */
  document?: boolean;
}

type UnitCosts = (component: number, units: Int32Array) => Float32Array | Promise<Float32Array>;

/** Scores blocks of whole lines, and remembers what it worked out for each distinct word. */
export class BlockScorer {
  private readonly model: TextModel;
  private memory: { scanner: WordScanner; tokenization: Tokenization; scorers: TokenScorer[] };
  private readonly isDocument: boolean;
  private readonly readers: (((units: Int32Array) => Float32Array) | undefined)[];
  private readonly mixer: GatedMixer | undefined;

  constructor(model: TextModel, isDocument = false) {
    this.model = model;
    this.isDocument = isDocument;
    this.readers = model.components.map(({ unitModel }) => (isDocument ? unitModel.reader?.() : undefined));
    this.mixer = model.gate && new GatedMixer(model.gate, model.components.length, isDocument);
    this.memory = this.emptyMemory();
  }

  /**
   * The block's tokens, the bits of each, and what each component made of them. Several calls may be under way, but
   * for a document.
   */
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
        const unitCosts = this.readers[component]?.(units) ?? (await costsOf(component, units));
        return { costs: scorer.costs(tokens, unitCosts, this.isDocument), spelling: scorer.spelling };
      }),
    );
    const members = parts.map((part) => part.costs);
    const costs = this.mixer?.mix(members, tokens) ?? mixCosts(members, this.model.weights);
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
/** A slow model takes a fraction of a second over so many bytes. */
const SLOW_BLOCK_BYTES = 2 ** 14;
/** A thread keeps so many slow models ready, since their blocks are too short to load one for each. */
const MOST_KEPT_MODELS = 4;
let sharedModels = 0;
const sentModels = new WeakMap<UnitModel, { executor: Executor; id: number; shared: Promise<Stored> }>();

/** The task that costs units on a thread. `load` revives the unit model, which may be of any kind. */
export function costUnits(load: Loader): Task<{ id: number; model: Stored; units: Int32Array }, Float32Array> {
  const kept = new Map<number, UnitModel>();
  return {
    name: "cost units",
    run({ id, model, units }) {
      const unitModel = kept.get(id) ?? (load(model) as UnitModel);
      if (unitModel.isSlow) kept.set(id, unitModel);
      if (kept.size > MOST_KEPT_MODELS) kept.delete([...kept.keys()][0]);
      return unitModel.costs(units);
    },
  };
}

/** A unit model's `costs` on the job's threads, which are started and sent the model only once. */
async function onThreads(unitModel: UnitModel, { executor = inPlace, signal }: Job) {
  let sent = sentModels.get(unitModel);
  if (sent?.executor !== executor) sent = { executor, id: sharedModels++, shared: executor.share(unitModel.store()) };
  sentModels.set(unitModel, sent);
  const [task, id, model] = [costUnits(() => unitModel), sent.id, await sent.shared];
  return (units: Int32Array) => executor.run(task, { id, model, units }, signal);
}

async function* inSmallBlocks(blocks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const block of blocks) {
    for (let start = 0, end = 0; start < block.length; start = end) {
      end = Math.min(block.length, start + SLOW_BLOCK_BYTES);
      while (end < block.length && block[end - 1] !== LF && (block[end - 1] !== CR || block[end] === LF)) end++;
      yield block.subarray(start, end);
    }
  }
}

/**
 * Scores blocks of whole lines, in order. Threads take only the unit models' part: the rest is mostly work for each
 * distinct word, which every thread would have to repeat. `ownCosts` stand in for the `costs` of some components.
 */
export async function* scoreBlocks(
  model: TextModel,
  blocks: AsyncIterable<Uint8Array>,
  options: ScoringOptions,
  ownCosts: readonly (((units: Int32Array) => Float32Array) | undefined)[] = [],
) {
  const { document = false, executor = inPlace } = options;
  const scorer = new BlockScorer(model, document);
  const unitModels = model.components.map(({ unitModel }) => unitModel);
  let started = 0;
  const score = async (block: Uint8Array) => {
    options.signal?.throwIfAborted();
    started += block.length;
    const bytes = started;
    // The threads start up while this block's words are looked up.
    const costers = await Promise.all(
      unitModels.map((unitModel, component) => {
        const isWorthThreads = executor.threads > 1 && (model.isSlow ? unitModel.isSlow : bytes >= BYTES_WORTH_THREADS);
        const isRead = document && unitModel.reader !== undefined;
        return ownCosts[component] ?? (isWorthThreads && !isRead ? onThreads(unitModel, options) : undefined);
      }),
    );
    const scored = await scorer.score(
      block,
      (component, units) => costers[component]?.(units) ?? unitModels[component].costs(units),
    );
    return { ...scored, bytes };
  };
  const underWay = document ? 1 : 2 * executor.threads;
  for await (const scored of mapInOrder(model.isSlow ? inSmallBlocks(blocks) : blocks, underWay, score)) {
    yield scored;
    await checkpoint(options, "scoring", scored.bytes, Number.POSITIVE_INFINITY);
  }
}

/** The bits of each line of a text, in batches as the text arrives. Lines are scored alone, but for a `document`. */
export async function* scoreText(
  model: TextModel,
  text: Text,
  options: ScoringOptions = {},
): AsyncGenerator<Float64Array> {
  for await (const { tokens, costs } of scoreBlocks(model, lineBlocks(text), options)) yield sumByLine(tokens, costs);
}

/** The same, all at once. */
export async function scoreLines(model: TextModel, text: Text, options: ScoringOptions = {}): Promise<Float64Array> {
  const batches: Float64Array[] = [];
  for await (const batch of scoreText(model, text, options)) batches.push(batch);
  return concatenate(Float64Array, batches);
}
