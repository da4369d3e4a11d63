// Kaldi's text tables, as `nbest-to-linear` writes them: a key, white space and a value on each line.
import { IzwiError, type Place } from "../core/errors.ts";
import { nameOf, readLines, type Text } from "../text/lines.ts";
import { costOfRank, type Hypothesis, type NbestList, oneLine } from "./nbest.ts";

export interface KaldiCosts {
  /** The `ac_cost` table. */
  acousticCosts?: Text;
  /** The `lm_cost` table, of graph costs. */
  lmCosts?: Text;
  /** The factor on the acoustic costs. The default is Kaldi's usual 0.1. */
  acousticScale?: number;
}

export type Table = Map<string, { value: string; place: Place }>;

export function splitKey(line: string): [key: string, value: string] {
  const row = line.trim();
  const end = row.search(/\s|$/);
  return [row.slice(0, end), row.slice(end).trim()];
}

export function tableOf(lines: readonly string[], file: string | undefined): Table {
  const table: Table = new Map();
  lines.forEach((line, index) => {
    const [key, value] = splitKey(line.normalize());
    if (key === "") return;
    const place = { file, line: index + 1 };
    const earlier = table.get(key)?.place.line;
    if (earlier) throw new IzwiError(`the key "${key}" is also on line ${earlier}; give each row its own`, place);
    table.set(key, { value, place });
  });
  return table;
}

/** Gives the cost of a transcript by its key. */
async function readCosts(text: Text): Promise<(key: string, place: Place) => number> {
  const table = tableOf(await readLines(text), nameOf(text));
  return (key, place) => {
    const row = table.get(key);
    if (!row)
      throw new IzwiError(
        `"${key}" is not in ${nameOf(text) ?? "the costs"}; give the costs of these transcripts`,
        place,
      );
    if (row.value !== "" && Number.isFinite(Number(row.value))) return Number(row.value);
    throw new IzwiError(
      `"${row.value.slice(0, 40)}" is no cost; write a key and one number, as in "${key} 12.5"`,
      row.place,
    );
  };
}

/** A few transcripts may be numbers alone, but so many are word ids. */
const MANY_NUMBERS = 10;

function refuseWordIds(transcripts: Table): void {
  const rows = [...transcripts.values()];
  const words = rows.flatMap(({ value }) => value.match(/\S+/g) ?? []);
  if (words.length >= MANY_NUMBERS && words.every((word) => /^\d+$/.test(word))) {
    throw new IzwiError(
      "the transcripts are word ids; turn them into words with utils/int2sym.pl -f 2- words.txt",
      rows[0].place,
    );
  }
}

/** The lists in rows of `utterance-N words`, which may come in any order. */
export async function readKaldiLists(
  lines: readonly string[],
  file: string | undefined,
  costs: KaldiCosts,
): Promise<NbestList[]> {
  const { acousticCosts, lmCosts, acousticScale = 0.1 } = costs;
  if (!(acousticScale > 0)) throw new IzwiError(`the acoustic scale must be above 0, not ${acousticScale}`);
  if (lmCosts !== undefined && acousticCosts === undefined) throw new IzwiError("--lm-cost needs --ac-cost too");
  const acousticCostOf = acousticCosts === undefined ? undefined : await readCosts(acousticCosts);
  const lmCostOf = lmCosts === undefined ? undefined : await readCosts(lmCosts);
  const unnumbered = lines.findIndex((line) => !/^$|.-0*[1-9]\d*$/.test(splitKey(line)[0]));
  if (unnumbered >= 0) {
    throw new IzwiError(
      'this line is neither JSON nor a row of Kaldi\'s; begin it with an utterance and a rank from 1, as in "a-1 sawubona"',
      { file, line: unnumbered + 1 },
    );
  }
  const transcripts = tableOf(lines, file);
  refuseWordIds(transcripts);

  const utterances = new Map<string, { place: Place; ranked: [number, Hypothesis][] }>();
  for (const [key, { value, place }] of transcripts) {
    const hyphen = key.lastIndexOf("-");
    const [id, rank] = [key.slice(0, hyphen), Number(key.slice(hyphen + 1))];
    const cost = acousticCostOf ? acousticScale * acousticCostOf(key, place) : costOfRank(rank);
    const utterance = utterances.get(id) ?? { place, ranked: [] };
    utterance.ranked.push([
      rank,
      { text: oneLine(value, place), cost, ...(lmCostOf && { lmCost: lmCostOf(key, place) }) },
    ]);
    utterances.set(id, utterance);
  }
  return Array.from(utterances, ([id, { place, ranked }]) => ({
    id,
    hypotheses: ranked.sort(([a], [b]) => a - b).map(([, hypothesis]) => hypothesis),
    place,
  }));
}
