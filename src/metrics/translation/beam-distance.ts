import { withRoom } from "../../core/arrays.ts";

const BEAM = 25;
const UNREACHED = 2 ** 29;

export interface Alignment {
  /** For each reference word, the hypothesis position just past the word that it is paired with or follows. */
  after: Int32Array;
  /** 1 for each word that is not matched. */
  wrongInHypothesis: Uint8Array;
  wrongInReference: Uint8Array;
}

/**
 * Edit distance within a beam about the diagonal, as TER has it. Row i stands for i hypothesis words and holds the
 * columns from `first[i]` up to `end[i]`; column j of it is at `origin[i] + j`. The costs from the start and those to
 * the finish are both kept, so that a changed stretch of the hypothesis is priced by its own rows alone.
 */
export class BeamDistance {
  private reference: Int32Array = new Int32Array(0);
  private first = new Int32Array(0);
  private end = new Int32Array(0);
  private origin = new Int32Array(0);
  private forward = new Int32Array(0);
  private backward = new Int32Array(0);
  private trial = new Int32Array(0);

  /** Lays out the beam for hypotheses of one length. */
  reset(length: number, reference: Int32Array): void {
    this.reference = reference;
    this.first = withRoom(this.first, length + 1);
    this.end = withRoom(this.end, length + 1);
    this.origin = withRoom(this.origin, length + 1);
    const slope = reference.length / length;
    // On a steep diagonal the beam widens, so that each row still meets the last.
    const beam = slope > 2 * BEAM ? Math.ceil(slope / 2 + BEAM) : BEAM;
    const columns = reference.length + 1;
    let cells = 0;
    for (let row = 0; row <= length; row++) {
      const diagonal = Math.floor(row * slope);
      this.first[row] = row === 0 ? 0 : Math.max(0, diagonal - beam);
      this.end[row] = row === 0 || row === length ? columns : Math.min(columns, diagonal + beam);
      this.origin[row] = cells - this.first[row];
      cells += this.end[row] - this.first[row];
    }
    this.forward = withRoom(this.forward, cells);
    this.backward = withRoom(this.backward, cells);
    this.trial = withRoom(this.trial, cells);
    for (let column = 0; column < columns; column++) this.forward[column] = column;
  }

  /** The distance. The first `unchanged` words are those of the last call. */
  measure(words: Int32Array, unchanged: number): number {
    for (let row = unchanged + 1; row <= words.length; row++) {
      this.fillRow(row, words[row - 1], this.forward, this.forward);
    }
    return this.cost(this.forward, words.length, this.reference.length);
  }

  /** The path that `measure` found. Among equals it prefers a pair, then a spare hypothesis word. */
  align(words: Int32Array, { after, wrongInHypothesis, wrongInReference }: Alignment): void {
    const { forward, reference } = this;
    wrongInHypothesis.fill(1);
    wrongInReference.fill(1);
    let row = words.length;
    let column = reference.length;
    while (column > 0) {
      const cost = this.cost(forward, row, column);
      const wrong = row > 0 && words[row - 1] === reference[column - 1] ? 0 : 1;
      if (row > 0 && cost === this.cost(forward, row - 1, column - 1) + wrong) {
        after[--column] = row--;
        wrongInHypothesis[row] = wrong;
        wrongInReference[column] = wrong;
      } else if (row > 0 && cost === this.cost(forward, row - 1, column) + 1) row--;
      else after[--column] = row;
    }
  }

  /** Finds the costs to the finish, which `measureChange` needs. */
  measureBackward(words: Int32Array): void {
    const { backward, reference, first, end, origin } = this;
    for (let column = first[words.length]; column <= reference.length; column++) {
      backward[origin[words.length] + column] = reference.length - column;
    }
    for (let row = words.length - 1; row > 0; row--) {
      let cost = UNREACHED;
      let diagonal = this.cost(backward, row + 1, end[row]);
      for (let column = end[row] - 1; column >= first[row]; column--) {
        const below = this.cost(backward, row + 1, column);
        const isMatch = column < reference.length && words[row] === reference[column];
        cost = Math.min(cost + 1, below + 1, isMatch ? diagonal : diagonal + 1);
        backward[origin[row] + column] = cost;
        diagonal = below;
      }
    }
  }

  /** The distance of words that differ from those last measured only from `start` up to `stop`, which is greater. */
  measureChange(words: Int32Array, start: number, stop: number): number {
    const { trial, backward } = this;
    for (let row = start + 1; row <= stop; row++) {
      this.fillRow(row, words[row - 1], row === start + 1 ? this.forward : trial, trial);
    }
    let least = UNREACHED;
    const last = this.origin[stop] + this.end[stop];
    for (let cell = this.origin[stop] + this.first[stop]; cell < last; cell++) {
      least = Math.min(least, trial[cell] + backward[cell]);
    }
    return least;
  }

  private fillRow(row: number, word: number, source: Int32Array, target: Int32Array): void {
    const { reference } = this;
    const end = this.end[row];
    const origin = this.origin[row];
    const endAbove = this.end[row - 1];
    const originAbove = this.origin[row - 1];
    let cost = UNREACHED;
    let diagonal = this.cost(source, row - 1, this.first[row] - 1);
    for (let column = this.first[row]; column < end; column++) {
      const above = column < endAbove ? source[originAbove + column] : UNREACHED;
      const isMatch = column > 0 && word === reference[column - 1];
      cost = Math.min(cost + 1, above + 1, isMatch ? diagonal : diagonal + 1);
      target[origin + column] = cost;
      diagonal = above;
    }
  }

  private cost(costs: Int32Array, row: number, column: number): number {
    return column >= this.first[row] && column < this.end[row] ? costs[this.origin[row] + column] : UNREACHED;
  }
}
