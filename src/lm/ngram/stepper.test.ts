import { expect, it } from "vitest";
import { udhrLines } from "../../../scripts/udhr.js";
import { trainTextModel } from "../trainer.ts";

const zulu = udhrLines("zul");

it.each([{ order: 1 }, { order: 5 }, { smoothing: "katz" }, { quantize: 6, pruneEntropy: 1e-4 }])(
  "steps and lists likely units as the whole distribution has them, with %o",
  async (options) => {
    const [{ coder, unitModel }] = (await trainTextModel(zulu.slice(10), { unit: "syllable", ...options })).components;
    const stepper = unitModel.stepper();
    const [units, costs] = [new Int32Array(unitModel.unitCount), new Float64Array(unitModel.unitCount)];
    const line = `${zulu[12]} ${zulu[3]}`.split(" ").flatMap((word) => coder.encode(word));
    let state = stepper.start;
    for (const [at, next] of line.entries()) {
      const expected = unitModel.distribution(line.slice(0, at)).map((probability) => -Math.log2(probability));
      const mostBits = 2.001 + (at % 16);
      const listed = [...units.subarray(0, stepper.likely(state, mostBits, units, costs))];
      expect(listed.toSorted((a, b) => a - b)).toEqual(
        [...expected.keys()].filter((unit) => expected[unit] <= mostBits),
      );
      expect(Math.max(...listed.map((unit, place) => Math.abs(costs[place] - expected[unit])))).toBeLessThan(1e-6);
      state = stepper.step(state, next);
      expect(stepper.cost).toBeCloseTo(expected[next], 6);
    }
  },
);
