// Finds the letters of a word that stand for each of its underlying morphs, and which morph is the stem.
import { Lattice } from "../../core/lattice.ts";
import { editDistance } from "../../learn/edit-script.ts";
import { spells } from "../gold.ts";

export interface Analysis {
  word: string;
  morphs: readonly string[];
}

/** Letters of a word, and the morphs they stand for with spaces between: "le" for "la i". */
export interface Chunk {
  surface: string;
  output: string;
}

export interface Chunked {
  word: string;
  chunks: Chunk[];
  /** The chunks before this one are prefixes, and those after it suffixes. */
  stem: number;
}

type Counts = Map<string, number>;
const bump = (counts: Counts, key: string) => counts.set(key, (counts.get(key) ?? 0) + 1);

const ROUNDS = 3;
/** How much longer than a morph its letters may be. */
const MOST_ADDED = 4;
const EDIT_COST = 2;
/** Only breaks ties. */
const SAME_START_BONUS = 0.1;

/** A morph with no letters joins the chunk before it. The stem is the morph that is rarest for its length. */
export function chunkAll(analyses: readonly Analysis[]): Chunked[] {
  const spellings = spellAll(analyses);
  const morphCounts: Counts = new Map();
  for (const { morphs } of analyses) for (const morph of morphs) bump(morphCounts, morph);
  return analyses.map(({ word, morphs }, index) => {
    const chunks: Chunk[] = [];
    let stem = 0;
    let rarest = Infinity;
    let silent = "";
    morphs.forEach((morph, at) => {
      const surface = spellings[index][at];
      if (surface === "") {
        if (chunks.length === 0) silent += `${morph} `;
        else chunks[chunks.length - 1].output += ` ${morph}`;
        return;
      }
      const commonness = (morphCounts.get(morph) as number) / surface.length;
      if (commonness < rarest) [stem, rarest] = [chunks.length, commonness];
      chunks.push({ surface, output: chunks.length === 0 ? silent + morph : morph });
    });
    return { word, chunks, stem };
  });
}

/** The letters of each morph, perhaps none. At first the nearest are taken, then those it has in other words. */
function spellAll(analyses: readonly Analysis[]): (readonly string[])[] {
  const lattice = new Lattice();
  let spellings: (readonly string[])[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const counts: Counts = new Map();
    spellings.forEach((letters, index) => {
      for (const [at, morph] of analyses[index].morphs.entries()) bump(counts, `${morph} ${letters[at]}`);
    });
    const score = (morph: string, letters: string) =>
      Math.log(1 + (counts.get(`${morph} ${letters}`) ?? 0)) -
      EDIT_COST * editDistance(morph, letters) +
      (letters[0] === morph[0] ? SAME_START_BONUS : 0);
    spellings = analyses.map((analysis) =>
      spells(analysis.morphs, analysis.word) ? analysis.morphs : spell(analysis, score, lattice),
    );
  }
  return spellings;
}

function spell({ word, morphs }: Analysis, score: (morph: string, letters: string) => number, lattice: Lattice) {
  const width = word.length + 1;
  const letters: string[] = [];
  const scores: number[] = [];
  lattice.clear();
  morphs.forEach((morph, at) => {
    const isLast = at === morphs.length - 1;
    for (let start = 0; start < width; start++) {
      const lastEnd = isLast ? word.length : Math.min(word.length, start + morph.length + MOST_ADDED);
      for (let end = isLast ? word.length : start; end <= lastEnd && (at > 0 || start === 0); end++) {
        lattice.addEdge((at + 1) * width + (isLast ? 0 : end), letters.push(word.slice(start, end)) - 1);
        scores.push(score(morph, word.slice(start, end)));
      }
      lattice.closeNode();
    }
  });
  return lattice.best(Float64Array.from(scores)).map((edge) => letters[lattice.labelOf(edge)]);
}
