import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../core/random.ts";
import { Matrix, Operand } from "./matrix.ts";
import { orthogonalizeTask } from "./orthogonalize.ts";
import { Workspace } from "./workspace.ts";

const workspace = new Workspace();
const rowsOf = (matrix) =>
  Array.from({ length: matrix.rows }, (_, row) => [...matrix.someRows(row, 1).values] as number[]);
const transposed = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));
const dot = (a, b) => a.reduce((total, value, at) => total + value * b[at], 0);

/** A window on a wider matrix, so that strides are tested too. */
function filled(rows, columns, valueAt) {
  const matrix = new Matrix(workspace, rows, columns + 8).someColumns(8, columns);
  for (let row = 0; row < rows; row++)
    matrix.someRows(row, 1).values.set(Array.from({ length: columns }, (_, column) => valueAt(row, column)));
  return matrix;
}

describe("multiply", () => {
  const size = fc.integer({ min: 1, max: 10 }).map((count) => 8 * count);

  it("agrees with plain sums to a thousandth of the lines' lengths, however they are packed and scaled", () => {
    fc.assert(
      fc.property(
        size,
        size,
        size,
        fc.boolean(),
        fc.boolean(),
        fc.nat(),
        (height, width, depth, turnA, turnB, seed) => {
          const random = seededRandom(seed);
          const operand = (lines, isTurned) => {
            const scales = Array.from({ length: lines }, () => 10 ** (12 * random() - 6));
            const values = scales.map((scale) => Array.from({ length: depth }, () => scale * (random() - 0.5)));
            const packed = isTurned
              ? new Operand(workspace).columnsOf(filled(depth, lines, (at, line) => values[line][at]))
              : new Operand(workspace).rowsOf(filled(lines, depth, (line, at) => values[line][at]));
            return { values, packed };
          };
          const [a, b] = [operand(height, turnA), operand(width, turnB)];
          const product = filled(height, width, () => Number.NaN);
          product.multiply(a.packed, b.packed);
          const errors = rowsOf(product).flatMap((row, i) =>
            row.map((value, j) => {
              const [x, y] = [a.values[i], b.values[j]];
              return Math.abs(value - dot(x, y)) / Math.sqrt(dot(x, x) * dot(y, y));
            }),
          );
          expect(Math.max(...errors)).toBeLessThan(1e-3);
        },
      ),
      { numRuns: 25 },
    );
  });

  it("does not overflow on long lines that point the same way, nor divide by a line of zeros", () => {
    const lines = new Operand(workspace).rowsOf(filled(8, 16384, (row, at) => [0, 1, -1, Number(at === 0)][row % 4]));
    const product = new Matrix(workspace, 8, 8);
    const offsets = filled(1, 8, () => 2);
    product.multiply(lines, lines, offsets);
    const expected = [2, 16386, -16382, 3];
    for (const [at, value] of expected.entries()) expect(rowsOf(product)[1][at] / value).toBeCloseTo(1, 2);
    expect(rowsOf(product)[0]).toEqual(new Array(8).fill(2));
  });

  it("refuses shapes that do not agree", () => {
    const lines = new Operand(workspace).rowsOf(new Matrix(workspace, 8, 16));
    expect(() => new Matrix(workspace, 8, 16).multiply(lines, lines)).toThrow("do not agree");
  });
});

it("softmax agrees with Math.exp, also on scores far apart", () => {
  const random = seededRandom(1);
  const matrix = filled(4, 40, (row) => 500 * row + 60 * random());
  const expected = rowsOf(matrix).map((row) => {
    const weights = row.map((score) => Math.exp(score - Math.max(...row)));
    return weights.map((weight) => weight / weights.reduce((a, b) => a + b));
  });
  matrix.softmax();
  for (const [at, value] of rowsOf(matrix).flat().entries()) expect(value / expected.flat()[at]).toBeCloseTo(1, 4);
});

it("dropout drops its share, keeps the mean, and repeats only with its seed", () => {
  const ones = filled(100, 200, () => 1);
  const dropped = (rate, seed) => {
    const result = ones.another();
    result.copyDropping(ones, rate, seed);
    return [...result.values];
  };
  expect(dropped(0.3, 5).filter((value) => value === 0).length / 20_000).toBeCloseTo(0.3, 1.7);
  expect(dropped(0.3, 5).reduce((a, b) => a + b) / 20_000).toBeCloseTo(1, 1.7);
  expect(dropped(0.3, 5)).toEqual(dropped(0.3, 5));
  expect(dropped(0.3, 5)).not.toEqual(dropped(0.3, 6));
  expect(new Set(dropped(0, 5))).toEqual(new Set([1]));
});

it("orthogonalising evens out columns of very different lengths, and keeps their directions", async () => {
  const random = seededRandom(2);
  const matrix = new Matrix(workspace, 256, 16);
  matrix.copy(filled(256, 16, (_, column) => (random() - 0.5) * (1 + column)));
  const before = transposed(rowsOf(matrix));
  await orthogonalizeTask.run([{ values: matrix.values, columns: 16 }]);
  for (const [at, column] of transposed(rowsOf(matrix)).entries()) {
    expect(Math.sqrt(dot(column, column) / 256)).toBeGreaterThan(0.6);
    expect(Math.sqrt(dot(column, column) / 256)).toBeLessThan(1.4);
    expect(dot(column, before[at]) / Math.sqrt(dot(column, column) * dot(before[at], before[at]))).toBeGreaterThan(
      0.85,
    );
  }
});
