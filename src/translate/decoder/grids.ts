// The nodes of a stack that share their coverage and last position form a group. A group and a span that may come next
// make a grid of nodes by options, both best first, whose cells are the candidates for a later stack.
import { withRoom } from "../../core/arrays.ts";
import { PairTable } from "../../core/pair-table.ts";
import { ORIENTATIONS } from "../features.ts";
import { BLOCK_END, BLOCK_START, END, GAP, NODE, NONE, placeOf, type SearchGraph } from "./graph.ts";
import type { Options } from "./options.ts";
import { type Distances, orientationOf } from "./reordering.ts";

// The fields of a grid. Its group is a stretch of `ranked`.
export const FIRST_RANK = 0;
export const END_RANK = 1;
export const SPAN = 2;
export const START = 3;
export const NEW_GAP = 4;
export const NEW_BLOCK_START = 5;
export const NEW_BLOCK_END = 6;
export const ORIENTATION = 7;
export const EARLIER_GRID = 8;
export const GRID = 9;
// Its scores: of the jump and of the future, which are the same for all its cells, and the promise of its best cell.
export const JUMP_SCORE = 0;
export const FUTURE = 1;
export const PROMISE = 2;
export const GRID_SCORES = 3;

/** A guess at what the orientations will cost when a gap is gone back to. */
const RETURN_SCORE = -0.5;

export interface GridLimits {
  /** How far, in words, a phrase may end beyond the first untranslated atom, if it does not begin there. */
  distortionLimit: number;
  /** A partial translation that seems so much worse than the best of its stack is dropped. */
  margin: number;
}

export class Grids {
  /** The nodes worth extending, group by group. */
  ranked = new Int32Array(1024);
  fields = new Int32Array(1024 * GRID);
  scores = new Float64Array(1024 * GRID_SCORES);
  /** For each stack: the last grid that leads to it, and the best promise of them all. */
  lastGrids = new Int32Array(0);
  bestPromises = new Float64Array(0);

  private readonly graph: SearchGraph;
  private readonly options: Options;
  private readonly limits: GridLimits;
  private readonly groups = new PairTable(64);
  private distances!: Distances;
  private atomCount = 0;
  private rankCount = 0;
  private count = 0;

  constructor(graph: SearchGraph, options: Options, limits: GridLimits) {
    this.graph = graph;
    this.options = options;
    this.limits = limits;
  }

  reset(atomCount: number, distances: Distances): void {
    this.atomCount = atomCount;
    this.distances = distances;
    this.lastGrids = new Int32Array(atomCount + 1).fill(NONE);
    this.bestPromises = new Float64Array(atomCount + 1).fill(-Infinity);
    this.rankCount = this.count = 0;
  }

  /** The score of an option's orientation to the last one of a node's best path, from both sides. */
  orientationScore(node: number, option: number, orientation: number): number {
    this.options.unpack(option);
    const { orientationScores } = this.options;
    const earlier = this.graph.lastOption(node);
    const after = earlier === NONE ? 0 : orientationScores[(2 * earlier + 1) * ORIENTATIONS + orientation];
    return after + orientationScores[2 * ORIENTATIONS * option + orientation];
  }

  /** Makes the grids of the stack with `done` atoms, whose nodes are those from `first` on. */
  extend(done: number, first: number): void {
    const { nodes, scores, futures, nodeCount } = this.graph;
    let best = -Infinity;
    for (let node = first; node < nodeCount; node++) best = Math.max(best, scores[node] + futures[node]);
    this.ranked = withRoom(this.ranked, this.rankCount + nodeCount - first);
    const { ranked } = this;
    const groups: number[][] = [];
    this.groups.clear();
    for (let node = first; node < nodeCount; node++) {
      if (scores[node] + futures[node] < best - this.limits.margin) continue;
      const at = NODE * node;
      const place = placeOf(nodes[at + BLOCK_START], nodes[at + BLOCK_END], nodes[at + END]);
      const group = this.groups.add(place, 0, groups.length + 1) - 1;
      if (group === groups.length) groups.push([node]);
      else groups[group].push(node);
    }
    for (const group of groups) {
      const firstRank = this.rankCount;
      for (const node of group) {
        let rank = this.rankCount++;
        for (; rank > firstRank && scores[ranked[rank - 1]] < scores[node]; rank--) ranked[rank] = ranked[rank - 1];
        ranked[rank] = node;
      }
      this.extendGroup(done, firstRank);
    }
  }

