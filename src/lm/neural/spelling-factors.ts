import { Vocabulary } from "../../core/vocabulary.ts";
import { unitText } from "../marks.ts";
import type { UnitCoder } from "../unit-coder.ts";

/** Each takes a unit's letters in lower case, and a space if a word ends there. */
const FACTORS: ((letters: string, end: string, hasCapital: boolean) => string)[] = [
  (letters) => letters,
  (_, end, hasCapital) => `${hasCapital}${end}`,
  (letters) => letters.slice(0, 1),
  (letters, end) => letters.slice(-2) + end,
];

/** For each thing that a unit's spelling shares with others', such as its last letters: an id for every unit. */
export function spellingFactors({ units, cutting }: UnitCoder): Int32Array[] {
  const texts = units.words().map((name) => (cutting ? unitText(name, cutting.marks) : name));
  return FACTORS.map((factorOf) => {
    const values = new Vocabulary();
    return Int32Array.from(texts, (text) => {
      const letters = text.trim().toLowerCase();
      return values.add(factorOf(letters, text.endsWith(" ") ? " " : "", letters !== text.trim()));
    });
  });
}
