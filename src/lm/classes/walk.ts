import { LINE_END } from "../../text/scanner.ts";
import type { Stepper } from "../unit-model.ts";

/** Steps through whole lines, and shows the stepper after each unit. */
export function walk<S extends Stepper>(stepper: S, units: Int32Array, visit: (stepper: S, at: number) => void): void {
  for (let at = 0, state = stepper.start; at < units.length; at++) {
    state = stepper.step(state, units[at]);
    visit(stepper, at);
    if (units[at] !== LINE_END) continue;
    state = stepper.start;
    stepper.releaseAfter(state);
  }
}

/** `UnitModel.costs`, for a model that has no quicker way. */
export function costsBySteps(stepper: Stepper, units: Int32Array): Float32Array {
  const costs = new Float32Array(units.length);
  walk(stepper, units, ({ cost }, at) => {
    costs[at] = cost;
  });
  return costs;
}
