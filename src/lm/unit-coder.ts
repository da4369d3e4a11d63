import { Expansion } from "../core/expansion.ts";
import { Vocabulary } from "../core/vocabulary.ts";
import { piecesOf, type Segmenter } from "../segment/segmenter.ts";
import { type Corpus, type WordCounts, wordCountsOf } from "../text/corpus.ts";
import { LINE_END } from "../text/scanner.ts";
import { END_NAME, type Marks, START_NAME, UNKNOWN_NAME, unitName, WORD_BOUNDARY } from "./marks.ts";
import { isPunctuation } from "./tokenization.ts";
import { UNKNOWN } from "./unit-model.ts";

/** How tokens are cut into units. Without one, each token is a unit. */
export interface Cutting {
  segmenter: Segmenter;
  marks: Marks;
}

/** A rarer piece gets no unit, so that the model also sees how pieces without one are spelt. */
const LEAST_PIECE_COUNT = 3;
/** In UTF-16 code units. */
const LONGEST_PIECE = 32;

/** In UTF-16 code units. */
export const LONGEST_OPENING = 8;
/** The unit for unknown tokens that open so. No token has a space, so none has this name. */
export const openingName = (opening: string): string => `${UNKNOWN_NAME} ${opening}`;

/** A list of units that holds only LINE_END and UNKNOWN. */
export const newUnits = (): Vocabulary => new Vocabulary(["", UNKNOWN_NAME]);

/** Writes tokens as unit ids. UNKNOWN stands for a whole token or, if tokens are cut, for one character. */
export class UnitCoder {
  readonly units: Vocabulary;
  readonly cutting: Cutting | undefined;
  /** The unit that stands around every token, or -1. */
  readonly boundary: number;
  /**
   * If there are any, the last units stand for unknown tokens by their longest opening, and UNKNOWN for those with none.
   * For UNKNOWN and then for each of them: the bits of a token's spelling that its unit has already paid.
   */
  readonly openingBits: Float32Array | undefined;
  private readonly firstOpening: number;

  constructor(units: Vocabulary, cutting?: Cutting, openingBits?: Float32Array) {
    this.openingBits = openingBits;
    this.firstOpening = openingBits ? units.size + 1 - openingBits.length : 2 ** 30;
    this.units = units;
    this.cutting = cutting;
    this.boundary = cutting?.marks === "boundary" ? units.idOf(WORD_BOUNDARY) : -1;
  }

  /** A coder with the units that a corpus of tokens needs. */
  static learn(corpus: Corpus, cutting?: Cutting): UnitCoder {
    const tokens = wordCountsOf(corpus);
    const units = newUnits();
    if (cutting) addPieces(units, tokens, cutting);
    else for (const token of tokens.words) if (token !== START_NAME && token !== END_NAME) units.add(token);
    return new UnitCoder(units, cutting);
  }

  encode(token: string): number[] {
    const { cutting } = this;
    const units: number[] = [];
    if (token === "") units.push(LINE_END);
    else if (!cutting) units.push(this.wholeUnit(token));
    else {
      const pieces = cut(token, cutting);
      for (let at = 0; at < pieces.length; at++) {
        this.encodePiece(pieces[at], at === 0, at === pieces.length - 1, cutting.marks, units);
      }
    }
    if (this.boundary >= 0) units.push(this.boundary);
    return units;
  }

  /** Whether the unit stands for text that has yet to be spelt. */
  isUnknown(unit: number): boolean {
    return unit === UNKNOWN || unit >= this.firstOpening;
  }

  /** The bits to take off the speller's cost for a token whose unit is this unknown one. */
  bitsPaidBy(unit: number): number {
    return this.openingBits?.[unit === UNKNOWN ? 0 : unit - this.firstOpening + 1] ?? 0;
  }

  /** How the tokens of an unknown unit open. */
  openingOf(unit: number): string {
    return this.units.word(unit).slice(openingName("").length);
  }

  /** The unit that a token has if it is unknown. */
  unknownUnit(token: string): number {
    let unit = -1;
    for (let end = this.openingBits ? Math.min(token.length, LONGEST_OPENING) : 0; end > 0 && unit < 0; end--)
      unit = this.units.idOf(openingName(token.slice(0, end)));
    return Math.max(UNKNOWN, unit);
  }

  encodeCorpus({ words, ids }: Corpus): Int32Array {
    const unitsOfToken = new Expansion();
    for (const token of words) unitsOfToken.push(this.encode(token));
    return this.asLines(unitsOfToken.apply(ids));
  }

  /**
   * Makes whole lines of the units of consecutive tokens, in place. The boundary that opens a line is written with the
   * LINE_END before it, so the last one moves to the front.
   */
  asLines(units: Int32Array): Int32Array {
    if (this.boundary >= 0) units.copyWithin(1, 0).fill(this.boundary, 0, 1);
    return units;
  }

  private wholeUnit(token: string): number {
    const unit = this.units.idOf(token);
    return unit > UNKNOWN ? unit : this.unknownUnit(token);
  }

  /** A piece with no unit of its own is spelt by the longest ones that fit. */
  private encodePiece(piece: string, isFirst: boolean, isLast: boolean, marks: Marks, units: number[]): void {
    for (let start = 0; start < piece.length; ) {
      const shortest = start + ((piece.codePointAt(start) as number) > 0xffff ? 2 : 1);
      let end = Math.min(piece.length, start + LONGEST_PIECE) + 1;
      let unit = -1;
      while (unit < 0 && --end >= shortest) {
        unit = this.units.idOf(
          unitName(piece.slice(start, end), isFirst && start === 0, isLast && end === piece.length, marks),
        );
      }
      units.push(Math.max(UNKNOWN, unit));
      start = Math.max(end, shortest);
    }
  }
}

const cut = (token: string, { segmenter }: Cutting): string[] =>
  isPunctuation(token) ? [token] : piecesOf(segmenter, token);

/** Adds the common pieces, and every character in every position. */
function addPieces(units: Vocabulary, { words, counts }: WordCounts, cutting: Cutting): void {
  const { marks } = cutting;
  if (marks === "boundary") units.add(WORD_BOUNDARY);
  const seen = new Vocabulary();
  const tally: number[] = [];
  const characters = new Set<string>();
  words.forEach((token, index) => {
    cut(token, cutting).forEach((piece, at, { length }) => {
      const name = unitName(piece, at === 0, at === length - 1, marks);
      const id = seen.add(name);
      if (id === tally.length) for (const character of piece) characters.add(character);
      const before = tally[id] ?? 0;
      tally[id] = before + counts[index];
      if (before < LEAST_PIECE_COUNT && tally[id] >= LEAST_PIECE_COUNT && piece.length <= LONGEST_PIECE)
        units.add(name);
    });
  });
  for (const character of characters) {
    for (const isFirst of [true, false])
      for (const isLast of [true, false]) units.add(unitName(character, isFirst, isLast, marks));
  }
}
