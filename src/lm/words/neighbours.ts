import type { EditModel } from "../../channel/edit-model.ts";
import { LONGEST_WORD } from "../../channel/letters.ts";
import { ChannelSearch, type SearchLimits } from "../../channel/search.ts";
import { TypedWord } from "../../channel/typed-word.ts";
import type { Lexicon } from "./lexicon.ts";
import type { WordModel } from "./model.ts";

export interface NeighbourLimits extends SearchLimits {
  /** Leave out words that the lexicon lacks. */
  knownOnly?: boolean;
}

/** The noisy channel over a word model: what may have been meant by a look-up form, known or not. */
export class Neighbours {
  private readonly typed: TypedWord;
  private readonly lexicons: ChannelSearch[];
  private readonly spelling: ChannelSearch;
  private readonly newWordBits: number;

  /** `more` is a further lexicon over the same letters, such as a user's own. */
  constructor(words: WordModel, edits: EditModel, more?: Lexicon) {
    this.typed = new TypedWord(edits, words.lexicon.letters);
    this.lexicons = [words.lexicon, more ?? []].flat().map(({ automaton }) => new ChannelSearch(automaton, this.typed));
    this.spelling = new ChannelSearch(words.spelling, this.typed);
    this.newWordBits = words.newWordBits;
  }

  /** The other forms within the limits, each with the bits of the edits that turn it into `form`. */
  of(form: string, limits: NeighbourLimits): Map<string, number> {
    const found = new Map<string, number>();
    if (form.length > LONGEST_WORD) return found;
    this.typed.set(form);
    const { beam, isPrefix, isHasty } = limits;
    let { limit } = limits;
    // The cheap searches come first, since what they find narrows the others.
    for (let mostEdits = 1; mostEdits <= limits.mostEdits; mostEdits++) {
      for (const search of this.lexicons) limit = search.run({ mostEdits, limit, beam, isPrefix, isHasty }, found);
      if (limits.knownOnly || (isHasty && mostEdits > 1)) continue;
      limit =
        this.newWordBits +
        this.spelling.run({ mostEdits, limit: limit - this.newWordBits, beam, isPrefix, isHasty }, found);
    }
    return found;
  }
}
