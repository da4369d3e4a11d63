/** Keeps the running squares of unused weights clear of the subnormal floats, which are very slow. */
const TINY: f32 = 1e-16;

/** One step of Adam. `rate` includes the correction for the first steps, and `keep` is what weight decay leaves. */
export function adam(
  weights: usize,
  gradients: usize,
  means: usize,
  squares: usize,
  count: usize,
  rate: f32,
  keep: f32,
  meanShare: f32,
  squareShare: f32,
): void {
  const rates = f32x4.splat(rate);
  const keeps = f32x4.splat(keep);
  const meanShares = f32x4.splat(meanShare);
  const squareShares = f32x4.splat(squareShare);
  const tiny = f32x4.splat(TINY);
  for (let at: usize = 0; at < 4 * count; at += 16) {
    const gradient = v128.load(gradients + at);
    const mean = towards(v128.load(means + at), f32x4.add(gradient, tiny), meanShares);
    const square = towards(v128.load(squares + at), f32x4.add(f32x4.mul(gradient, gradient), tiny), squareShares);
    v128.store(means + at, mean);
    v128.store(squares + at, square);
    const change = f32x4.div(f32x4.mul(mean, rates), f32x4.sqrt(square));
    v128.store(weights + at, f32x4.sub(f32x4.mul(v128.load(weights + at), keeps), change));
  }
}

function towards(from: v128, to: v128, share: v128): v128 {
  return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), share));
}
