import { inPlace } from "../core/executor.ts";
import type { Job } from "../core/job.ts";
import { arrayOf, type Stored } from "../core/model.ts";
import type { Matrix } from "./matrix.ts";
import { blocksOf, orthogonalizeTask } from "./orthogonalize.ts";
import { type Parameters, storedWeights, type Weights } from "./parameters.ts";

const MOMENTUM = 0.9;
const SQUARE_MOMENTUM = 0.99;
/** A row of a table is needed only now and then, so it moves further when it is, and decays far less. */
const TABLE_PACE = 10;
const TABLE_DECAY = 0.1;

interface Part {
  name: string;
  pace: number;
  weights: Matrix;
  gradient: Matrix;
  means: Matrix;
}

/** Muon for maps: momentum, orthogonalised on the job's threads. Adam for tables and offsets. */
export class Optimizer {
  private readonly job: Job;
  private readonly blocks: (Part & { direction: Matrix })[] = [];
  private readonly others: (Part & { squares: Matrix; decays: boolean })[] = [];
  private readonly directions: Promise<Stored>;

  constructor({ all }: Parameters, job: Job = {}) {
    this.job = job;
    for (const { name, role, pace, weights, gradient } of all) {
      if (role !== "map") {
        const [means, squares] = [weights.another(), weights.another()];
        this.others.push({
          name,
          pace: TABLE_PACE * pace,
          weights,
          gradient,
          means,
          squares,
          decays: role === "table",
        });
        continue;
      }
      for (const [first, width] of blocksOf(weights.columns)) {
        const block = { weights: weights.someColumns(first, width), gradient: gradient.someColumns(first, width) };
        const [means, direction] = [block.weights.another(), block.weights.another()];
        this.blocks.push({ name: `${name}.${first}`, pace, ...block, means, direction });
      }
    }
    const rooms = this.blocks.map(({ name, direction }) => [name, direction.values.slice()]);
    this.directions = (job.executor ?? inPlace).share(storedWeights(Object.fromEntries(rooms)));
  }

  /**
   * Moves the weights against their gradients. Steps are counted from 1. A map's weights move by about `rate`, and lose
   * `rate * decay` of themselves.
   */
  async step(step: number, rate: number, decay: number): Promise<void> {
    const correction = Math.sqrt(1 - SQUARE_MOMENTUM ** step) / (1 - MOMENTUM ** step);
    for (const { pace, weights, gradient, means, squares, decays } of this.others) {
      const addresses = [weights, gradient, means, squares].map(({ address }) => address);
      const count = weights.rows * weights.columns;
      const keep = decays ? 1 - rate * pace * decay * TABLE_DECAY : 1;
      const { adam } = weights.workspace.kernels;
      adam(...addresses, count, rate * pace * correction, keep, 1 - MOMENTUM, 1 - SQUARE_MOMENTUM);
    }
    for (const { gradient, means, direction } of this.blocks) {
      means.combine(MOMENTUM, gradient, 1);
      direction.copy(gradient);
      direction.combine(1, means, MOMENTUM);
    }
    await this.orthogonalize();
    for (const { pace, weights, direction } of this.blocks) weights.combine(1 - rate * decay, direction, -rate * pace);
  }

  /** A copy of what it remembers of earlier gradients. */
  save(): Weights {
    return Object.fromEntries(this.memories().map(([name, { values }]) => [name, values.slice()]));
  }

  restore(stored: Stored): void {
    for (const [name, { values }] of this.memories()) values.set(arrayOf(stored, name, Float32Array));
  }

  private async orthogonalize(): Promise<void> {
    const { executor = inPlace, signal } = this.job;
    const directions = await this.directions;
    const shares = Array.from({ length: Math.min(executor.threads, this.blocks.length) }, async (_, thread) => {
      const mine = this.blocks.filter((_, index) => index % executor.threads === thread);
      const blocks = mine.map(({ name, direction }) => {
        const values = arrayOf(directions, name, Float32Array);
        values.set(direction.values);
        return { values, columns: direction.columns };
      });
      for (const [index, { values }] of (await executor.run(orthogonalizeTask, blocks, signal)).entries())
        mine[index].direction.values.set(values);
    });
    await Promise.all(shares);
  }

  private memories(): [string, Matrix][] {
    return [
      ...[...this.blocks, ...this.others].map(({ name, means }): [string, Matrix] => [`${name}.means`, means]),
      ...this.others.map(({ name, squares }): [string, Matrix] => [`${name}.squares`, squares]),
    ];
  }
}
