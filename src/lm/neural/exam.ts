import { sum } from "../../core/arrays.ts";
import type { Task } from "../../core/executor.ts";
import type { Stored } from "../../core/model.ts";
import { NeuralModel } from "./model.ts";

/** The bits per unit of some whole lines, alone or as a document. */
export const examTask: Task<{ model: Stored; units: Int32Array; isDocument: boolean }, number> = {
  name: "examine a network",
  run({ model, units, isDocument }) {
    const loaded = NeuralModel.load(model);
    return sum(isDocument ? loaded.reader()(units) : loaded.costs(units)) / units.length;
  },
};
