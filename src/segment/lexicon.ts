import type { Lattice } from "../core/lattice.ts";
import { PairTable } from "../core/pair-table.ts";
import { APART } from "./alphabet.ts";

/** Pieces numbered from 1, in a trie of their symbols. The first are the alphabet's characters, in its order. */
export class Lexicon {
  /** The symbols of each piece in turn, with APART after each. */
  readonly spellings: Int32Array;
  /** By piece, where its spelling begins. */
  readonly starts = [0, 0];
  /** A piece's node has the piece's number, and the other nodes come after. The root is not stored. */
  private readonly children: PairTable;

  constructor(spellings: Int32Array) {
    this.spellings = spellings;
    for (let at = 0; at < spellings.length; at++) if (spellings[at] === APART) this.starts.push(at + 1);
    this.children = new PairTable(2 * this.size);
    const byLength = Array.from({ length: this.size }, (_, index) => index + 1).sort(
      (a, b) => this.lengthOf(a) - this.lengthOf(b),
    );
    let spareNode = this.size + 1;
    for (const piece of byLength) {
      const last = this.starts[piece + 1] - 2;
      let node = spellings[this.starts[piece]];
      for (let at = this.starts[piece] + 1; at <= last; at++) {
        node = this.children.add(node, spellings[at], at === last ? piece : spareNode++);
      }
    }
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
    const { children, size } = this;
    lattice.clear();
    for (let from = 0; from < length; from++) {
      let to = from + 1;
      let node = symbols[start + from];
      do {
        if (node <= size) lattice.addEdge(to, node);
        node = children.get(node, symbols[start + to++]);
      } while (node !== 0);
      lattice.closeNode();
    }
  }
}
