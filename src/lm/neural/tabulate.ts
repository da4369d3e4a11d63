import { countKeys } from "../../core/arrays.ts";
import { Vocabulary } from "../../core/vocabulary.ts";
import { LINE_END } from "../../text/scanner.ts";
import { unitText } from "../marks.ts";
import type { UnitCoder } from "../unit-coder.ts";
import { RARE, type UnitTable } from "./unit-table.ts";

/** A unit or a factor's value that is seen less often gets no embedding of its own. */
const LEAST_COUNT = 5;
/** Each output adds to the time of every step. */
const MOST_OUTPUTS = 3000;
const MOST_ROWS_PER_FACTOR = 4000;

/** Numbers from `first` on for the commonest of some ids, and -1 for the others. Gives the next number too. */
function numberCommonest(counts: Float64Array, most: number, first: number) {
  const common = Int32Array.from(counts.keys())
    .filter((id) => counts[id] >= LEAST_COUNT)
    .sort((a, b) => counts[b] - counts[a] || a - b)
    .subarray(0, most);
  const numbers = new Int32Array(counts.length).fill(-1);
  for (const [rank, id] of common.entries()) numbers[id] = first + rank;
  return { numbers, next: first + common.length };
}

function formsOf({ units, cutting }: UnitCoder): Int32Array {
  const forms = new Vocabulary();
  return Int32Array.from(units.words(), (name, unit) => {
    const text = cutting && unit !== LINE_END ? unitText(name, cutting.marks) : `${name} `;
    return (text.endsWith(" ") ? -1 : 1) * (1 + forms.add(text.toLowerCase()));
  });
}

/** `factors` has, for each factor, an id for every unit. Gives the table, and the `Shape`'s outputs and rows. */
export function tabulate(coder: UnitCoder, texts: readonly Int32Array[], factors: readonly Int32Array[]) {
  const counts = new Float64Array(coder.units.size);
  for (const text of texts) countKeys(text, counts);
  const { numbers, next: outputs } = numberCommonest(counts.slice().fill(0, 0, RARE + 1), MOST_OUTPUTS, RARE + 1);
  const table: UnitTable = {
    outputs: numbers.map((output, unit) => (unit === LINE_END ? unit : Math.max(output, RARE))),
    factors: new Int32Array(counts.length * factors.length),
    forms: formsOf(coder),
  };
  let rows = outputs;
  for (const [factor, ids] of factors.entries()) {
    const totals = new Float64Array(1 + ids.reduce((a, b) => Math.max(a, b)));
    for (const [unit, id] of ids.entries()) totals[id] += counts[unit];
    const { numbers: rowOf, next } = numberCommonest(totals, MOST_ROWS_PER_FACTOR, rows);
    for (const [unit, id] of ids.entries()) table.factors[unit * factors.length + factor] = rowOf[id];
    rows = next;
  }
  return { table, outputs, rows };
}
