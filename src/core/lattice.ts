import { withRoom } from "./arrays.ts";
import { Heap } from "./heap.ts";
import { draw, type Random } from "./random.ts";

/** Enough for any real word: the first growth makes V8 compile the searches again. */
const NODES_AT_FIRST = 512;

/** The edges from the first node to the last, and the sum of their scores. */
export interface Path {
  edges: number[];
  score: number;
}

/**
 * The ways through a sequence, as a directed acyclic graph that is cleared and built again for each one.
 *
 * Nodes are numbered from 0 and built in that order: add a node's edges, each to a later node, then close it. Paths
 * run from node 0 to the one node left open. A node may be a position, or a position in some state. Each edge has a
 * label, and searches take a table of scores by label, so one lattice can be searched under several models.
 * At least one path must have a finite score.
 */
export class Lattice {
  private lastNode = 0;
  private edgeCount = 0;
  /** The edges of a node run from its entry here to the next node's. */
  private firstEdges = new Int32Array(NODES_AT_FIRST);
  private targets = new Int32Array(8 * NODES_AT_FIRST);
  private labels = new Int32Array(8 * NODES_AT_FIRST);
  /** By node: the best or the total of the paths from it to the end, and of those from the start to it. */
  private ahead = new Float64Array(NODES_AT_FIRST);
  private behind = new Float64Array(NODES_AT_FIRST);
  private bestEdges = new Int32Array(NODES_AT_FIRST);
  private queue: Heap | undefined;

  clear(): void {
    this.lastNode = 0;
    this.edgeCount = 0;
  }

  addEdge(target: number, label: number): void {
    const edge = this.edgeCount++;
    if (edge === this.targets.length) this.growEdges();
    this.targets[edge] = target;
    this.labels[edge] = label;
  }

  closeNode(): void {
    if (++this.lastNode === this.firstEdges.length) this.growNodes();
    this.firstEdges[this.lastNode] = this.edgeCount;
  }

  targetOf(edge: number): number {
    return this.targets[edge];
  }

  labelOf(edge: number): number {
    return this.labels[edge];
  }

  /** The edges of the path with the highest score (Viterbi). */
  best(scores: Float64Array): number[] {
    this.findBestEdges(scores);
    return this.followBestEdges(0, []);
  }

  /**
   * Up to `count` paths that score less than `within` below the best, best first. Each is an earlier one up to some
   * node, a detour, and then the best way on.
   */
  nBest(scores: Float64Array, count: number, within = Infinity): Path[] {
    const paths = [{ edges: this.best(scores), score: this.ahead[0] }];
    const { firstEdges, targets, labels, ahead } = this;
    const detours: { path: number; step: number; edge: number }[] = [];
    this.queue ??= new Heap();
    const { queue } = this;
    queue.size = 0;
    for (let firstStep = 0; paths.length < count; ) {
      const path = paths.length - 1;
      const { edges, score } = paths[path];
      const slack = within - (paths[0].score - score);
      for (let step = firstStep; step < edges.length; step++) {
        const node = step === 0 ? 0 : targets[edges[step - 1]];
        for (let edge = firstEdges[node]; edge < firstEdges[node + 1]; edge++) {
          const loss = ahead[node] - (scores[labels[edge]] + ahead[targets[edge]]);
          if (edge !== edges[step] && loss < slack) queue.push(detours.push({ path, step, edge }) - 1, score - loss);
        }
      }
      if (queue.size === 0) break;
      const nextScore = queue.topPriority;
      const next = detours[queue.pop()];
      const opening = paths[next.path].edges.slice(0, next.step).concat(next.edge);
      paths.push({ edges: this.followBestEdges(targets[next.edge], opening), score: nextScore });
      firstStep = next.step + 1;
    }
    return paths;
  }

  /** The edges of a path drawn in proportion to exp(sharpness × its score). */
  sample(scores: Float64Array, sharpness: number, random: Random): number[] {
    const { firstEdges, targets, labels, ahead, lastNode } = this;
    const odds = new Float64Array(this.edgeCount);
    ahead[lastNode] = 0;
    for (let node = lastNode - 1; node >= 0; node--) {
      const end = firstEdges[node + 1];
      let highest = -Number.MAX_VALUE;
      for (let edge = firstEdges[node]; edge < end; edge++) {
        odds[edge] = sharpness * scores[labels[edge]] + ahead[targets[edge]];
        highest = Math.max(highest, odds[edge]);
      }
      let total = 0;
      for (let edge = firstEdges[node]; edge < end; edge++) {
        odds[edge] = Math.exp(odds[edge] - highest);
        total += odds[edge];
      }
      ahead[node] = highest + Math.log(total);
    }
    const edges: number[] = [];
    for (let node = 0; node < lastNode; node = targets[edges[edges.length - 1]]) {
      edges.push(firstEdges[node] + draw(odds.subarray(firstEdges[node], firstEdges[node + 1]), random));
    }
    return edges;
  }

  /**
   * Adds to `counts`, `times` over, how often each label is expected on a path (forward-backward), and gives the total
   * weight of all paths. Weights multiply along a path. They are not logarithms, which would cost several times as
   * much, so that total must lie within the range of a double.
   */
  addMarginals(weights: Float64Array, times: number, counts: Float64Array): number {
    const total = this.sumAhead(weights);
    const { firstEdges, targets, labels, ahead, behind, lastNode } = this;
    behind[0] = times / total;
    for (let node = 0, edge = 0; node < lastNode; node++) {
      const reaching = behind[node];
      for (const end = firstEdges[node + 1]; edge < end; edge++) {
        const label = labels[edge];
        const target = targets[edge];
        const through = reaching * weights[label];
        behind[target] += through;
        counts[label] += through * ahead[target];
      }
    }
    return total;
  }

  private sumAhead(weights: Float64Array): number {
    const { firstEdges, targets, labels, ahead, behind, lastNode } = this;
    ahead[lastNode] = 1;
    for (let node = lastNode - 1, edge = this.edgeCount - 1; node >= 0; node--) {
      let total = 0;
      for (const first = firstEdges[node]; edge >= first; edge--) total += weights[labels[edge]] * ahead[targets[edge]];
      ahead[node] = total;
      behind[node] = 0;
    }
    return ahead[0];
  }

  private findBestEdges(scores: Float64Array): void {
    const { firstEdges, targets, labels, ahead, bestEdges, lastNode } = this;
    ahead[lastNode] = 0;
    for (let node = lastNode - 1, edge = this.edgeCount - 1; node >= 0; node--) {
      let highest = -Infinity;
      let bestEdge = edge;
      for (const first = firstEdges[node]; edge >= first; edge--) {
        const score = scores[labels[edge]] + ahead[targets[edge]];
        if (score > highest) {
          highest = score;
          bestEdge = edge;
        }
      }
      ahead[node] = highest;
      bestEdges[node] = bestEdge;
    }
  }

  private followBestEdges(from: number, edges: number[]): number[] {
    const { targets, bestEdges, lastNode } = this;
    for (let node = from; node < lastNode; node = targets[bestEdges[node]]) edges.push(bestEdges[node]);
    return edges;
  }

  private growEdges(): void {
    this.targets = withRoom(this.targets, this.edgeCount);
    this.labels = withRoom(this.labels, this.edgeCount);
  }

  private growNodes(): void {
    this.firstEdges = withRoom(this.firstEdges, this.lastNode + 1);
    this.ahead = new Float64Array(this.firstEdges.length);
    this.behind = new Float64Array(this.firstEdges.length);
    this.bestEdges = new Int32Array(this.firstEdges.length);
  }
}
