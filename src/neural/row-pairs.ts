import type { Matrix } from "./matrix.ts";
import type { Workspace } from "./workspace.ts";

/** Which rows of a table are summed into which rows of a matrix: an embedding layer, with any number of factors. */
export class RowPairs {
  count = 0;
  private readonly workspace: Workspace;
  private readonly sumRows: number;
  private readonly tableRows: number;

  constructor(workspace: Workspace, most: number) {
    this.workspace = workspace;
    this.sumRows = workspace.allocate(4 * most);
    this.tableRows = workspace.allocate(4 * most);
  }

  add(sumRow: number, tableRow: number): void {
    const { integers } = this.workspace;
    integers[(this.sumRows >> 2) + this.count] = sumRow;
    integers[(this.tableRows >> 2) + this.count++] = tableRow;
  }

  forward(table: Matrix, sums: Matrix): void {
    sums.clear();
    this.addRows(sums, this.sumRows, table, this.tableRows);
  }

  /** Adds to the table's gradient. */
  backward(sumGradients: Matrix, tableGradient: Matrix): void {
    this.addRows(tableGradient, this.tableRows, sumGradients, this.sumRows);
  }

  private addRows(to: Matrix, toRows: number, from: Matrix, fromRows: number): void {
    const { addRows } = this.workspace.kernels;
    addRows(to.address, to.stride, toRows, from.address, from.stride, fromRows, this.count, to.columns);
  }
}
