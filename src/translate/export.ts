// The phrase model in Moses's text formats, and text cut into the same units.
import { checkpoint, type Job } from "../core/job.ts";
import { normalWords } from "../text/corpus.ts";
import { joinLines } from "../text/lines.ts";
import { FEATURE, ORIENTATIONS } from "./features.ts";
import type { TranslationModel } from "./model.ts";
import { PassageReader } from "./passage.ts";
import { ORIENTATION_COSTS, type PhraseTable, ROW, STEPS } from "./phrases/table.ts";
import { SPACE } from "./units/atoms.ts";
import { JOIN, withJoins } from "./units/joins.ts";

/** The columns of each table, in Moses's order. The reordering model is its msd-bidirectional-fe. */
const COLUMNS = {
  phrases: [FEATURE.inverse, FEATURE.lexicalInverse, FEATURE.direct, FEATURE.lexicalDirect],
  reordering: Array.from({ length: 2 * ORIENTATIONS }, (_, way) => ORIENTATION_COSTS + way),
};
export type MosesTable = keyof typeof COLUMNS;

const PHRASES_AT_ONCE = 4096;
const decoder = new TextDecoder();

/** With the escapes of Moses's tokeniser, and @@ on each side where no space stands. */
const forMoses = (unit: string): string =>
  unit.replace(/[&|<>[\]\s]|@(?=@)/g, (sign) => `&#${sign.charCodeAt(0)};`).replaceAll(JOIN, "@@");

/** Gives a line as an exported table has it: without case, in units with a space between them. */
export function mosesTokenizer({ parts }: TranslationModel, side: "source" | "target"): (line: string) => string {
  const reader = new PassageReader(parts);
  const atomsIn = (line: string) =>
    normalWords(line)
      .flatMap((word) => reader.tokensOf(word))
      .flatMap(({ atoms }) => atoms.map(({ letters }, at) => withJoins(letters, at > 0, at < atoms.length - 1)));
  return (line) => (side === "source" ? atomsIn(line) : reader.target.foldedUnitsOf(line)).map(forMoses).join(" ");
}

/** A table as text, in chunks. Moses has no empty translations, so those pairs are left out. */
export async function* mosesTable(
  { parts }: TranslationModel,
  table: MosesTable,
  job: Job = {},
): AsyncGenerator<string> {
  const { phrases } = parts;
  const { firstPairs } = phrases.arrays;
  const names = parts.units.words().map(forMoses);
  const columns = COLUMNS[table];
  const chances = columns.map((column) =>
    Array.from({ length: 256 }, (_, byte) => Math.exp(-byte * STEPS[column]).toPrecision(4)),
  );
  const count = firstPairs.length - 1;
  for (let first = 0; first < count; first += PHRASES_AT_ONCE) {
    await checkpoint(job, "writing", first, count);
    const lines: string[] = [];
    for (let phrase = first; phrase < Math.min(count, first + PHRASES_AT_ONCE); phrase++) {
      const source = sourceOf(phrases, phrase);
      for (let pair = firstPairs[phrase]; pair < firstPairs[phrase + 1]; pair++) {
        const target = Array.from(phrases.targetOf(pair), (unit) => names[unit]);
        const scores = columns.map((column, at) => chances[at][phrases.arrays.rows[ROW * pair + column]]);
        if (target.length > 0) lines.push(`${source} ||| ${target.join(" ")} ||| ${scores.join(" ")}`);
      }
    }
    yield joinLines(lines);
  }
}

function sourceOf(table: PhraseTable, phrase: number): string {
  const { sourceText, sourceStarts, sourceLengths } = table.arrays;
  const end = sourceStarts[phrase] + sourceLengths[phrase];
  const atoms: string[] = [];
  for (let from = sourceStarts[phrase], to = from + 1; to <= end; to++) {
    if (!table.isCut(to)) continue;
    const startsToken = sourceText[from] === SPACE;
    const letters = decoder.decode(sourceText.subarray(startsToken ? from + 1 : from, to));
    atoms.push(forMoses(withJoins(letters, !startsToken, sourceText[to] !== SPACE)));
    from = to;
  }
  return atoms.join(" ");
}
