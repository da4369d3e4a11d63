// The best paths through a search graph whose words differ, found lazily (Huang and Chiang 2005). Most paths only cut
// the same words differently, so each node passes on one path for each text.
import { Heap } from "../../core/heap.ts";
import { HASH_START } from "../../core/vocabulary.ts";
import { ARC, BEST_ARC, EARLIER_ARC, FROM, LAST_ARC, NODE, NONE, type SearchGraph } from "./graph.ts";

/** A path, from its end backwards. */
interface Path {
  arc: number;
  before: Path | undefined;
  score: number;
  hash: number;
}

interface Frontier {
  found: Path[];
  hashes: Set<number>;
  /** Each candidate is an arc, and a rank among the paths to where the arc begins. */
  arcs: number[];
  ranks: number[];
  queue: Heap;
}

const EMPTY: Path = { arc: NONE, before: undefined, score: 0, hash: HASH_START };

/** Gives the hash of a text after an arc's units are added to it. */
export type TextHasher = (hash: number, arc: number) => number;

/** Up to `count` paths to a node, best first, each as its arcs in order. */
export function bestPaths(graph: SearchGraph, goal: number, count: number, extend: TextHasher): number[][] {
  const { nodes, arcs, arcScores, scores } = graph;
  const firsts = new Map<number, Path>([[0, EMPTY]]);
  const frontiers = new Map<number, Frontier>();

  const through = (arc: number, before: Path): Path => ({
    arc,
    before,
    score: arcScores[arc] - scores[arcs[ARC * arc + FROM]] + before.score,
    hash: extend(before.hash, arc),
  });

  function firstTo(node: number): Path {
    let path = firsts.get(node);
    if (!path) {
      const arc = nodes[NODE * node + BEST_ARC];
      path = through(arc, firstTo(arcs[ARC * arc + FROM]));
      firsts.set(node, path);
    }
    return path;
  }

  function frontierOf(node: number): Frontier {
    let frontier = frontiers.get(node);
    if (!frontier) {
      const first = firstTo(node);
      frontier = { found: [first], hashes: new Set([first.hash]), arcs: [], ranks: [], queue: new Heap() };
      for (let arc = nodes[NODE * node + LAST_ARC]; arc !== NONE; arc = arcs[ARC * arc + EARLIER_ARC]) {
        offer(frontier, arc, 0, arcScores[arc]);
      }
      frontiers.set(node, frontier);
    }
    return frontier;
  }

  function pathTo(node: number, rank: number): Path | undefined {
    if (rank === 0) return firstTo(node);
    const frontier = frontierOf(node);
    const { found, hashes, queue } = frontier;
    while (found.length <= rank && queue.size > 0) {
      const candidate = queue.pop();
      const arc = frontier.arcs[candidate];
      const from = arcs[ARC * arc + FROM];
      const path = through(arc, pathTo(from, frontier.ranks[candidate]) as Path);
      if (!hashes.has(path.hash)) {
        hashes.add(path.hash);
        found.push(path);
      }
      const next = pathTo(from, frontier.ranks[candidate] + 1);
      if (next) offer(frontier, arc, frontier.ranks[candidate] + 1, arcScores[arc] - scores[from] + next.score);
    }
    return found[rank];
  }

  const paths: number[][] = [];
  for (let rank = 0; rank < count; rank++) {
    const whole = pathTo(goal, rank);
    if (!whole) break;
    const steps: number[] = [];
    for (let path = whole; path.before; path = path.before) steps.push(path.arc);
    paths.push(steps.reverse());
  }
  return paths;
}

function offer({ arcs, ranks, queue }: Frontier, arc: number, rank: number, score: number): void {
  queue.push(arcs.length, score);
  arcs.push(arc);
  ranks.push(rank);
}
