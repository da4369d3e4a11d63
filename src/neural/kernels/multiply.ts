// Products of matrices in 16-bit integers, of which one instruction multiplies eight, against four floats.
//
// Each line (a row or a column) is scaled to the same length, so by Cauchy-Schwarz no sum of products can overflow, and
// a line's result does not depend on its neighbours. Packed lines lie in panels of four: for each pair of positions, one
// vector holds that pair from each of the four lines.
import { ROUNDER, sumOfLanes } from "./lanes";

const LENGTH: f32 = 32000;
/** Keeps a line of zeros from being divided by zero. */
const TINY: f32 = 1e-30;
/** So many lines of the first operand stay in the cache while the second goes by. */
const BLOCK: usize = 64;

/** What one integer step is worth in lines with these sums of squares. */
function stepsOf(squares: v128): v128 {
  return f32x4.div(f32x4.sqrt(f32x4.add(squares, f32x4.splat(TINY))), f32x4.splat(LENGTH));
}

function rounded(address: usize, scale: v128, rounder: v128): v128 {
  return f32x4.add(f32x4.mul(v128.load(address), scale), rounder);
}

function pairsOfRow(address: usize, scale: v128, rounder: v128): v128 {
  const low = i32x4.sub(rounded(address, scale, rounder), rounder);
  return i16x8.narrow_i32x4_s(low, i32x4.sub(rounded(address + 16, scale, rounder), rounder));
}

function pairsOfColumns(address: usize, stride: usize, scale: v128, rounder: v128): v128 {
  const second = i32x4.shl(rounded(address + stride, scale, rounder), 16);
  return v128.shuffle<i16>(rounded(address, scale, rounder), second, 0, 9, 2, 11, 4, 13, 6, 15);
}

function squaresOfRow(row: usize, columns: usize): f32 {
  let even = f32x4.splat(0);
  let odd = even;
  for (let at = row; at < row + 4 * columns; at += 32) {
    even = f32x4.add(even, f32x4.mul(v128.load(at), v128.load(at)));
    odd = f32x4.add(odd, f32x4.mul(v128.load(at, 16), v128.load(at, 16)));
  }
  return sumOfLanes(f32x4.add(even, odd));
}

export function packRows(from: usize, stride: usize, rows: usize, columns: usize, panels: usize, steps: usize): void {
  const rounder = f32x4.splat(ROUNDER);
  let to = panels;
  for (let row: usize = 0; row < rows; row += 4) {
    const first = from + row * stride;
    for (let line: usize = 0; line < 4; line++)
      store<f32>(steps + 4 * (row + line), squaresOfRow(first + line * stride, columns));
    const step = stepsOf(v128.load(steps + 4 * row));
    v128.store(steps + 4 * row, step);
    const scales = f32x4.div(f32x4.splat(1), step);
    const scaleA = v128.shuffle<f32>(scales, scales, 0, 0, 0, 0);
    const scaleB = v128.shuffle<f32>(scales, scales, 1, 1, 1, 1);
    const scaleC = v128.shuffle<f32>(scales, scales, 2, 2, 2, 2);
    const scaleD = v128.shuffle<f32>(scales, scales, 3, 3, 3, 3);
    for (let at = first; at < first + 4 * columns; at += 32, to += 64) {
      const a = pairsOfRow(at, scaleA, rounder);
      const b = pairsOfRow(at + stride, scaleB, rounder);
      const c = pairsOfRow(at + 2 * stride, scaleC, rounder);
      const d = pairsOfRow(at + 3 * stride, scaleD, rounder);
      storeInterleaved(to, v128.shuffle<i32>(a, b, 0, 4, 1, 5), v128.shuffle<i32>(c, d, 0, 4, 1, 5));
      storeInterleaved(to + 32, v128.shuffle<i32>(a, b, 2, 6, 3, 7), v128.shuffle<i32>(c, d, 2, 6, 3, 7));
    }
  }
}

function storeInterleaved(to: usize, left: v128, right: v128): void {
  v128.store(to, v128.shuffle<i64>(left, right, 0, 2));
  v128.store(to, v128.shuffle<i64>(left, right, 1, 3), 16);
}

