import { readLines, type Text } from "../text/lines.ts";

/** A note to the end of the line, and Hunspell's flags. */
const NOT_WORDS = /#.*|\/\S*/g;
const WORD = /\p{L}[\p{L}\p{M}\p{N}\p{Cf}]*(?:['’\u2010\u2011-][\p{L}\p{M}\p{N}]+)*/gu;

/** The words of a personal list, however they are parted or quoted. */
export async function readWordList(text: Text): Promise<string[]> {
  return (await readLines(text)).flatMap((row) => row.replace(NOT_WORDS, "").match(WORD) ?? []);
}
