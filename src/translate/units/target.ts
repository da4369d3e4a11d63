import { Expansion } from "../../core/expansion.ts";
import { Vocabulary } from "../../core/vocabulary.ts";
import { piecesAt, type Segmenter } from "../../segment/segmenter.ts";
import { type Corpus, normalWords } from "../../text/corpus.ts";
import type { LanguageProfile } from "../../text/language.ts";
import { LINE_END } from "../../text/scanner.ts";
import { Tokenizer } from "../../text/tokens.ts";
import { joinedTokens, plainQuotes, withJoins, withoutJoins } from "./joins.ts";
import { isCuttable, partsOf } from "./parts.ts";

/** Cuts the target language into the units that a translation is put together from. */
export class TargetCutter {
  private readonly tokenizer: Tokenizer;
  private readonly segmenter: Segmenter | undefined;

  constructor(language: LanguageProfile, segmenter?: Segmenter) {
    this.tokenizer = new Tokenizer(language);
    this.segmenter = segmenter;
  }

  /** The units of a word without white space, in its own case and with their marks. */
  unitsOf(word: string): string[] {
    return joinedTokens(withoutJoins(word), this.tokenizer).flatMap((token) => {
      const parts = partsOf(token, this.tokenizer);
      return parts.flatMap((part, at) => {
        const { role, text } = part;
        const joinsLeft = at === 0 ? token.joinsLeft : role === "hyphen" || role === "clitic";
        const joinsRight = at === parts.length - 1 ? token.joinsRight : role === "hyphen" || role === "prefix";
        const pieces = isCuttable(part) ? this.piecesOf(text) : [text];
        // Pieces are marked on both sides. A name has no mark behind its prefix, so a copied one fits there too.
        return pieces.map((piece, index) =>
          withJoins(piece, index > 0 || joinsLeft, index < pieces.length - 1 || joinsRight),
        );
      });
    });
  }

  /** A unit as it is translated: without its case, and with one way of typing each letter and mark. */
  fold(unit: string): string {
    return plainQuotes(this.tokenizer.orthography.lookupForm(unit)) || unit;
  }

  /** A text as the decoder would give it. */
  foldedUnitsOf(text: string): string[] {
    return normalWords(text).flatMap((word) => this.unitsOf(word).map((unit) => this.fold(unit)));
  }

  private piecesOf(text: string): string[] {
    const { segmenter } = this;
    if (!segmenter) return [text];
    const form = this.fold(text);
    return piecesAt(text, segmenter.cuts(form.length === text.length ? form : text));
  }
}

/** A corpus with each word replaced by any number of others. */
export function rewrite({ words, ids }: Corpus, replace: (word: string) => readonly string[]): Corpus {
  const vocabulary = new Vocabulary([""]);
  const expansion = new Expansion();
  words.forEach((word, id) => {
    expansion.push(id === LINE_END ? [LINE_END] : replace(word).map((unit) => vocabulary.add(unit)));
  });
  return { words: vocabulary.words(), ids: expansion.apply(ids) };
}
