import type { Lattice } from "../core/lattice.ts";
import { Trie } from "../core/trie.ts";
import { APART } from "./alphabet.ts";

/** Pieces numbered from 1, in a trie of their symbols. The first are the alphabet's characters, in its order. */
export class Lexicon {
  /** The symbols of each piece in turn, with APART after each. */
  readonly spellings: Int32Array;
  /** By piece, where its spelling begins. */
  readonly starts = [0, 0];
  private readonly trie: Trie;

  constructor(spellings: Int32Array) {
    this.spellings = spellings;
    let largestSymbol = 0;
    for (let at = 0; at < spellings.length; at++) {
      if (spellings[at] === APART) this.starts.push(at + 1);
      largestSymbol = Math.max(largestSymbol, spellings[at]);
    }
    this.trie = new Trie(spellings, largestSymbol);
  }

  static of(pieces: readonly ArrayLike<number>[]): Lexicon {
    const spellings = new Int32Array(pieces.reduce((length, piece) => length + piece.length + 1, 0));
    let start = 0;
    for (const piece of pieces) {
      spellings.set(piece, start);
      start += piece.length + 1;
    }
    return new Lexicon(spellings);
  }

  get size(): number {
    return this.starts.length - 2;
  }

  lengthOf(piece: number): number {
    return this.starts[piece + 1] - this.starts[piece] - 1;
  }

  spellingOf(piece: number): Int32Array {
    return this.spellings.subarray(this.starts[piece], this.starts[piece + 1] - 1);
  }

  /** Makes `lattice` the ways to spell `length` symbols, which APART must follow. Its labels are pieces, or APART. */
  fill(lattice: Lattice, symbols: Int32Array, start: number, length: number): void {
    const { trie } = this;
    lattice.clear();
    for (let from = 0; from < length; from++) {
      const symbol = symbols[start + from];
      lattice.addEdge(from + 1, symbol);
      let node = trie.child(Trie.ROOT, symbol);
      for (let to = from + 1; node !== 0; ) {
        node = trie.child(node, symbols[start + to++]);
        if (trie.keyAt(node) !== 0) lattice.addEdge(to, trie.keyAt(node));
      }
      lattice.closeNode();
    }
  }
}
