// The n-gram models that advise a network. Had they counted the very text that it trains on, it would learn to trust them
// blindly. So the text is cut into folds, and each fold is advised by models of all the others.
import { concatenate } from "../../core/arrays.ts";
import type { Task } from "../../core/executor.ts";
import type { Stored } from "../../core/model.ts";
import { LINE_END } from "../../text/scanner.ts";
import { countNgrams } from "../ngram/count.ts";
import type { Discounts } from "../ngram/discounts.ts";
import { estimateNgrams, type NgramOptions } from "../ngram/trainer.ts";
import { linked } from "./repeats.ts";

export interface Counting {
  /** Whole lines. */
  units: Int32Array;
  /** See `UnitTable`. */
  forms: Int32Array;
  recipe: NgramOptions & { unknownShare?: number };
  isWithinWord: boolean;
  /** Dev text to fit the discounts on, or those that an earlier fit gave. */
  tuning: Int32Array | Discounts[] | undefined;
  /** The stretch that is left out. */
  without?: readonly [start: number, end: number];
}

/** The same units with each word on a line of its own. */
function wordALine(units: Int32Array, forms: Int32Array): Int32Array {
  const lines = new Int32Array(2 * units.length);
  let length = 0;
  for (let at = 0; at < units.length; at++) {
    lines[length++] = units[at];
    if (forms[units[at]] < 0 && units[at] !== LINE_END) lines[length++] = LINE_END;
  }
  return lines.subarray(0, length);
}

export const countTask: Task<Counting, { model: Stored; discounts: Discounts[] | undefined }> = {
  name: "count for a network",
  async run({ units, forms, recipe, isWithinWord, tuning, without }, signal) {
    const viewOf = (text: Int32Array) => (isWithinWord ? wordALine(text, forms) : text);
    const rest = without ? [units.subarray(0, without[0]), units.subarray(without[1])] : [units];
    const kept = rest.some(({ length }) => length > 0) ? concatenate(Int32Array, rest) : Int32Array.of(LINE_END);
    const counts = await countNgrams(viewOf(kept), forms.length, { ...recipe, signal });
    const fitting = tuning instanceof Int32Array ? viewOf(tuning) : tuning;
    const { model, discounts } = await estimateNgrams(counts, { ...recipe, tuning: fitting, signal });
    return { model: model.store(), discounts };
  },
};

/** The links of a fold that will begin at `offset` in the text that is taught. */
export const linkTask: Task<{ units: Int32Array; forms: Int32Array; offset: number }, Int32Array> = {
  name: "link repeats",
  run: ({ units, forms, offset }) => linked(units, forms).linksFrom(offset),
};
