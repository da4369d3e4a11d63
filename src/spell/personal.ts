import { readLines, type Text } from "../text/lines.ts";

/** The words of a personal list. White space, commas and semicolons part them, and a line may open with # as a note. */
export async function readWordList(text: Text): Promise<string[]> {
  const rows = (await readLines(text)).filter((row) => !row.trimStart().startsWith("#"));
  return rows.flatMap((row) => row.match(/[^\s,;"“”]+/g) ?? []);
}
