// Makes a line ready for the decoder: cut into tokens and atoms, in passages short enough to search.
import { MOST_ATOMS } from "./decoder/graph.ts";
import type { Sentence } from "./decoder/origins.ts";
import { extrasOf } from "./extras.ts";
import type { TranslationParts } from "./model.ts";
import { atomsOf } from "./units/atoms.ts";
import { wordsOf } from "./units/joins.ts";
import { SourceCutter, type SourceToken } from "./units/source.ts";
import { TargetCutter } from "./units/target.ts";

export interface Passage extends Sentence {
  tokens: SourceToken[];
  /** Where the word that holds each token begins in the line. */
  wordStarts: number[];
}

/** Past this many distinct words a reader forgets them all, so that an endless stream takes bounded memory. */
const MOST_REMEMBERED_WORDS = 2 ** 17;
const LIST_MARKER = /^[-–—*•]$/;

export class PassageReader {
  readonly target: TargetCutter;
  private readonly parts: TranslationParts;
  private readonly source: SourceCutter;
  private readonly remembered = new Map<string, SourceToken[]>();

  constructor(parts: TranslationParts) {
    this.parts = parts;
    this.source = new SourceCutter(parts.source, parts.paths, parts.units);
    this.target = new TargetCutter(parts.target, parts.targetSegmenter);
  }

  /** A line as one passage or, if it is long, as several. A list's marker is a passage of its own. */
  *passagesOf(line: string): Generator<Passage> {
    const tokens: SourceToken[] = [];
    const wordStarts: number[] = [];
    let atoms = 0;
    let isFirst = true;
    for (const { 0: word, index } of wordsOf(line)) {
      if (isFirst && LIST_MARKER.test(word)) {
        yield this.passageOf(this.tokensOf(word), [index]);
        continue;
      }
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
        isFirst = false;
      }
    }
    if (tokens.length > 0) yield this.passageOf(tokens, wordStarts);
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
    return { tokens, wordStarts, atoms: atomsOf(tokens), extras: extrasOf(tokens, this.parts, this.target) };
  }
}

/** How many of some tokens to take as a passage: as far as the last end of a sentence, or else of a clause; or all. */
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
