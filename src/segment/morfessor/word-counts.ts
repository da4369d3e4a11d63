import { IzwiError } from "../../core/errors.ts";
import { normalWords, noText, type WordCounts } from "../../text/corpus.ts";
import { lineBatches, nameOf, type Text } from "../../text/lines.ts";

const COUNT = /^\d{1,12}$/;

/** Reads Morfessor's word lists: on each line `count word`, or a word that counts once. `#` begins a comment line. */
export async function readWordCounts(text: Text): Promise<WordCounts> {
  const tally = new Map<string, number>();
  let line = 0;
  for await (const batch of lineBatches(text)) {
    for (const row of batch) {
      line++;
      const fields = normalWords(row);
      if (fields.length === 0 || fields[0].startsWith("#")) continue;
      const fault = faultIn(fields);
      if (fault) throw new IzwiError(fault, { file: nameOf(text), line });
      const [count, word] = fields.length === 1 ? [1, fields[0]] : [Number(fields[0]), fields[1]];
      if (count > 0) tally.set(word, (tally.get(word) ?? 0) + count);
    }
  }
  if (tally.size === 0) throw noText(text);
  return { words: [...tally.keys()], counts: Float64Array.from(tally.values()) };
}

function faultIn(fields: string[]): string | undefined {
  const mend = 'write a count, a space and one word, as in "12 abantu"';
  if (fields.length > 2) return `this row has ${fields.length} fields; ${mend}`;
  if (fields.length === 1) {
    return /^"?\d+"?[,;|]"?\p{L}|\p{L}"?[,;|]"?\d+"?$/u.test(fields[0])
      ? `no space parts the count from the word; ${mend}`
      : undefined;
  }
  if (COUNT.test(fields[0])) return undefined;
  if (COUNT.test(fields[1])) return `the count comes after the word; ${mend}`;
  return `"${fields[0].slice(0, 40)}" is not a count, which is up to 12 digits and nothing else; ${mend}`;
}
