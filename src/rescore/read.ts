import { IzwiError } from "../core/errors.ts";
import { lineBatches, nameOf, readLines, type Text } from "../text/lines.ts";
import { parseJsonList } from "./json-lines.ts";
import { type KaldiCosts, readKaldiLists, splitKey, tableOf } from "./kaldi.ts";
import { batchesOf, type NbestList, type NbestLists } from "./nbest.ts";

const KALDI_LISTS_AT_ONCE = 256;

const isFilled = (line: string) => line.trim() !== "";

/** N-best lists, in batches. JSON lines come as they arrive. Kaldi's rows may be in any order, so they are read whole. */
export async function* readNbest(text: Text, costs: KaldiCosts = {}): AsyncGenerator<NbestList[]> {
  const file = nameOf(text);
  const held: string[][] = [];
  let opening: string | undefined;
  let read = 0;
  for await (const lines of lineBatches(text)) {
    opening ??= lines.find(isFilled)?.trim()[0];
    if (opening !== "{" && opening !== "[") held.push(lines);
    else if (costs.acousticCosts !== undefined || costs.lmCosts !== undefined) {
      throw new IzwiError("JSON lines carry their own costs; leave out --ac-cost and --lm-cost", { file });
    } else {
      yield lines.flatMap((line, index) =>
        isFilled(line) ? parseJsonList(line.trim(), { file, line: read + index + 1 }) : [],
      );
    }
    read += lines.length;
  }
  const lists = await readKaldiLists(held.flat(), file, costs);
  for (let at = 0; at < lists.length; at += KALDI_LISTS_AT_ONCE) yield lists.slice(at, at + KALDI_LISTS_AT_ONCE);
}

export async function collect(lists: NbestLists): Promise<NbestList[]> {
  const batches: (readonly NbestList[])[] = [];
  for await (const batch of batchesOf(lists)) batches.push(batch);
  return batches.flat();
}

/** The lists with references from a text: rows of `id words`, as Kaldi has them, or else a line for each list. */
export async function withReferences(
  given: NbestLists,
  references: Text,
  onWarning?: (message: string) => void,
): Promise<NbestList[]> {
  const lists = await collect(given);
  const lines = await readLines(references);
  const file = nameOf(references);
  const keys = new Set(lines.map((line) => splitKey(line.normalize())[0]));
  const keyOf = ({ id }: NbestList) => id?.normalize() ?? " ";
  const found = lists.filter((list) => keys.has(keyOf(list))).length;
  // A line of plain text may begin with an id by chance, but most will not.
  if (found > 0 && 2 * found > Math.min(lists.length, keys.size - 1)) {
    const table = tableOf(lines, file);
    if (table.size > lists.length)
      onWarning?.(`${table.size - lists.length} of the ${table.size} references have no list, and are not counted`);
    return lists.map((list) => {
      const row = table.get(keyOf(list));
      if (!row)
        throw new IzwiError(`"${list.id}" has no reference in ${file ?? "the references"}; add one`, list.place);
      return { ...list, reference: row.value };
    });
  }
  const rows = lines.length > lists.length ? lines.filter(isFilled) : lines;
  if (rows.length !== lists.length) {
    throw new IzwiError(
      `there are ${lists.length} lists and ${rows.length} references; give a line for each list, or begin each with its list's id`,
      { file },
    );
  }
  return lists.map((list, index) => ({ ...list, reference: rows[index] }));
}
