import { isTooShortForBleu } from "./bleu.ts";

const hasDecomposedLetter = (line: string): boolean =>
  line.match(/\p{L}\p{M}/gu)?.some((pair) => pair.normalize().length < pair.length) ?? false;

function shareOf(lines: readonly string[], test: (line: string) => boolean): number {
  return lines.filter(test).length / lines.length;
}

const isBlank = (line: string) => line.trim() === "";
const endsInLooseStop = (line: string) => line.trimEnd().endsWith(" .");

/** What makes a score mean less than it seems to. The standards mend none of these, so neither may we. */
export function notesOn(
  hypotheses: readonly string[],
  references: readonly (readonly string[])[],
  bleuStatistics: ArrayLike<number>,
): string[] {
  const notes: string[] = [];
  const referenceLines = references.flat();
  if (isTooShortForBleu(bleuStatistics)) notes.push("BLEU is 0 only because no line has four tokens; go by chrF");
  const blank = referenceLines.filter(isBlank).length;
  if (blank > 0) notes.push(`empty reference lines (${blank}) count as translations with no words`);
  if (hypotheses.some(hasDecomposedLetter) || referenceLines.some(hasDecomposedLetter)) {
    notes.push("some letters are decomposed, and do not match their composed forms; save every file in NFC");
  }
  if (shareOf(hypotheses, endsInLooseStop) > 0.5 && shareOf(referenceLines, endsInLooseStop) < 0.1) {
    notes.push("the translation looks tokenised and the references do not; detokenise it");
  }
  return notes;
}
