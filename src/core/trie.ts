import { withRoom } from "./arrays.ts";

/** How far back from the end of the array a node's children may be fitted into gaps. */
const LOOK_BACK = 64;
/** A node is its parent, the base of its children, and its key. */
const WIDTH = 3;
const BASE = 1;
const KEY = 2;

/**
 * Finds keys by their symbols, which are integers from 1, in a double array: a node's child by a symbol is at the
 * node's base plus the symbol, if the node there names it as its parent.
 */
export class Trie {
  static readonly ROOT = WIDTH;
  private nodes = new Int32Array(1024);

  /** `spellings` has the symbols of each key in turn, with 0 after each. Keys are numbered from 1. */
  constructor(spellings: Int32Array, largestSymbol: number) {
    const { size, symbols, keys, firstChildren, siblings } = linkedTrie(spellings, largestSymbol);
    const places = new Int32Array(size);
    places[0] = Trie.ROOT;
    let end = Trie.ROOT;
    for (let node = 0; node < size; node++) {
      const first = firstChildren[node];
      if (first === 0) continue;
      const room = end + WIDTH * (2 * largestSymbol + 2);
      if (room > this.nodes.length) this.nodes = withRoom(this.nodes, room);
      const { nodes } = this;
      let base = Math.max(Trie.ROOT, end - WIDTH * (LOOK_BACK + symbols[first]));
      for (let child = first; child !== 0; ) {
        const fits = nodes[base + WIDTH * symbols[child]] === 0;
        if (!fits) base += WIDTH;
        child = fits ? siblings[child] : first;
      }
      nodes[places[node] + BASE] = base;
      for (let child = first; child !== 0; child = siblings[child]) {
        const place = base + WIDTH * symbols[child];
        places[child] = place;
        nodes[place] = places[node];
        nodes[place + KEY] = keys[child];
        end = Math.max(end, place);
      }
    }
  }

  /** The node that `symbol` leads to from `node`, or 0. */
  child(node: number, symbol: number): number {
    const child = this.nodes[node + BASE] + WIDTH * symbol;
    return this.nodes[child] === node ? child : 0;
  }

  /** The key that ends at a node, or 0. */
  keyAt(node: number): number {
    return this.nodes[node + KEY];
  }
}

/** The same trie as lists of siblings, which is easy to build. The root is node 0, and children follow parents. */
function linkedTrie(spellings: Int32Array, largestSymbol: number) {
  const [symbols, keys, firstChildren, siblings] = Array.from(
    { length: 4 },
    () => new Int32Array(spellings.length + 1),
  );
  const underRoot = new Int32Array(largestSymbol + 1);
  let size = 1;
  for (let at = 0, key = 1, node = 0; at < spellings.length; at++) {
    const symbol = spellings[at];
    if (symbol === 0) {
      keys[node] = key++;
      node = 0;
      continue;
    }
    let child = node === 0 ? underRoot[symbol] : firstChildren[node];
    while (child !== 0 && symbols[child] !== symbol) child = siblings[child];
    if (child === 0) {
      child = size++;
      symbols[child] = symbol;
      siblings[child] = firstChildren[node];
      firstChildren[node] = child;
      if (node === 0) underRoot[symbol] = child;
    }
    node = child;
  }
  return { size, symbols, keys, firstChildren, siblings };
}
