import { exp, sumOfLanes } from "./lanes";

/** Turns each row of scores into probabilities, in place. None is less than e^-80 of the largest. */
export function softmax(scores: usize, stride: usize, rows: usize, columns: usize): void {
  for (let row = scores; row < scores + rows * stride; row += stride) {
    const end = row + 4 * columns;
    let largest = v128.load(row);
    for (let at = row; at < end; at += 16) largest = f32x4.pmax(largest, v128.load(at));
    largest = f32x4.pmax(largest, v128.shuffle<f32>(largest, largest, 2, 3, 0, 1));
    largest = f32x4.pmax(largest, v128.shuffle<f32>(largest, largest, 1, 0, 3, 2));
    let total = f32x4.splat(0);
    for (let at = row; at < end; at += 16) {
      const weight = exp(f32x4.sub(v128.load(at), largest));
      v128.store(at, weight);
      total = f32x4.add(total, weight);
    }
    const scale = f32x4.splat(1 / sumOfLanes(total));
    for (let at = row; at < end; at += 16) v128.store(at, f32x4.mul(v128.load(at), scale));
  }
}
