import type { Model, Stored } from "../../core/model.ts";
import { cutsOf } from "../gold.ts";
import { beginsName, cutLetterRuns, fold, LONGEST_RUN } from "../letter-runs.ts";
import { piecesAt, type ScoredCuts, type Segmenter } from "../segmenter.ts";
import { Analyzer, type Guess } from "./analyzer.ts";

export interface ScoredMorphs {
  morphs: string[];
  logProbability: number;
}

const PLAIN = /^[a-z]+$/;
const isPlain = (word: string): boolean => word.length <= LONGEST_RUN && PLAIN.test(word);
/** Letters, perhaps in capitals, and nothing else. */
const LETTERS = /^[a-z]+$/i;
/** From the first letter or digit to the last. */
const CORE = /[\p{L}\p{N}](?:.*[\p{L}\p{N}\p{M}])?/su;

/** Finds morphs in words of any length and case. Punctuation at either end is a morph of its own. */
abstract class Supervised implements Model {
  abstract readonly kind: string;
  protected readonly analyzer: Analyzer;

  constructor(analyzer: Analyzer) {
    this.analyzer = analyzer;
  }

  store(): Stored {
    return this.analyzer.store(this.kind);
  }

  /** Whether the word was among the labelled ones, whatever its case. */
  hasSeen(word: string): boolean {
    return this.analyzer.learnt.seen.of(fold(word)) !== undefined;
  }

  /** The morphs, folded, with spaces between. */
  protected best(word: string): string {
    if (isPlain(word)) return this.analyzer.best(word, 0);
    return this.guess(word, (core, known) => [{ output: this.analyzer.best(core, known), probability: 1 }])[0].output;
  }

  protected rank(word: string, count: number): ScoredMorphs[] {
    return this.guess(word, (core, known) => this.analyzer.rank(core, known, count)).map(({ output, probability }) => ({
      morphs: output.split(" "),
      logProbability: Math.log(probability),
    }));
  }

  private guess(word: string, guessCore: (folded: string, known: number) => Guess[]): Guess[] {
    if (this.hasSeen(word)) return guessCore(fold(word), 0);
    const { 0: core, index } = word.match(CORE) ?? [""];
    if (index === undefined) return [{ output: word, probability: 1 }];
    const guesses =
      core.length > LONGEST_RUN ? [this.guessInParts(core, guessCore)] : guessCore(fold(core), nameStart(core));
    const [before, after] = [word.slice(0, index), word.slice(index + core.length)];
    return guesses.map(({ output, probability }) => ({
      output: [before, output, after].filter(Boolean).join(" "),
      probability,
    }));
  }

  private guessInParts(word: string, guessCore: (folded: string, known: number) => Guess[]): Guess {
    const parts = piecesAt(
      fold(word),
      cutLetterRuns(word, () => []),
    );
    const guesses = parts.map((part) =>
      part.length > LONGEST_RUN ? { output: part, probability: 1 } : guessCore(part, 0)[0],
    );
    const probability = guesses.reduce((product, guess) => product * guess.probability, 1);
    return {
      output: guesses.map(({ output }) => output).join(" "),
      probability: Math.max(probability, Number.MIN_VALUE),
    };
  }
}

/** Where a capital follows a prefix, as in eThekwini, or 0. */
function nameStart(word: string): number {
  for (let at = 1; at < word.length; at++) if (beginsName(word, at)) return at;
  return 0;
}

/** Cuts words as the labelled ones were cut. */
export class SupervisedSegmenter extends Supervised implements Segmenter {
  readonly kind = "supervised";

  static load(stored: Stored): SupervisedSegmenter {
    return new SupervisedSegmenter(Analyzer.load(stored));
  }

  cuts(word: string): number[] {
    if (isPlain(word)) return this.analyzer.cuts(word, 0);
    if (word.length <= LONGEST_RUN && LETTERS.test(word)) {
      return this.analyzer.cuts(word.toLowerCase(), this.hasSeen(word) ? 0 : nameStart(word));
    }
    const output = this.best(word);
    const cuts: number[] = [];
    for (let at = output.indexOf(" "); at >= 0; at = output.indexOf(" ", at + 1)) cuts.push(at - cuts.length);
    return cuts;
  }

  /** What `cuts` gives, and then the likeliest other ways. Each has its chance of being right. */
  nBest(word: string, count: number): ScoredCuts[] {
    return this.rank(word, count).map(({ morphs, logProbability }) => ({ cuts: cutsOf(morphs), logProbability }));
  }
}

/** Gives the underlying morphs of words, in lower case: lesicelo is la-i-si-celo. They need not spell the word. */
export class CanonicalSegmenter extends Supervised {
  readonly kind = "canonical";

  static load(stored: Stored): CanonicalSegmenter {
    return new CanonicalSegmenter(Analyzer.load(stored));
  }

  morphs(word: string): string[] {
    return this.best(word).split(" ");
  }

  /** What `morphs` gives, and then the likeliest other analyses. Each has its chance of being right. */
  nBest(word: string, count: number): ScoredMorphs[] {
    return this.rank(word, count);
  }
}
