import { Lattice } from "../../core/lattice.ts";
import { APART } from "../alphabet.ts";
import { Lexicon } from "../lexicon.ts";

/**
 * The unigram search as the other tools do it: over code points, and with the longer last piece where scores tie.
 * The lattice favours the longer first piece, so all text is spelled backwards.
 */
export class PieceSearch {
  /** The label of each piece and of each character in one. Labels begin at 1, with the characters. */
  readonly labels = new Map<string, number>();
  private readonly lexicon: Lexicon;
  private readonly lattice = new Lattice();

  constructor(pieces: readonly string[]) {
    const { labels } = this;
    for (const text of [...pieces.join(""), ...pieces]) if (!labels.has(text)) labels.set(text, labels.size + 1);
    this.lexicon = Lexicon.of(Array.from(labels.keys(), (piece) => this.spell(piece).subarray(0, -1)));
  }

  /** The symbols of a text, with APART for an unknown character and at the end. */
  spell(text: string): Int32Array {
    const symbols: number[] = [];
    for (const character of text) symbols.push(this.labels.get(character) ?? APART);
    symbols.reverse().push(APART);
    return new Int32Array(symbols);
  }

  /** The labels of the best pieces for some spelled text, from last to first. */
  best(symbols: Int32Array, scores: Float64Array): number[] {
    const { lattice } = this;
    this.lexicon.fill(lattice, symbols, 0, symbols.length - 1);
    return lattice.best(scores).map((edge) => lattice.labelOf(edge));
  }

  /** In code points. */
  lengthOf(label: number): number {
    return label === APART ? 1 : this.lexicon.lengthOf(label);
  }
}
