// One step of an LSTM's cells, for several rows. A row of `gates` has the forget, output and candidate gates side by
// side. The input gate is 1 - forget, which saves a quarter of the work and keeps every cell between -1 and 1.
// `carries` has a float for each row: 1 if its state goes on to the next step, 0 if a new sequence starts there.
import { one, sigmoid, tanh } from "./lanes";

/** Leaves the gates squashed. `next` and `nextCells` get the state for the following step. */
export function cellForward(
  gates: usize,
  cells: usize,
  outputs: usize,
  next: usize,
  nextStride: usize,
  nextCells: usize,
  carries: usize,
  rows: usize,
  size: usize,
): void {
  const width: usize = 4 * size;
  for (let row: usize = 0; row < rows; row++) {
    const carry = v128.load32_splat(carries + 4 * row);
    const forgets = gates + 3 * width * row;
    for (let at = forgets; at < forgets + 2 * width; at += 16) v128.store(at, sigmoid(v128.load(at)));
    for (let at = forgets + 2 * width; at < forgets + 3 * width; at += 16) v128.store(at, tanh(v128.load(at)));
    for (let at: usize = 0, place = row * width; at < width; at += 16, place += 16) {
      const cell = updated(v128.load(cells + place), v128.load(forgets + at), v128.load(forgets + 2 * width + at));
      const output = f32x4.mul(cell, v128.load(forgets + width + at));
      v128.store(outputs + place, output);
      v128.store(next + row * nextStride + at, f32x4.mul(output, carry));
      v128.store(nextCells + place, f32x4.mul(cell, carry));
    }
  }
}

function updated(cell: v128, forget: v128, candidate: v128): v128 {
  return f32x4.add(candidate, f32x4.mul(forget, f32x4.sub(cell, candidate)));
}

function slopeOfSigmoid(squashed: v128): v128 {
  return f32x4.mul(squashed, f32x4.sub(one(), squashed));
}

/** Replaces the gates by their gradients, and the next step's `cellGradients` by this one's. */
export function cellBackward(
  gates: usize,
  cells: usize,
  outputGradients: usize,
  nextGradients: usize,
  nextStride: usize,
  cellGradients: usize,
  carries: usize,
  rows: usize,
  size: usize,
): void {
  const width: usize = 4 * size;
  for (let row: usize = 0; row < rows; row++) {
    const carry = v128.load32_splat(carries + 4 * row);
    for (let at: usize = 0, place = row * width; at < width; at += 16, place += 16) {
      const gate = gates + 3 * width * row + at;
      const forget = v128.load(gate);
      const opening = v128.load(gate + width);
      const candidate = v128.load(gate + 2 * width);
      const before = v128.load(cells + place);
      const fromNext = f32x4.mul(carry, v128.load(nextGradients + row * nextStride + at));
      const ofOutput = f32x4.add(v128.load(outputGradients + place), fromNext);
      const ofCell = f32x4.add(f32x4.mul(ofOutput, opening), f32x4.mul(carry, v128.load(cellGradients + place)));
      const ofCandidate = f32x4.mul(ofCell, f32x4.sub(one(), forget));
      const ofOpening = f32x4.mul(ofOutput, updated(before, forget, candidate));
      v128.store(gate, f32x4.mul(f32x4.mul(ofCell, f32x4.sub(before, candidate)), slopeOfSigmoid(forget)));
      v128.store(gate + width, f32x4.mul(ofOpening, slopeOfSigmoid(opening)));
      v128.store(gate + 2 * width, f32x4.mul(ofCandidate, f32x4.sub(one(), f32x4.mul(candidate, candidate))));
      v128.store(cellGradients + place, f32x4.mul(ofCell, forget));
    }
  }
}