export function packColumns(
  from: usize,
  stride: usize,
  rows: usize,
  columns: usize,
  panels: usize,
  steps: usize,
): void {
  const width: usize = 4 * columns;
  memory.fill(steps, 0, width);
  for (let row = from; row < from + rows * stride; row += stride) {
    for (let at: usize = 0; at < width; at += 16) {
      const values = v128.load(row + at);
      v128.store(steps + at, f32x4.add(v128.load(steps + at), f32x4.mul(values, values)));
    }
  }
  for (let at = steps; at < steps + width; at += 16) v128.store(at, stepsOf(v128.load(at)));
  const rounder = f32x4.splat(ROUNDER);
  const ones = f32x4.splat(1);
  // Eight rows at a time fill a whole cache line of each panel.
  for (let row: usize = 0; row < rows; row += 8) {
    for (let at: usize = 0, to = panels + 8 * row; at < width; at += 16, to += 8 * rows) {
      const scale = f32x4.div(ones, v128.load(steps + at));
      const first = from + row * stride + at;
      v128.store(to, pairsOfColumns(first, stride, scale, rounder));
      v128.store(to, pairsOfColumns(first + 2 * stride, stride, scale, rounder), 16);
      v128.store(to, pairsOfColumns(first + 4 * stride, stride, scale, rounder), 32);
      v128.store(to, pairsOfColumns(first + 6 * stride, stride, scale, rounder), 48);
    }
  }
}

/** out[i][j] = (line i of a) · (line j of b) + offsets[j]. The `a` lines come in fours, and the `b` lines in eights. */
export function multiply(
  out: usize,
  stride: usize,
  depth: usize,
  a: usize,
  aSteps: usize,
  aLines: usize,
  b: usize,
  bSteps: usize,
  bLines: usize,
  offsets: usize,
): void {
  for (let block: usize = 0; block < aLines; block += BLOCK) {
    for (let column: usize = 0; column < bLines; column += 8) {
      for (let row = block; row < min(aLines, block + BLOCK); row += 4) {
        sumTile(a + 2 * depth * row, b + 2 * depth * column, 8 * depth);
        for (let line: usize = 0; line < 4; line++) {
          const to = out + (row + line) * stride + 4 * column;
          const step = v128.load32_splat(aSteps + 4 * (row + line));
          const offset = offsets + 4 * column;
          const left = scaled(TILE + 32 * line, step, bSteps + 4 * column);
          const right = scaled(TILE + 32 * line + 16, step, bSteps + 4 * column + 16);
          v128.store(to, offsets ? f32x4.add(left, v128.load(offset)) : left);
          v128.store(to, offsets ? f32x4.add(right, v128.load(offset, 16)) : right, 16);
        }
      }
    }
  }
}

const TILE = memory.data(128, 16);

function scaled(sums: usize, step: v128, steps: usize): v128 {
  return f32x4.mul(f32x4.mul(f32x4.convert_i32x4_s(v128.load(sums)), step), v128.load(steps));
}

/** Four lines by eight: as many sums as leave registers for the operands. */
function sumTile(aPanel: usize, bPanels: usize, panelBytes: usize): void {
  let sum0 = i32x4.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  let sum4 = sum0;
  let sum5 = sum0;
  let sum6 = sum0;
  let sum7 = sum0;
  let a = aPanel;
  let b = bPanels;
  const end = aPanel + panelBytes;
  do {
    const left = v128.load(b);
    const right = v128.load(b + panelBytes);
    let pair = v128.load32_splat(a);
    sum0 = i32x4.add(sum0, i32x4.dot_i16x8_s(pair, left));
    sum1 = i32x4.add(sum1, i32x4.dot_i16x8_s(pair, right));
    pair = v128.load32_splat(a, 4);
    sum2 = i32x4.add(sum2, i32x4.dot_i16x8_s(pair, left));
    sum3 = i32x4.add(sum3, i32x4.dot_i16x8_s(pair, right));
    pair = v128.load32_splat(a, 8);
    sum4 = i32x4.add(sum4, i32x4.dot_i16x8_s(pair, left));
    sum5 = i32x4.add(sum5, i32x4.dot_i16x8_s(pair, right));
    pair = v128.load32_splat(a, 12);
    sum6 = i32x4.add(sum6, i32x4.dot_i16x8_s(pair, left));
    sum7 = i32x4.add(sum7, i32x4.dot_i16x8_s(pair, right));
    a += 16;
    b += 16;
  } while (a !== end);
  v128.store(TILE, sum0);
  v128.store(TILE, sum1, 16);
  v128.store(TILE, sum2, 32);
  v128.store(TILE, sum3, 48);
  v128.store(TILE, sum4, 64);
  v128.store(TILE, sum5, 80);
  v128.store(TILE, sum6, 96);
  v128.store(TILE, sum7, 112);
}
