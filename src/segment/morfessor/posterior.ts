import { withRoom } from "../../core/arrays.ts";
import { Lattice } from "../../core/lattice.ts";
import { Trie } from "../../core/trie.ts";
import type { Alphabet } from "../alphabet.ts";
import type { Lexicon } from "../lexicon.ts";

/** Any stretch may be a morph not yet seen, with this chance, times the other for each of its letters. */
const NEW_MORPH_CHANCE = 0.05;
const LETTER_CHANCE = 0.075;

/**
 * Cuts a run of letters wherever the chance of a boundary, summed over all segmentations, passes a threshold. Each is
 * weighed by the square root of its probability, for morphs taken as independent make the best one seem too certain.
 */
export class PosteriorCutter {
  private readonly alphabet: Alphabet;
  private readonly trie: Trie;
  private readonly probabilities: Float64Array;
  private readonly threshold: number;
  private readonly lattice = new Lattice();
  /** By edge, each of which is its own label. */
  private weights = new Float64Array(0);
  private chances = new Float64Array(0);

  /** `probabilities` are by piece of the lexicon, after a 0. */
  constructor(alphabet: Alphabet, lexicon: Lexicon, probabilities: Float64Array, threshold: number) {
    this.alphabet = alphabet;
    this.trie = new Trie(lexicon.spellings, alphabet.size);
    this.probabilities = probabilities;
    this.threshold = threshold;
  }

  cuts(run: string): number[] {
    const length = this.alphabet.spell(run);
    const edges = (length * (length + 1)) / 2;
    this.weights = withRoom(this.weights, edges);
    this.chances = withRoom(this.chances, edges).fill(0, 0, edges);
    this.fill(length);
    this.lattice.addMarginals(this.weights, 1, this.chances);
    const cuts: number[] = [];
    for (let at = 1, edge = length; at < length; at++) {
      let chance = 0;
      for (const end = edge + length - at; edge < end; edge++) chance += this.chances[edge];
      if (chance > this.threshold) cuts.push(this.alphabet.offsets[at]);
    }
    return cuts;
  }

  /** Makes an edge of every stretch. */
  private fill(length: number): void {
    const { lattice, trie, weights, probabilities } = this;
    const { symbols } = this.alphabet;
    lattice.clear();
    for (let from = 0, edge = 0; from < length; from++) {
      for (let to = from + 1, node = Trie.ROOT, asNew = NEW_MORPH_CHANCE; to <= length; to++, edge++) {
        if (node !== 0) node = trie.child(node, symbols[to - 1]);
        asNew *= LETTER_CHANCE;
        weights[edge] = Math.sqrt(probabilities[trie.keyAt(node)] + asNew);
        lattice.addEdge(to, edge);
      }
      lattice.closeNode();
    }
  }
}
