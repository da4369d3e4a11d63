import { Matrix, Operand } from "../dist/neural/matrix.js";
import { Workspace } from "../dist/neural/workspace.js";
import { printHeading, printRow } from "./harness.js";

const PRODUCTS = [
  ["One step of 32 streams", 32, 864, 576],
  ["A layer's gradient", 864, 576, 1024],
];

/** The matrix products of a network with 288 cells, on one thread. The first operand is packed each time. */
export function kernels() {
  const workspace = new Workspace();
  printHeading("Product", "Billion operations a second");
  for (const [name, rows, columns, depth] of PRODUCTS) {
    const [a, b] = [rows, columns].map((lines) => new Matrix(workspace, lines, depth));
    for (const { values } of [a, b]) values.set(values.map((_, at) => Math.sin(at)));
    const product = new Matrix(workspace, rows, columns);
    const [left, right] = [new Operand(workspace), new Operand(workspace).rowsOf(b)];
    const times = Array.from({ length: 50 }, () => {
      const start = performance.now();
      product.multiply(left.rowsOf(a), right);
      return performance.now() - start;
    });
    printRow(name, ((2 * rows * columns * depth) / Math.min(...times) / 1e6).toFixed(0));
  }
}
