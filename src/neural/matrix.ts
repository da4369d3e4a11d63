import type { Workspace } from "./workspace.ts";

/** Every matrix is as wide as a multiple of this. */
export const LANES = 8;
export const padded = (count: number): number => Math.ceil(count / LANES) * LANES;

/** Floats in a workspace, row by row. It may be a window on a larger matrix. */
export class Matrix {
  readonly workspace: Workspace;
  readonly rows: number;
  readonly columns: number;
  /** In bytes, as are addresses. */
  readonly stride: number;
  readonly address: number;

  constructor(workspace: Workspace, rows: number, columns: number, stride = 4 * columns, address?: number) {
    if (columns % LANES !== 0) throw new RangeError(`a matrix cannot be ${columns} wide`);
    this.workspace = workspace;
    this.rows = rows;
    this.columns = columns;
    this.stride = stride;
    this.address = address ?? workspace.allocate(rows * stride);
  }

  /** A view, valid until the workspace next allocates. In a window on some columns, it spans the gaps too. */
  get values(): Float32Array {
    return this.workspace.floats.subarray(this.indexOf(0), this.indexOf(this.rows - 1) + this.columns);
  }

  /** Where a row begins in the workspace's `floats`. */
  indexOf(row: number): number {
    return (this.address + row * this.stride) >> 2;
  }

  /** A new matrix of zeros, of the same shape. */
  another(): Matrix {
    return new Matrix(this.workspace, this.rows, this.columns);
  }

  someRows(first: number, count: number): Matrix {
    return new Matrix(this.workspace, count, this.columns, this.stride, this.address + first * this.stride);
  }

  someColumns(first: number, count: number): Matrix {
    return new Matrix(this.workspace, this.rows, count, this.stride, this.address + 4 * first);
  }

  /** Becomes `keep` times itself plus `share` times the other. */
  combine(keep: number, other: Matrix, share: number): void {
    const { address, stride, rows, columns } = this;
    this.workspace.kernels.combine(address, stride, keep, other.address, other.stride, share, rows, columns);
  }

  copy(other: Matrix): void {
    this.combine(0, other, 1);
  }

  clear(): void {
    const { floats } = this.workspace;
    for (let row = 0; row < this.rows; row++) floats.fill(0, this.indexOf(row), this.indexOf(row) + this.columns);
  }

  /** Copies with dropout. The same call on the gradients, with the same seed, is its backward pass. */
  copyDropping(other: Matrix, rate: number, seed: number): void {
    const { address, stride, rows, columns } = this;
    this.workspace.kernels.dropout(address, stride, other.address, other.stride, rows, columns, rate, seed);
  }

  /** For a matrix of one row: becomes the sum of the other's rows. */
  sumRows(other: Matrix): void {
    this.workspace.kernels.sumRows(this.address, other.address, other.stride, other.rows, other.columns);
  }

  softmax(): void {
    this.workspace.kernels.softmax(this.address, this.stride, this.rows, this.columns);
  }

  norm(): number {
    return Math.sqrt(this.workspace.kernels.squaredNorm(this.address, this.stride, this.rows, this.columns));
  }

  /** Each cell becomes a line of `a` times a line of `b`, plus that column of the `offsets`. */
  multiply(a: Operand, b: Operand, offsets?: Matrix): void {
    if (a.depth !== b.depth || a.lines !== this.rows || b.lines !== this.columns)
      throw new RangeError("the shapes of a product do not agree");
    const { address, stride, workspace } = this;
    const added = offsets?.address ?? 0;
    workspace.kernels.multiply(address, stride, a.depth, a.panels, a.steps, a.lines, b.panels, b.steps, b.lines, added);
  }
}

/** The rows or the columns of a matrix, packed to be multiplied. That keeps about 12 bits of each value. */
export class Operand {
  lines = 0;
  depth = 0;
  panels = 0;
  steps = 0;
  private readonly workspace: Workspace;
  private roomForValues = 0;
  private roomForLines = 0;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
  }

  /** The rows must come in fours. */
  rowsOf({ address, stride, rows, columns }: Matrix): this {
    this.reshape(rows, columns);
    this.workspace.kernels.packRows(address, stride, rows, columns, this.panels, this.steps);
    return this;
  }

  /** The rows must come in eights. */
  columnsOf({ address, stride, rows, columns }: Matrix): this {
    this.reshape(columns, rows);
    this.workspace.kernels.packColumns(address, stride, rows, columns, this.panels, this.steps);
    return this;
  }

  private reshape(lines: number, depth: number): void {
    if (lines % 4 !== 0 || depth % LANES !== 0) throw new RangeError(`cannot pack ${lines} lines of ${depth}`);
    if (lines * depth > this.roomForValues) {
      this.roomForValues = lines * depth;
      this.panels = this.workspace.allocate(2 * lines * depth);
    }
    if (lines > this.roomForLines) {
      this.roomForLines = lines;
      this.steps = this.workspace.allocate(4 * lines);
    }
    this.lines = lines;
    this.depth = depth;
  }
}
