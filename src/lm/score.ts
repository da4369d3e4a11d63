import { lineBlocks, type Text } from "../text/lines.ts";
import { LINE_END, WordScanner } from "../text/scanner.ts";
import { mixCosts } from "./mixture.ts";
import type { TextModel } from "./text-model.ts";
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

  private emptyMemory() {
    const { tokens, components } = this.model;
    const scorers = components.map((component) => new TokenScorer(component));
    return { scanner: new WordScanner(), tokenization: new Tokenization(tokens), scorers };
  }
}

/** The sum of the tokens' values on each line, its LINE_END included. */
export function sumByLine(tokens: Int32Array, values: Float64Array): number[] {
  const sums: number[] = [];
  for (let at = 0, total = 0; at < tokens.length; at++) {
    total += values[at];
    if (tokens[at] === LINE_END) {
      sums.push(total);
      total = 0;
    }
  }
  return sums;
}

/** The bits of each line of a text, scored alone, in batches as the text arrives. */
export async function* scoreText(model: TextModel, text: Text): AsyncGenerator<number[]> {
  const scorer = new BlockScorer(model);
  for await (const block of lineBlocks(text)) {
    const { tokens, costs } = scorer.score(block);
    yield sumByLine(tokens, costs);
  }
}

/** The bits of each line of a text, scored alone. */
export async function scoreLines(model: TextModel, text: Text): Promise<number[]> {
  const batches: number[][] = [];
  for await (const batch of scoreText(model, text)) batches.push(batch);
  return batches.flat();
}
