import { IzwiError } from "../core/errors.ts";
import { nameOf, readLines, type Text } from "./lines.ts";

/** The lines of texts that match line for line. Texts of unequal length are refused, with both counts. */
export async function readParallel(texts: readonly Text[]): Promise<string[][]> {
  const sides: string[][] = [];
  for (const text of texts) sides.push(await readLines(text));
  const odd = sides.findIndex((lines) => lines.length !== sides[0].length);
  if (odd < 0) return sides;
  const [first, other] = [0, odd].map((side) => nameOf(texts[side]) ?? `text ${side + 1}`);
  throw new IzwiError(
    `${first} has ${sides[0].length} lines and ${other} has ${sides[odd].length}; they must match line for line`,
  );
}
