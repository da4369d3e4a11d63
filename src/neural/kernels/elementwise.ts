import { sumOfLanes } from "./lanes";

/** to = keep * to + share * from. With `keep` 0, whatever `to` held is ignored. */
export function combine(
  to: usize,
  toStride: usize,
  keep: f32,
  from: usize,
  fromStride: usize,
  share: f32,
  rows: usize,
  columns: usize,
): void {
  const keeps = f32x4.splat(keep);
  const shares = f32x4.splat(share);
  const mask = i32x4.splat(keep === 0 ? 0 : -1);
  for (let row: usize = 0; row < rows; row++) {
    const target = to + row * toStride;
    const source = from + row * fromStride;
    for (let at: usize = 0; at < 4 * columns; at += 16) {
      const kept = v128.and(f32x4.mul(v128.load(target + at), keeps), mask);
      v128.store(target + at, f32x4.add(kept, f32x4.mul(v128.load(source + at), shares)));
    }
  }
}

/** For each of `count` pairs of row numbers: adds that row of `from` to that row of `to`. */
export function addRows(
  to: usize,
  toStride: usize,
  toRows: usize,
  from: usize,
  fromStride: usize,
  fromRows: usize,
  count: usize,
  columns: usize,
): void {
  for (let pair: usize = 0; pair < 4 * count; pair += 4) {
    const target = to + load<usize>(toRows + pair) * toStride;
    combine(target, 0, 1, from + load<usize>(fromRows + pair) * fromStride, 0, 1, 1, columns);
  }
}

export function sumRows(to: usize, from: usize, stride: usize, rows: usize, columns: usize): void {
  memory.fill(to, 0, 4 * columns);
  combine(to, 0, 1, from, stride, 1, rows, columns);
}

export function squaredNorm(from: usize, stride: usize, rows: usize, columns: usize): f64 {
  let total: f64 = 0;
  for (let row = from; row < from + rows * stride; row += stride) {
    let squares = f32x4.splat(0);
    for (let at = row; at < row + 4 * columns; at += 16)
      squares = f32x4.add(squares, f32x4.mul(v128.load(at), v128.load(at)));
    total += sumOfLanes(squares);
  }
  return total;
}

/** Copies, with a `rate` of the values made 0 and the others larger to make up for them. A seed always drops the same. */
export function dropout(
  to: usize,
  toStride: usize,
  from: usize,
  fromStride: usize,
  rows: usize,
  columns: usize,
  rate: f32,
  seed: i32,
): void {
  const scale = f32x4.splat(1 / (1 - rate));
  const least = i32x4.splat(i32(f64(rate) * 4294967296 - 2147483648));
  const stride = i32x4.splat(0x9e3779b9 * 4);
  const mixer = i32x4.splat(0x85ebca6b);
  let state = i32x4.mul(i32x4.add(i32x4.splat(seed), i32x4(0, 1, 2, 3)), i32x4.splat(0x9e3779b9));
  for (let row: usize = 0; row < rows; row++) {
    for (let at: usize = 0; at < 4 * columns; at += 16) {
      state = i32x4.add(state, stride);
      let random = i32x4.mul(v128.xor(state, i32x4.shr_u(state, 16)), mixer);
      random = i32x4.mul(v128.xor(random, i32x4.shr_u(random, 13)), mixer);
      const value = f32x4.mul(v128.load(from + row * fromStride + at), scale);
      v128.store(to + row * toStride + at, v128.and(value, i32x4.ge_s(random, least)));
    }
  }
}
