import { IzwiError, inFile } from "../core/errors.ts";
import { countWords } from "../text/corpus.ts";
import { languageProfile } from "../text/language.ts";
import { nameOf, readLines, type Text } from "../text/lines.ts";
import { Tokenizer } from "../text/tokens.ts";
import { readGold } from "./gold.ts";

/** The words of a gold file or, if it is not one, of a text: both as they stand and without their punctuation. */
export function readSeenWords(text: Text): Promise<string[]> {
  return inFile(nameOf(text), async () => {
    const lines = await readLines(text);
    try {
      return (await readGold(lines)).words.map(({ word }) => word);
    } catch (error) {
      if (!(error instanceof IzwiError) || isTable(lines)) throw error;
      const tokenizer = new Tokenizer(languageProfile());
      const { words } = await countWords(lines);
      return words.flatMap((word) => [word, ...Array.from(tokenizer.tokens(word), ({ text }) => text)]);
    }
  });
}

function isTable(lines: string[]): boolean {
  const filled = lines.map((line) => line.trim()).filter(Boolean);
  return 2 * filled.filter((line) => line.includes("\t")).length > filled.length;
}
