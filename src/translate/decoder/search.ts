// Beam search with cube pruning (Koehn 2004; Huang and Chiang 2007). There is a stack for each number of atoms done,
// and each is filled from the most promising cells of all the grids that lead to it.
import { withRoom } from "../../core/arrays.ts";
import { Heap } from "../../core/heap.ts";
import { PairTable } from "../../core/pair-table.ts";
import { LINE_END } from "../../text/scanner.ts";
import { FEATURE, MONOTONE, ORIENTATIONS } from "../features.ts";
import { LAST_UNIT, NODE, NONE, placeOf, SearchGraph, STATE } from "./graph.ts";
import {
  EARLIER_GRID,
  END_RANK,
  FIRST_RANK,
  FUTURE,
  GRID,
  GRID_SCORES,
  type GridLimits,
  Grids,
  JUMP_SCORE,
  NEW_BLOCK_END,
  NEW_BLOCK_START,
  NEW_GAP,
  ORIENTATION,
  PROMISE,
  SPAN,
  START,
} from "./grids.ts";
import { NO_UNIT, type Options } from "./options.ts";
import type { Resources } from "./origins.ts";
import { Distances } from "./reordering.ts";

export interface SearchLimits extends GridLimits {
  /** The most partial translations scored for each stack. */
  beam: number;
}

/** A cell is a grid, a rank and an option. */
const CELL = 3;
/** How much of the surprise in one cell's score is expected in its neighbours'. */
const SHARED_SURPRISE = 0.5;
/** Promises for different stacks compare less well than those for one. */
const EXTRA_MARGIN = 2;

export class Search {
  readonly graph = new SearchGraph();
  distances!: Distances;
  private readonly resources: Resources;
  private readonly options: Options;
  private readonly limits: SearchLimits;
  private readonly grids: Grids;
  private atomCount = 0;
  private cells = new Int32Array(1024 * CELL);
  private cellCount = 0;
  private readonly queue = new Heap();
  /** The nodes of the stack in hand. */
  private readonly known = new PairTable(64);

  constructor(resources: Resources, options: Options, limits: SearchLimits) {
    this.resources = resources;
    this.options = options;
    this.limits = limits;
    this.grids = new Grids(this.graph, options, limits);
  }

  /** Fills the graph for the sentence that the options were collected for. Gives the node of the whole translations. */
  run(): number {
    const { graph, options, grids } = this;
    const { atoms } = options.source.sentence;
    const { count } = atoms;
    this.atomCount = count;
    this.distances = new Distances(atoms, this.resources.weights);
    grids.reset(count, this.distances);
    graph.nodeCount = graph.arcCount = 0;
    graph.addNode(0, count, count, 0, this.resources.fluency.start, options.futures[count]);
    for (let done = 0, first = 0; done < count; done++) {
      grids.extend(done, first);
      first = graph.nodeCount;
      this.fill(done + 1);
    }
    return graph.nodeCount - 1;
  }

  private fill(stack: number): void {
    const { queue, graph } = this;
    const { fields, scores, ranked, lastGrids, bestPromises } = this.grids;
    const { firstOptions, estimates } = this.options;
    const { beam, margin } = this.limits;
    // Promises take in the whole sentence, so a stack that is far behind a later one, as inside a stem, can stay empty.
    let least = bestPromises[stack] - margin;
    for (let later = stack + 1; later <= this.atomCount; later++)
      least = Math.max(least, bestPromises[later] - margin - EXTRA_MARGIN);
    queue.size = this.cellCount = 0;
    this.known.clear();
    for (let grid = lastGrids[stack]; grid !== NONE; grid = fields[GRID * grid + EARLIER_GRID]) {
      const promise = scores[GRID_SCORES * grid + PROMISE];
      if (promise < least) continue;
      this.offer(grid, fields[GRID * grid + FIRST_RANK], firstOptions[fields[GRID * grid + SPAN]], promise);
    }
    for (let scored = 0; scored < beam && queue.size > 0 && queue.topPriority >= least; scored++) {
      const promise = queue.topPriority;
      const cell = CELL * queue.pop();
      const grid = this.cells[cell];
      const rank = this.cells[cell + 1];
      const option = this.cells[cell + 2];
      const total = this.score(grid, ranked[rank], option, stack === this.atomCount);
      least = Math.max(least, total - margin);
      // Each cell is offered once: by the cell to its left or, in the first column, by the one above.
      const span = fields[GRID * grid + SPAN];
      const basis = promise + SHARED_SURPRISE * (total - promise);
      if (option + 1 < firstOptions[span + 1]) {
        this.offer(grid, rank, option + 1, basis + estimates[option + 1] - estimates[option]);
      }
      if (option === firstOptions[span] && rank + 1 < fields[GRID * grid + END_RANK]) {
        this.offer(grid, rank + 1, option, basis + graph.scores[ranked[rank + 1]] - graph.scores[ranked[rank]]);
      }
    }
  }

  private offer(grid: number, rank: number, option: number, promise: number): void {
    const cell = CELL * this.cellCount;
    if (cell === this.cells.length) this.cells = withRoom(this.cells, cell + CELL);
    this.cells[cell] = grid;
    this.cells[cell + 1] = rank;
    this.cells[cell + 2] = option;
    this.queue.push(this.cellCount++, promise);
  }

  /** Adds an option to a node, recombining the result if it can. Gives the new score with its future. */
  private score(index: number, from: number, option: number, isWhole: boolean): number {
    const { graph, grids, options } = this;
    const { fluency, recollection, weights } = this.resources;
    const { fields, scores } = grids;
    options.unpack(option);
    const { edges, classRanges } = options;
    const grid = GRID * index;
    let end = options.spanEnds[fields[grid + SPAN]];
    let future = scores[GRID_SCORES * index + FUTURE];
    let state = fluency.read(
      graph.nodes[NODE * from + STATE],
      options.classes,
      classRanges[2 * option],
      classRanges[2 * option + 1],
    );
    let { cost } = fluency;
    let score = graph.scores[from] + scores[GRID_SCORES * index + JUMP_SCORE] + options.scores[option];
    score += grids.orientationScore(from, option, fields[grid + ORIENTATION]);
    let lastUnit = graph.nodes[NODE * from + LAST_UNIT];
    if (edges[2 * option] !== NO_UNIT) {
      score += weights[FEATURE.recalledPairs] * recollection.pairCloseness(lastUnit, edges[2 * option]);
      lastUnit = edges[2 * option + 1];
    }
    if (isWhole) {
      fluency.step(state, LINE_END);
      cost += fluency.cost;
      score += options.orientationScores[(2 * option + 1) * ORIENTATIONS + MONOTONE];
      score += this.distances.scoreOfJump(end, this.atomCount);
      state = end = future = 0;
    }
    score += weights[FEATURE.fluency] * cost;

    const blockStart = fields[grid + NEW_BLOCK_START];
    const blockEnd = fields[grid + NEW_BLOCK_END];
    const node = this.known.add(placeOf(blockStart, blockEnd, end), state, graph.nodeCount);
    if (node === graph.nodeCount) graph.addNode(fields[grid + NEW_GAP], blockStart, blockEnd, end, state, future);
    graph.addArc(from, node, option, fields[grid + START], score, cost, lastUnit);
    return score + future;
  }
}
