import { editDistance } from "../learn/edit-script.ts";

/** A letter or none on each side, and the letters typed around it. */
export interface Slip {
  meant: string;
  typed: string;
  /** Where `typed` is, or would be, in the typed text. */
  at: number;
}

/**
 * The fewest edits that turn what was meant into what was typed, in runs with no right letter between them. There is
 * no answer if it takes more than `most`. Only the band that so many edits can reach is filled in.
 */
export function slipsBetween(meant: string, typed: string, most: number): Slip[][] | undefined {
  const band = editDistance(meant, typed, most);
  if (band > most) return undefined;
  const width = 2 * band + 3;
  const table = new Uint16Array((meant.length + 1) * width).fill(band + 1);
  const cell = (read: number, at: number) => read * width + at - read + band + 1;
  const replacing = (read: number, at: number) =>
    table[cell(read - 1, at - 1)] + (meant[read - 1] === typed[at - 1] ? 0 : 1);
  for (let read = 0; read <= meant.length; read++) {
    for (let at = Math.max(0, read - band); at <= Math.min(typed.length, read + band); at++) {
      table[cell(read, at)] =
        read === 0 || at === 0
          ? read + at
          : Math.min(replacing(read, at), table[cell(read - 1, at)] + 1, table[cell(read, at - 1)] + 1);
    }
  }

  const runs: Slip[][] = [[]];
  for (let read = meant.length, at = typed.length; read > 0 || at > 0; ) {
    const edits = table[cell(read, at)];
    const takesBoth = read > 0 && at > 0 && edits === replacing(read, at);
    const takesMeant = takesBoth || (read > 0 && edits === table[cell(read - 1, at)] + 1);
    const slip = { meant: takesMeant ? meant[--read] : "", typed: takesBoth || !takesMeant ? typed[--at] : "", at };
    if (slip.meant === slip.typed) runs.push([]);
    else runs[runs.length - 1].unshift(slip);
  }
  return runs.filter((run) => run.length > 0).reverse();
}
