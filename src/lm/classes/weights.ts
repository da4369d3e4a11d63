import { fitWeights } from "../mixture.ts";
import { ClassStepper, type Member, NOTHING_SEEN, SITUATIONS } from "./stepper.ts";
import { walk } from "./walk.ts";

/** The weights of a class model's parts in each situation, under which the units of `dev` are likeliest. */
export function fitSituations(members: readonly Member[], alone: boolean, dev: Int32Array): Float64Array {
  const width = members.length + 1;
  const weights = new Float64Array((alone ? 1 : SITUATIONS) * width);
  const costs = Array.from({ length: weights.length }, (): number[] => []);
  walk(new ClassStepper(members, weights, alone), dev, ({ situation, parts }) => {
    for (let part = 0; part < width; part++) costs[situation * width + part].push(-Math.log2(parts[part]));
  });
  for (let row = 0; row < weights.length; row += width) {
    const parts = costs.slice(row, row + (row === NOTHING_SEEN * width ? members.length : width));
    weights.set(
      fitWeights(
        parts.map((part) => Float64Array.from(part)),
        25,
      ),
      row,
    );
  }
  return weights;
}
