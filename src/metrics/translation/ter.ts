// TER (Snover et al., 2006): word edits, where moving a phrase is one edit. The search for shifts is greedy, so its
// limits and the way it breaks ties are part of the measure. A row of statistics holds the fewest edits to any
// reference, and the references' mean length.
import { type Alignment, BeamDistance } from "./beam-distance.ts";
import { ReferenceWords, splitWords } from "./tokenize.ts";

const LONGEST_PHRASE = 10;
const FARTHEST_MATCH = 50;
/** Over all rounds. The round that reaches it makes no shift. */
const MOST_SHIFTS_TRIED = 1000;

/** The length of a row of TER statistics. */
export const TER_STATISTICS = 2;

/** The phrase of `length` words at `start` is put before the word at `target`. */
interface Shift {
  start: number;
  length: number;
  target: number;
}

const wordsOf = (line: string) => splitWords(line.toLowerCase());

/** One sentence's references, made ready to score many hypotheses. */
export class TerReferences {
  private readonly words: ReferenceWords;

  constructor(references: readonly string[]) {
    this.words = new ReferenceWords(references.map(wordsOf));
  }

  statistics(hypothesis: string): Float64Array {
    const { references } = this.words;
    const words = this.words.encode(wordsOf(hypothesis));
    return Float64Array.of(
      Math.min(...references.map((reference) => countEdits(words, reference))),
      references.reduce((total, { length }) => total + length, 0) / references.length,
    );
  }
}

/** TER, as edits for each 100 reference words, of a row or a sum of rows. */
export function terOf(statistics: ArrayLike<number>): number {
  if (statistics[1] > 0) return 100 * (statistics[0] / statistics[1]);
  return statistics[0] > 0 ? 100 : 0;
}

const beam = new BeamDistance();

function countEdits(hypothesis: Int32Array, reference: Int32Array): number {
  if (hypothesis.length === 0 || reference.length === 0) return hypothesis.length + reference.length;
  const words = hypothesis.slice();
  const alignment = {
    after: new Int32Array(reference.length),
    wrongInHypothesis: new Uint8Array(words.length),
    wrongInReference: new Uint8Array(reference.length),
  };
  beam.reset(words.length, reference);
  let allowed = MOST_SHIFTS_TRIED;
  for (let shiftCount = 0, unchanged = 0; ; shiftCount++) {
    const distance = beam.measure(words, unchanged);
    beam.align(words, alignment);
    const shifts = listShifts(words, reference, alignment, allowed);
    allowed -= shifts.length;
    const best = allowed > 0 && shifts.length > 0 ? bestShift(words, shifts, distance) : undefined;
    if (!best) return shiftCount + distance;
    const destination = destinationOf(best, words.length);
    move(words, best.start, best.length, destination);
    unchanged = Math.min(best.start, destination);
  }
}

/** Shifts of a phrase with an error to where the reference has it, with an error too. Stops once `most` are found. */
function listShifts(words: Int32Array, reference: Int32Array, alignment: Alignment, most: number): Shift[] {
  const { after, wrongInHypothesis, wrongInReference } = alignment;
  const shifts: Shift[] = [];
  for (let start = 0; start < words.length && shifts.length < most; start++) {
    const lastMatch = Math.min(reference.length - 1, start + FARTHEST_MATCH);
    for (let match = Math.max(0, start - FARTHEST_MATCH); match <= lastMatch; match++) {
      if (words[start] !== reference[match]) continue;
      const longest = Math.min(LONGEST_PHRASE, words.length - start, reference.length - match);
      let isWrongHere = 0;
      let isWrongThere = 0;
      for (let length = 1; length <= longest && words[start + length - 1] === reference[match + length - 1]; length++) {
        isWrongHere |= wrongInHypothesis[start + length - 1];
        isWrongThere |= wrongInReference[match + length - 1];
        if (!isWrongHere || !isWrongThere || (after[match] > start && after[match] <= start + length)) continue;
        for (let at = match - 1, previous = -1; at < match + length; at++) {
          const target = at < 0 ? 0 : after[at];
          if (target !== previous) shifts.push({ start, length, target });
          previous = target;
        }
      }
    }
  }
  return shifts;
}

/** The shift that lowers the distance most, if any does; among equals the longest, then the earliest. */
function bestShift(words: Int32Array, shifts: Shift[], distance: number): Shift | undefined {
  shifts.sort((a, b) => b.length - a.length || a.start - b.start || a.target - b.target);
  beam.measureBackward(words);
  let best: Shift | undefined;
  let least = distance;
  for (const shift of shifts) {
    const { start, length } = shift;
    const destination = destinationOf(shift, words.length);
    move(words, start, length, destination);
    const shifted = beam.measureChange(words, Math.min(start, destination), Math.max(start, destination) + length);
    move(words, destination, length, start);
    if (shifted < least) {
      least = shifted;
      best = shift;
    }
  }
  return best;
}

/** Where the phrase begins afterwards. A target within the phrase, or at its end, counts as that place itself. */
const destinationOf = ({ start, length, target }: Shift, wordCount: number): number =>
  target > start + length ? target - length : Math.min(target, wordCount - length);

const phrase = new Int32Array(LONGEST_PHRASE);

function move(words: Int32Array, start: number, length: number, destination: number): void {
  for (let at = 0; at < length; at++) phrase[at] = words[start + at];
  for (let at = start - 1; at >= destination; at--) words[at + length] = words[at];
  for (let at = start; at < destination; at++) words[at] = words[at + length];
  for (let at = 0; at < length; at++) words[destination + at] = phrase[at];
}
