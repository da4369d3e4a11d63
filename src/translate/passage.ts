// Makes a line ready for the decoder: cut into tokens and atoms, in passages short enough to search, with the copies
// and omissions that keep every passage translatable.
import { opensSentence } from "./copying.ts";
import type { Step } from "./decoder/decoder.ts";
import { MOST_ATOMS } from "./decoder/graph.ts";
import type { Extra, Sentence } from "./decoder/origins.ts";
import { FEATURE } from "./features.ts";
import type { TranslationParts } from "./model.ts";
import { rareClassOf } from "./target-language.ts";
import { atomsOf } from "./units/atoms.ts";
import { isSign, withJoins } from "./units/joins.ts";
import { hasDigits, SourceCutter, type SourceToken, type Tail } from "./units/source.ts";
import { TargetCutter } from "./units/target.ts";

export interface Passage extends Sentence {
  tokens: SourceToken[];
  /** Where the word that holds each token begins in the line. */
  wordStarts: number[];
}

/** Past this many distinct words a reader forgets them all, so that an endless stream takes bounded memory. */
const MOST_REMEMBERED_WORDS = 2 ** 17;
const NONE = new Int32Array();
/** Bounds the log odds of a copy. */
const LEAST_CHANCE = 0.002;

export class PassageReader {
  private readonly parts: TranslationParts;
  private readonly source: SourceCutter;
  private readonly target: TargetCutter;
  private readonly remembered = new Map<string, SourceToken[]>();

  private names: string[] | undefined;

  constructor(parts: TranslationParts) {
    this.parts = parts;
    this.source = new SourceCutter(parts.source, parts.paths, parts.units);
    this.target = new TargetCutter(parts.target, parts.targetSegmenter);
  }

  /** A line as one passage or, if it is long, as several that end with sentences or clauses where they can. */
  *passagesOf(line: string): Generator<Passage> {
    const tokens: SourceToken[] = [];
    const wordStarts: number[] = [];
    let atoms = 0;
    for (const { 0: word, index } of line.matchAll(/\P{White_Space}+/gu)) {
      for (const token of this.tokensOf(word)) {
        while (atoms + token.atoms.length > MOST_ATOMS) {
          const length = bestEnd(tokens);
          const passage = this.passageOf(tokens.splice(0, length), wordStarts.splice(0, length));
          atoms -= passage.atoms.count;
          yield passage;
        }
        tokens.push(token);
        wordStarts.push(index);
        atoms += token.atoms.length;
      }
    }
    if (tokens.length > 0) yield this.passageOf(tokens, wordStarts);
  }

  /** A text in the target language, as the decoder would give it. */
  unitsOf(text: string): string[] {
    return normalWords(text).flatMap((word) => this.target.unitsOf(word).map((unit) => this.target.fold(unit)));
  }

  /** The units that some steps give, in the same form. */
  unitsIn(steps: readonly Step[]): string[] {
    this.names ??= this.parts.units.words();
    const units: string[] = [];
    for (const { origin } of steps) {
      if (typeof origin !== "number") units.push(...origin.folded);
      else for (const unit of this.parts.phrases.targetOf(origin)) units.push(this.names[unit]);
    }
    return units;
  }

  tokensOf(word: string): SourceToken[] {
    let tokens = this.remembered.get(word);
    if (!tokens) {
      if (this.remembered.size > MOST_REMEMBERED_WORDS) this.remembered.clear();
      tokens = this.source.tokensOf(word);
      this.remembered.set(word, tokens);
    }
    return tokens;
  }

  private passageOf(tokens: SourceToken[], wordStarts: number[]): Passage {
    const extras: Extra[] = [];
    let first = 0;
    tokens.forEach((token, index) => {
      const { atoms, tails } = token;
      const end = first + atoms.length;
      const isOpening = opensSentence(tokens, index);
      atoms.forEach(({ letters }, atom) => {
        const start = first + atom;
        const tail = tails.find((tail) => tail.atom === atom);
        // A whole token is never left out for being unknown, nor is a number: they are copied.
        if (hasDigits(letters)) {
          const number = {
            atom,
            text: token.text.slice(atoms[atom].start, atoms[atom + 1]?.start),
            form: letters,
            after: "hyphen",
          } as const;
          if (!tail || start + 1 < end)
            extras.push({ start, end: start + 1, ...this.copyOf(token, number, isOpening) });
        } else if (atoms.length > 1) {
          const features: Extra["features"] = [[FEATURE.skippedLetters, letters.length]];
          extras.push({ start, end: start + 1, units: [], folded: [], ids: NONE, classes: NONE, features });
        }
        if (tail) extras.push({ start, end, ...this.copyOf(token, tail, isOpening) });
      });
      first = end;
    });
    return { tokens, wordStarts, atoms: atomsOf(tokens), extras };
  }

  private copyOf(token: SourceToken, tail: Tail, isOpening: boolean): Omit<Extra, "start" | "end"> {
    const { units: known, classes: classOf, copying } = this.parts;
    const cut = isSign(token) ? [tail.text] : this.target.unitsOf(tail.text);
    const units = cut.map((unit, at) =>
      withJoins(unit, at === 0 && tail.atom === 0 && token.joinsLeft, at === cut.length - 1 && token.joinsRight),
    );
    const folded = units.map((unit) => this.target.fold(unit));
    const ids = Int32Array.from(folded, (unit) => known.idOf(unit));
    const classes = ids.map((id, at) => (id < 0 ? rareClassOf(units[at]) : classOf[id]));
    const chance = Math.min(1 - LEAST_CHANCE, Math.max(LEAST_CHANCE, copying.chanceOf(tail, isOpening)));
    const features: Extra["features"] = [
      [FEATURE.copies, 1],
      [FEATURE.copyOdds, Math.log(chance / (1 - chance))],
    ];
    return { units, folded, ids, classes, features };
  }
}

import { normalWords } from "../text/corpus.ts";

/** How many of some tokens to take as a passage: as far as the last sentence's end, or else the last sign. */
function bestEnd(tokens: readonly SourceToken[]): number {
  for (const pattern of [/^[.!?]/, /^[;:]/, /^,/]) {
    const last = tokens.findLastIndex((token, at) => pattern.test(token.text) && at >= tokens.length / 4);
    if (last < 0) continue;
    let end = last + 1;
    while (tokens[end]?.joinsLeft) end++;
    return end;
  }
  return tokens.length;
}
