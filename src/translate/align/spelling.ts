/** Only this many letters of a word are compared, so that one integer has a bit for each. */
const MOST_LETTERS = 30;
const FEWEST_LETTERS = 3;
/** Unrelated words often share this much by chance. */
const CHANCE = 0.4;

/** Words without their accents, as UTF-16 in one array. */
export interface Spellings {
  starts: Int32Array;
  letters: Uint16Array;
}

export function spellingsOf(words: readonly string[]): Spellings {
  const starts = new Int32Array(words.length + 1);
  const letters = new Uint16Array(MOST_LETTERS * words.length);
  for (const [id, word] of words.entries()) {
    const bare = word.normalize("NFD").replace(/[\u0300-\u036f]/g, "") || word;
    const length = Math.min(MOST_LETTERS, bare.length);
    for (let at = 0; at < length; at++) letters[starts[id] + at] = bare.charCodeAt(at);
    starts[id + 1] = starts[id] + length;
  }
  return { starts, letters };
}

/** How alike a source word and a target word are spelt, from 0 to 1. It finds names, numbers, loans and cognates. */
export class Likeness {
  private readonly source: Spellings;
  private readonly target: Spellings;
  private word = 0;
  /** For each letter, a bit for each place where the chosen word has it. */
  private readonly places = new Int32Array(2 ** 16);

  constructor(source: Spellings, target: Spellings) {
    this.source = source;
    this.target = target;
  }

  /** Chooses the source word. */
  choose(word: number): void {
    const { starts, letters } = this.source;
    for (let at = starts[this.word]; at < starts[this.word + 1]; at++) this.places[letters[at]] = 0;
    for (let at = starts[word]; at < starts[word + 1]; at++) this.places[letters[at]] |= 1 << (at - starts[word]);
    this.word = word;
  }

  to(other: number): number {
    const { places } = this;
    const { starts, letters } = this.target;
    const length = this.source.starts[this.word + 1] - this.source.starts[this.word];
    const otherLength = starts[other + 1] - starts[other];
    const isShort = Math.min(length, otherLength) < FEWEST_LETTERS;
    if (isShort && length !== otherLength) return 0;
    // The longest common subsequence, a row at a time: each bit that is cleared is one more letter in common.
    let unmatched = -1;
    for (let at = starts[other]; at < starts[other + 1]; at++) {
      const matches = unmatched & places[letters[at]];
      unmatched = (unmatched + matches) | (unmatched - matches);
    }
    let common = 0;
    for (let bits = ~unmatched; bits !== 0; bits &= bits - 1) common++;
    if (2 * common === length + otherLength) return 1;
    const share = (2 * common - 1) / (length + otherLength);
    const beyondChance = (share - CHANCE) / (1 - CHANCE);
    return isShort || beyondChance < 0 ? 0 : beyondChance * beyondChance;
  }
}
