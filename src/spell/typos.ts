import type { Random } from "../core/random.ts";

/** Shorter words have too few typos that are not words themselves. */
export const SHORTEST_MISTYPED = 4;
const MOST_TRIES = 20;

export const isLowerCaseWord = (word: string): boolean => /^\p{Ll}+$/u.test(word);

/** Drops, adds, replaces or swaps a letter: each kind as often, at any place, with any letter. */
function slip(word: string[], alphabet: readonly string[], random: Random): string[] {
  const below = (count: number) => Math.floor(random() * count);
  const letter = alphabet[below(alphabet.length)];
  const at = below(word.length);
  const pair = below(word.length - 1);
  const typos = [
    word.toSpliced(at, 1),
    word.toSpliced(at, 0, letter),
    word.with(at, letter),
    word.toSpliced(pair, 2, word[pair + 1], word[pair]),
  ];
  return typos[below(typos.length)];
}

/** Gives a word with so many slips in it that is no word; or nothing, if all that it tries are words. */
export function typoMaker(alphabet: string, isWord: (form: string) => boolean, random: Random) {
  const letters = [...alphabet].filter(isLowerCaseWord);
  return (word: string, slips: number): string | undefined => {
    for (let tries = 0; tries < MOST_TRIES && letters.length > 0; tries++) {
      let typo = [...word];
      for (let done = 0; done < slips; done++) typo = slip(typo, letters, random);
      if (typo.join("") !== word && !isWord(typo.join(""))) return typo.join("");
    }
    return undefined;
  };
}
