/** A word apart from its capitals. */
export interface Cased {
  lower: string;
  /**
   * `X` for a capital and `x` for any other character, as far as the last capital: empty for umuntu, `X` for Umuntu,
   * `xX` for eThekwini. A word wholly in capitals, of which it has several, is `X*`.
   */
  pattern: string;
}

const ALL_CAPITALS = "X*";

/** The capital of a character, if lowering that gives the character back. So ß, which has no such capital, stays. */
function raise(character: string): string {
  const upper = character.toUpperCase();
  return upper.length === character.length && upper.toLowerCase() === character ? upper : character;
}

function lower(character: string): string {
  const small = character.toLowerCase();
  return raise(small) === character ? small : character;
}

/** Takes the capitals out of a word. The few that could not be put back, such as İ and ẞ, are left in. */
export function splitCase(word: string): Cased {
  if (word.toLowerCase() === word) return { lower: word, pattern: "" };
  const characters = [...word];
  const lowered = characters.map(lower);
  const marks = lowered.map((small, index) => (small === characters[index] ? "x" : "X")).join("");
  const last = marks.lastIndexOf("X");
  const isAllCapitals = marks.indexOf("X") < last && lowered.map(raise).join("") === word;
  return { lower: lowered.join(""), pattern: isAllCapitals ? ALL_CAPITALS : marks.slice(0, last + 1) };
}

/** Undoes `splitCase` exactly. Given another word's pattern, it raises the same positions. */
export function restoreCase({ lower, pattern }: Cased): string {
  if (pattern === "") return lower;
  const isCapital = (index: number) => pattern === ALL_CAPITALS || pattern[index] === "X";
  return Array.from(lower, (character, index) => (isCapital(index) ? raise(character) : character)).join("");
}

/** Raises the first letter, unless a digit comes before it, and leaves the rest: eThekwini gives EThekwini. */
export const sentenceCase = (text: string): string => text.replace(/[\p{L}\p{N}]/u, raise);