  /** The next phrase begins at the gap, touches the block, or opens one. */
  private extendGroup(done: number, firstRank: number): void {
    const { graph, atomCount, distances, bestPromises } = this;
    const { firstSpans, spanEnds, firstOptions, estimates, futures } = this.options;
    const { margin, distortionLimit } = this.limits;
    const { places } = distances;
    const node = this.ranked[firstRank];
    const gap = graph.nodes[NODE * node + GAP];
    const earlierEnd = graph.nodes[NODE * node + END];
    const blockStart = graph.nodes[NODE * node + BLOCK_START];
    const blockEnd = graph.nodes[NODE * node + BLOCK_END];
    const hasBlock = blockStart < blockEnd;
    const width = atomCount + 1;
    let furthest = gap;
    while (furthest < atomCount && places[furthest + 1] - places[gap] <= distortionLimit) furthest++;

    for (let start = gap; start === gap || (start < furthest && start <= blockEnd); start++) {
      if (start >= blockStart && start < blockEnd) continue;
      const isBefore = start < blockStart;
      const holeEnd = isBefore ? blockStart : atomCount;
      const lastEnd = start === gap ? holeEnd : Math.min(holeEnd, furthest);
      const leastEnd = hasBlock && isBefore && start > gap ? blockStart : 0;
      const otherFuture = isBefore
        ? futures[gap * width + start] + futures[blockEnd * width + atomCount]
        : futures[gap * width + blockStart];
      const jumpScore = distances.scoreOfJump(earlierEnd, start);
      for (let span = firstSpans[start]; span < firstSpans[start + 1] && spanEnds[span] <= lastEnd; span++) {
        const end = spanEnds[span];
        if (end < leastEnd) continue;
        const stack = done + end - start;
        const closesGap = start === gap && end === blockStart;
        const newGap = closesGap ? blockEnd : start === gap ? end : gap;
        const future = otherFuture + futures[end * width + holeEnd] + this.scoreOfReturn(end, newGap);
        const option = firstOptions[span];
        let promise = graph.scores[node] + jumpScore + estimates[option] + future;
        if (promise < bestPromises[stack] - margin) continue;
        const orientation = orientationOf(graph.nodes, node, start, end);
        promise += this.orientationScore(node, option, orientation);
        if (promise < bestPromises[stack] - margin) continue;

        const grid = this.add(stack, jumpScore, future, promise);
        const { fields } = this;
        fields[grid + FIRST_RANK] = firstRank;
        fields[grid + END_RANK] = this.rankCount;
        fields[grid + SPAN] = span;
        fields[grid + START] = start;
        fields[grid + NEW_GAP] = newGap;
        fields[grid + NEW_BLOCK_START] = closesGap ? atomCount : start > gap && isBefore ? start : blockStart;
        fields[grid + NEW_BLOCK_END] = closesGap ? atomCount : start > gap && !(hasBlock && isBefore) ? end : blockEnd;
        fields[grid + ORIENTATION] = orientation;
      }
    }
  }

  /** A gap must be gone back to. Counting that early keeps such nodes from crowding out others (Moore and Quirk 2007). */
  private scoreOfReturn(end: number, gap: number): number {
    return this.distances.scoreOfJump(end, gap) + (gap < end ? RETURN_SCORE : 0);
  }

  private add(stack: number, jumpScore: number, future: number, promise: number): number {
    const index = this.count++;
    if (GRID * index === this.fields.length) {
      this.fields = withRoom(this.fields, GRID * this.count);
      this.scores = withRoom(this.scores, GRID_SCORES * this.count);
    }
    this.scores[GRID_SCORES * index + JUMP_SCORE] = jumpScore;
    this.scores[GRID_SCORES * index + FUTURE] = future;
    this.scores[GRID_SCORES * index + PROMISE] = promise;
    this.fields[GRID * index + EARLIER_GRID] = this.lastGrids[stack];
    this.lastGrids[stack] = index;
    this.bestPromises[stack] = Math.max(this.bestPromises[stack], promise);
    return GRID * index;
  }
}
