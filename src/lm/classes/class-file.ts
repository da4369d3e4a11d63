// Classes as text: on each row a word, a tab and its class.
import { IzwiError } from "../../core/errors.ts";
import { unquote } from "../../text/cells.ts";
import { joinLines, nameOf, readLines, type Text } from "../../text/lines.ts";
import type { TextModel } from "../text-model.ts";
import { UNKNOWN } from "../unit-model.ts";
import { ClassModel } from "./model.ts";

/** For each key, the value that is given for it most often; of several, the first to get there. */
export function commonest<Key, Value>(pairs: Iterable<readonly [Key, Value]>): Map<Key, Value> {
  const tallies = new Map<Key, Map<Value, number>>();
  const winners = new Map<Key, Value>();
  for (const [key, value] of pairs) {
    const tally = tallies.get(key) ?? new Map<Value, number>();
    const count = (tally.get(value) ?? 0) + 1;
    if (count > (tally.get(winners.get(key) as Value) ?? 0)) winners.set(key, value);
    tallies.set(key, tally.set(value, count));
  }
  return winners;
}

/** Each word's class. A tagged text will do: a word gets its commonest tag. Further columns are ignored. */
export async function readClassFile(text: Text): Promise<Map<string, string>> {
  const rows: [string, string][] = [];
  for (const [index, line] of (await readLines(text)).entries()) {
    const row = line.normalize().trim();
    if (row === "") continue;
    const [word, name] = row.split(row.includes("\t") ? /\t+/ : /\s+/).map((cell) => unquote(cell.trim()));
    if (!name) {
      throw new IzwiError("this row has one column; give a word and its class, with a tab or spaces between them", {
        file: nameOf(text),
        line: index + 1,
      });
    }
    rows.push([word, name]);
  }
  return commonest(rows);
}

/** A row for each unit of a class model: its name, and after a tab its class in each of the model's sets of classes. */
export function classesText(model: TextModel, { component }: { component?: number } = {}): string {
  const { unitModel, coder } = model.component(component);
  if (!(unitModel instanceof ClassModel)) {
    throw new IzwiError('this model has no classes; train one with "izwi lm train --type class"');
  }
  const columns = unitModel.members.slice(unitModel.settings.alone ? 0 : 1).map(({ contexts, names }) => {
    const classNames = new TextDecoder().decode(names).split("\n");
    return (unit: number) => classNames[contexts[unit] - 1];
  });
  const rowOf = (name: string, at: number) => [name, ...columns.map((classOf) => classOf(UNKNOWN + at))].join("\t");
  return joinLines(coder.units.words(UNKNOWN).map(rowOf));
}
