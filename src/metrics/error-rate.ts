import { IzwiError, type Place } from "../core/errors.ts";
import { editDistance } from "../learn/edit-script.ts";

/** Aligning takes time in the square of this, and a line so far from its reference is surely the wrong line. */
const MOST_EDITS = 10_000;

/** Edits from a reference, or its length. Characters are code points in NFC, with one space between words. */
export interface Tally {
  words: number;
  characters: number;
}

export interface ErrorRates {
  wordErrorRate: number;
  characterErrorRate: number;
  wordErrors: number;
  characterErrors: number;
}

function piecesOf(line: string): { words: string[]; characters: string[] } {
  const words = line.normalize().match(/\S+/g) ?? [];
  return { words, characters: [...words.join(" ")] };
}

export function lengthOf(reference: string): Tally {
  const { words, characters } = piecesOf(reference);
  return { words: words.length, characters: characters.length };
}

/** The edits between each hypothesis and their one reference. */
export function countErrors(hypotheses: readonly string[], reference: string, place?: Place): Tally[] {
  const right = piecesOf(reference);
  return hypotheses.map(piecesOf).map((given) => {
    const characters = editDistance(right.characters, given.characters, MOST_EDITS);
    if (characters > MOST_EDITS) {
      throw new IzwiError(
        `a line differs from its reference in over ${MOST_EDITS} characters; check that they belong together, or split them`,
        place,
      );
    }
    return { words: editDistance(right.words, given.words), characters };
  });
}

export const addTallies = (tallies: readonly Tally[]): Tally => ({
  words: tallies.reduce((total, { words }) => total + words, 0),
  characters: tallies.reduce((total, { characters }) => total + characters, 0),
});

export function ratesOf(errors: Tally, length: Tally): ErrorRates {
  if (length.words === 0) throw new IzwiError("the references have no words, so there is no error rate");
  return {
    wordErrorRate: errors.words / length.words,
    characterErrorRate: errors.characters / length.characters,
    wordErrors: errors.words,
    characterErrors: errors.characters,
  };
}

/** Word and character error rates over lines: all their edits, over the length of all their references. */
export function errorRates(hypotheses: readonly string[], references: readonly string[]): ErrorRates {
  if (hypotheses.length !== references.length) {
    throw new IzwiError(
      `there are ${hypotheses.length} hypotheses and ${references.length} references; give one of each a line`,
    );
  }
  const errors = references.flatMap((reference, line) =>
    countErrors([hypotheses[line]], reference, { line: line + 1 }),
  );
  return ratesOf(addTallies(errors), addTallies(references.map(lengthOf)));
}
