import { withRoom } from "../../core/arrays.ts";
import { LINE_END } from "../../text/scanner.ts";

// A node is the partial translations that nothing later can tell apart: their coverage, the end of their last phrase
// and their language-model state. An arc adds one option to a node.
//
// At most one gap is open at a time, since more cost time and gain nothing. So a coverage is all the atoms before the
// gap, and one block beyond it. If there is no block, both its ends are at the end of the sentence.
export const GAP = 0;
export const BLOCK_START = 1;
export const BLOCK_END = 2;
export const END = 3;
export const STATE = 4;
export const LAST_UNIT = 5;
export const BEST_ARC = 6;
export const LAST_ARC = 7;
export const NODE = 8;

export const MOST_ATOMS = 255;
/** One number for a coverage and an end, among those with as many atoms done. */
export const placeOf = (blockStart: number, blockEnd: number, end: number): number =>
  blockStart | (blockEnd << 8) | (end << 16);

export const FROM = 0;
export const OPTION = 1;
export const START = 2;
export const EARLIER_ARC = 3;
export const ARC = 4;

export const NONE = -1;

/** Every partial translation that a search has scored. Node 0 is the empty one. */
export class SearchGraph {
  nodes = new Int32Array(1024 * NODE);
  /** For each node: its best score, and a guess at the score of the rest. */
  scores = new Float64Array(1024);
  futures = new Float64Array(1024);
  nodeCount = 0;
  arcs = new Int32Array(1024 * ARC);
  /** For each arc: the best score of a path that ends with it, and its language-model cost. */
  arcScores = new Float64Array(1024);
  arcCosts = new Float64Array(1024);
  arcCount = 0;

  addNode(gap: number, blockStart: number, blockEnd: number, end: number, state: number, future: number): number {
    const node = this.nodeCount++;
    if (node === this.scores.length) {
      this.nodes = withRoom(this.nodes, NODE * this.nodeCount);
      this.scores = withRoom(this.scores, this.nodeCount);
      this.futures = withRoom(this.futures, this.nodeCount);
    }
    const { nodes } = this;
    nodes[NODE * node + GAP] = gap;
    nodes[NODE * node + BLOCK_START] = blockStart;
    nodes[NODE * node + BLOCK_END] = blockEnd;
    nodes[NODE * node + END] = end;
    nodes[NODE * node + STATE] = state;
    nodes[NODE * node + BEST_ARC] = nodes[NODE * node + LAST_ARC] = NONE;
    nodes[NODE * node + LAST_UNIT] = LINE_END;
    this.scores[node] = node === 0 ? 0 : -Infinity;
    this.futures[node] = future;
    return node;
  }

  addArc(from: number, to: number, option: number, start: number, score: number, cost: number, lastUnit: number): void {
    const arc = this.arcCount++;
    if (arc === this.arcScores.length) {
      this.arcs = withRoom(this.arcs, ARC * this.arcCount);
      this.arcScores = withRoom(this.arcScores, this.arcCount);
      this.arcCosts = withRoom(this.arcCosts, this.arcCount);
    }
    const { arcs, nodes } = this;
    arcs[ARC * arc + FROM] = from;
    arcs[ARC * arc + OPTION] = option;
    arcs[ARC * arc + START] = start;
    arcs[ARC * arc + EARLIER_ARC] = nodes[NODE * to + LAST_ARC];
    nodes[NODE * to + LAST_ARC] = arc;
    this.arcScores[arc] = score;
    this.arcCosts[arc] = cost;
    if (score <= this.scores[to]) return;
    this.scores[to] = score;
    nodes[NODE * to + BEST_ARC] = arc;
    nodes[NODE * to + LAST_UNIT] = lastUnit;
  }

  /** The option that ends a node's best path, or NONE. */
  lastOption(node: number): number {
    return node === 0 ? NONE : this.arcs[ARC * this.nodes[NODE * node + BEST_ARC] + OPTION];
  }
}
