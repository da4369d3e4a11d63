/** Added to a float under 2^22, it leaves the nearest integer in the low bits. */
export const ROUNDER: f32 = 12582912;

export function sumOfLanes(lanes: v128): f32 {
  const halves = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

/**
 * Numbers that kernels need in every lane. They are read from memory, since V8 builds a vector constant anew from two
 * integers at each use. A kernel loads them after it has stored something, so they cannot be folded.
 */
const CONSTANTS = memory.data<f32>(
  [1, -80, 80, f32(Math.LOG2E), ROUNDER, f32(Math.LN2), 0.24022242, 0.05550734, 0.00967151, 0.00132647],
  16,
);
function constant(index: usize): v128 {
  return v128.load32_splat(CONSTANTS + 4 * index);
}

export function one(): v128 {
  return constant(0);
}

/** Good to about three parts in a million. NaN stays NaN. */
export function exp(power: v128): v128 {
  const twos = f32x4.mul(f32x4.pmin(f32x4.pmax(power, constant(1)), constant(2)), constant(3));
  const rounded = f32x4.add(twos, constant(4));
  const rest = f32x4.sub(twos, f32x4.sub(rounded, constant(4)));
  let series = f32x4.add(f32x4.mul(constant(9), rest), constant(8));
  series = f32x4.add(f32x4.mul(series, rest), constant(7));
  series = f32x4.add(f32x4.mul(series, rest), constant(6));
  series = f32x4.add(f32x4.mul(series, rest), constant(5));
  series = f32x4.add(f32x4.mul(series, rest), one());
  return f32x4.mul(series, i32x4.add(i32x4.shl(rounded, 23), one()));
}

export function sigmoid(value: v128): v128 {
  return f32x4.div(one(), f32x4.add(one(), exp(f32x4.neg(value))));
}

export function tanh(value: v128): v128 {
  const half = sigmoid(f32x4.add(value, value));
  return f32x4.sub(f32x4.add(half, half), one());
}
