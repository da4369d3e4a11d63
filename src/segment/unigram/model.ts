import { Lattice } from "../../core/lattice.ts";
import { arrayOf, type Stored } from "../../core/model.ts";
import type { Random } from "../../core/random.ts";
import { Alphabet } from "../alphabet.ts";
import { Lexicon } from "../lexicon.ts";
import type { ScoredCuts, Segmenter } from "../segmenter.ts";

/** Gives each piece a probability, and cuts a word where the product of them is highest (Kudo 2018). */
export class UnigramSegmenter implements Segmenter {
  readonly kind = "unigram";
  private readonly alphabet: Alphabet;
  private readonly lexicon: Lexicon;
  private readonly logProbabilities: Float64Array;
  private readonly lattice = new Lattice();

  /** `logProbabilities` are by piece, after one for a character that stands apart. */
  constructor(alphabet: Alphabet, lexicon: Lexicon, logProbabilities: Float32Array) {
    this.alphabet = alphabet;
    this.lexicon = lexicon;
    this.logProbabilities = Float64Array.from(logProbabilities);
  }

  static load(stored: Stored): UnigramSegmenter {
    return new UnigramSegmenter(
      Alphabet.fromBytes(arrayOf(stored, "alphabet", Uint8Array)),
      new Lexicon(arrayOf(stored, "spellings", Int32Array)),
      arrayOf(stored, "logProbabilities", Float32Array),
    );
  }

  store(): Stored {
    const { kind, alphabet, lexicon } = this;
    const logProbabilities = Float32Array.from(this.logProbabilities);
    const arrays = { alphabet: alphabet.toBytes(), spellings: lexicon.spellings, logProbabilities };
    return { kind, settings: { vocabularySize: lexicon.size }, arrays };
  }

  /** The vocabulary, characters first. */
  pieces(): { piece: string; logProbability: number }[] {
    return Array.from(this.logProbabilities.subarray(1), (logProbability, index) => ({
      piece: this.alphabet.textOf(this.lexicon.spellingOf(index + 1)),
      logProbability,
    }));
  }

  cuts(word: string): number[] {
    return this.cutsAlong(this.latticeOf(word).best(this.logProbabilities));
  }

  /** The `count` likeliest segmentations, or as many as there are, best first. */
  nBest(word: string, count: number): ScoredCuts[] {
    const paths = this.latticeOf(word).nBest(this.logProbabilities, count);
    return paths.map(({ edges, score }) => ({ cuts: this.cutsAlong(edges), logProbability: score }));
  }

  /** A segmentation drawn in proportion to its probability to the power `alpha`. */
  sample(word: string, alpha: number, random: Random): number[] {
    return this.cutsAlong(this.latticeOf(word).sample(this.logProbabilities, alpha, random));
  }

  private latticeOf(word: string): Lattice {
    const length = this.alphabet.spell(word);
    this.lexicon.fill(this.lattice, this.alphabet.symbols, 0, length);
    return this.lattice;
  }

  /** Turns a path's edges into cuts, in place. */
  private cutsAlong(edges: number[]): number[] {
    edges.pop();
    for (let step = 0; step < edges.length; step++) {
      edges[step] = this.alphabet.offsets[this.lattice.targetOf(edges[step])];
    }
    return edges;
  }
}
