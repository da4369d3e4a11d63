import { Expansion } from "../../core/expansion.ts";
import { Vocabulary } from "../../core/vocabulary.ts";
import type { Corpus } from "../../text/corpus.ts";
import { LINE_END } from "../../text/scanner.ts";
import { type Atoms, atomsOf } from "../units/atoms.ts";
import type { SourceCutter, SourceToken } from "../units/source.ts";

/** The source side of a bitext, cut. */
export interface SourceText {
  tokens: SourceToken[];
  atoms: Atoms;
  /** The first token and the first atom of each line, and last their counts. */
  firstTokens: Int32Array;
  firstAtoms: Int32Array;
  /** The text in the units of a path, for the word aligner. */
  unitsOn(path: number): Corpus;
}

export function cutSource({ words, ids }: Corpus, cutter: SourceCutter): SourceText {
  const ofWord = words.map((word) => cutter.tokensOf(word));
  const tokens: SourceToken[] = [];
  const firstTokens = [0];
  const firstAtoms = [0];
  let atomCount = 0;
  for (const id of ids) {
    for (const token of ofWord[id]) {
      tokens.push(token);
      atomCount += token.atoms.length;
    }
    if (id !== LINE_END) continue;
    firstTokens.push(tokens.length);
    firstAtoms.push(atomCount);
  }
  return {
    tokens,
    atoms: atomsOf(tokens),
    firstTokens: Int32Array.from(firstTokens),
    firstAtoms: Int32Array.from(firstAtoms),
    unitsOn(path) {
      const units = new Vocabulary([""]);
      const expansion = new Expansion();
      expansion.push([LINE_END]);
      for (const word of ofWord.slice(1)) {
        expansion.push(word.flatMap((token) => unitsOf(token, path)).map((unit) => units.add(unit)));
      }
      return { words: units.words(), ids: expansion.apply(ids) };
    },
  };
}

/** A token's pieces on one path. */
function unitsOf({ atoms }: SourceToken, path: number): string[] {
  const units: string[] = [];
  for (const { letters, flags } of atoms) {
    if (flags & (1 << path)) units.push(letters);
    else units[units.length - 1] += letters;
  }
  return units;
}
