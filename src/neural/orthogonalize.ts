import type { Task } from "../core/executor.ts";
import { Matrix, Operand } from "./matrix.ts";
import { Workspace } from "./workspace.ts";

/** The work grows with the square of a matrix's width, so a wide one is taken in blocks of about so many columns. */
const BLOCK = 96;
const WIDEST = 1.5 * BLOCK;
/** Each round maps a singular value s to a s + b s³ + c s⁵, with the coefficients of Muon (Jordan et al. 2024). */
const [A, B, C] = [3.4445, -4.775, 2.0315];
const ROUNDS = 4;

/** The first column and the width of each block. */
export function blocksOf(columns: number): [first: number, width: number][] {
  const blocks: [number, number][] = [];
  for (let first = 0; first < columns; first += blocks[blocks.length - 1][1])
    blocks.push([first, columns - first <= WIDEST ? columns - first : BLOCK]);
  return blocks;
}

/** Brings a block's singular values near each other, by Newton-Schulz iteration, so that rare directions count too. */
class Orthogonalizer {
  private readonly workspace = new Workspace();
  private readonly left = new Operand(this.workspace);
  private readonly right = new Operand(this.workspace);
  private readonly gram = new Matrix(this.workspace, WIDEST, WIDEST);
  private readonly factor = this.gram.another();
  private room = new Matrix(this.workspace, 0, WIDEST);

  /** In place. The values are left with a root mean square of 1, unless all are 0. */
  apply({ values, columns }: Block): void {
    const { left, right, workspace } = this;
    const rows = values.length / columns;
    if (rows > this.room.rows) this.room = new Matrix(workspace, rows, WIDEST);
    const block = new Matrix(workspace, rows, columns, 4 * columns, this.room.address);
    const gram = this.gram.someRows(0, columns).someColumns(0, columns);
    const factor = this.factor.someRows(0, columns).someColumns(0, columns);
    block.values.set(values);
    const norm = block.norm();
    if (norm === 0) return;
    block.combine(0, block, 1 / norm);
    for (let round = 0; round < ROUNDS; round++) {
      gram.multiply(left.columnsOf(block), left);
      // The Gram matrix bounds the largest singular value more tightly than the block's own norm does.
      const bound = round === 0 ? gram.norm() : 1;
      const scale = 1 / Math.sqrt(bound);
      factor.multiply(left.rowsOf(gram), left);
      factor.combine((scale * C) / bound ** 2, gram, (scale * B) / bound);
      for (let at = 0; at < columns; at++) workspace.floats[factor.indexOf(at) + at] += scale * A;
      block.multiply(left.rowsOf(block), right.rowsOf(factor));
    }
    block.combine(0, block, Math.sqrt(values.length) / block.norm());
    values.set(block.values);
  }
}

export interface Block {
  values: Float32Array;
  columns: number;
}

/** Only working memory, so one serves every network. */
let orthogonalizer: Orthogonalizer | undefined;

/** It changes the blocks and gives them back, which costs nothing if their memory is shared. */
export const orthogonalizeTask: Task<Block[], Block[]> = {
  name: "orthogonalize",
  run(blocks) {
    orthogonalizer ??= new Orthogonalizer();
    for (const block of blocks) orthogonalizer.apply(block);
    return blocks;
  },
};
