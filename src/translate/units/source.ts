// The source language as a lattice. Each segmenter is a path through a token; an atom is what lies between two
// neighbouring cuts of any paths. A phrase is any run of atoms, and is known by its letters alone, so what is learnt
// on one path serves them all.
import type { Vocabulary } from "../../core/vocabulary.ts";
import type { Segmenter } from "../../segment/segmenter.ts";
import type { LanguageProfile } from "../../text/language.ts";
import { isSign, Tokenizer } from "../../text/tokens.ts";
import { type JoinedToken, joinedTokens, plainQuotes, withoutJoins } from "./joins.ts";
import { isCuttable, type Part, partsOf } from "./parts.ts";
import { hasVerbatim } from "./verbatim.ts";

/** An atom's flags have a bit for each path that cuts before it, then these. */
export const MAX_PATHS = 6;
const ALL_PATHS = (1 << MAX_PATHS) - 1;
export const TOKEN_START = 1 << MAX_PATHS;
export const SIGN = 2 << MAX_PATHS;

/** A token with more is no word, and is left whole. */
const MOST_ATOMS_IN_TOKEN = 64;
/** Shorter words are too often the chance end of a native one. */
const SHORTEST_LOAN = 4;

export interface Atom {
  /** In look-up form. */
  letters: string;
  flags: number;
  /** Where it begins in the token as written. */
  start: number;
}

/** The end of a token, from one of its atoms on, that might be written the same in the target language. */
export interface Tail {
  atom: number;
  text: string;
  form: string;
  /** What shows where it begins. Behind a bare prefix, only that the target language has the word. */
  after: "space" | "hyphen" | "capital" | "prefix";
  /** Whether it begins with a prefix that its spelling shows. */
  hasPrefix?: boolean;
}

export interface SourceToken extends JoinedToken {
  atoms: Atom[];
  tails: Tail[];
  hasVerbatim: boolean;
}

export class SourceCutter {
  readonly paths: readonly Segmenter[];
  private readonly tokenizer: Tokenizer;
  private readonly targetUnits: Vocabulary;

  constructor(language: LanguageProfile, paths: readonly Segmenter[], targetUnits: Vocabulary) {
    this.tokenizer = new Tokenizer(language);
    this.paths = paths;
    this.targetUnits = targetUnits;
  }

  /** The tokens of a word without white space. Those that cannot be seen are left out. */
  tokensOf(word: string): SourceToken[] {
    return joinedTokens(word, this.tokenizer)
      .map((token) => this.cut(token))
      .filter(({ atoms }) => atoms.length > 0);
  }

  private formOf(text: string): string {
    return withoutJoins(this.tokenizer.orthography.lookupForm(text));
  }

  private cut(token: JoinedToken): SourceToken {
    const parts = partsOf(token, this.tokenizer);
    const hasPrefix = parts[0].role === "prefix";
    const atoms: Atom[] = [];
    const tails: Tail[] = [];
    const addTail = (atom: number, after: Tail["after"]) => {
      const text = withoutJoins(token.text.slice(atoms[atom].start)).normalize();
      tails.push({ atom, text, form: plainQuotes(this.formOf(text)), after, hasPrefix: hasPrefix && atom === 0 });
    };
    const hasHyphen = hasPrefix && parts.length > 2 && parts[1].role === "hyphen";
    parts.forEach((part, index) => {
      // u-Abrahama and uAbrahama are one word.
      if (index === 1 && hasHyphen) return;
      const first = atoms.length;
      const loans = parts.length === 1 && isCuttable(part) ? this.loansIn(part.text) : [];
      for (const atom of this.atomsOf(part, token, loans)) atoms.push(atom);
      if (atoms.length === first) return;
      if (first === 0) addTail(0, "space");
      else if (hasPrefix && index === (hasHyphen ? 2 : 1)) addTail(first, hasHyphen ? "hyphen" : "capital");
      for (const loan of loans) {
        addTail(
          atoms.findIndex(({ start }) => start === loan),
          "prefix",
        );
      }
    });
    if (atoms.length > MOST_ATOMS_IN_TOKEN) {
      atoms.splice(0, Infinity, { letters: this.formOf(token.text), flags: ALL_PATHS, start: 0 });
      tails.length = 1;
    }
    if (atoms.length > 0) atoms[0].flags |= TOKEN_START | (isSign(token) ? SIGN : 0);
    return Object.assign(token, { atoms, tails, hasVerbatim: hasVerbatim(token.text) });
  }

  /** Where words of the target language begin behind a prefix: after the ye of yelockdown. */
  private loansIn(text: string): number[] {
    if (this.formOf(text).length !== text.length) return [];
    return this.tokenizer.orthography
      .stemsOf(text)
      .filter((stem) => stem.length >= SHORTEST_LOAN && this.targetUnits.idOf(stem) >= 0)
      .map((stem) => text.length - stem.length);
  }

  private atomsOf(part: Part, token: JoinedToken, loans: readonly number[]): Atom[] {
    const { text, start } = part;
    const form = isSign(token) ? sided(plainQuotes(this.formOf(text)), token) : this.formOf(text);
    if (form === "") return [];
    const flags = new Uint8Array(form.length);
    flags[0] = ALL_PATHS;
    if (isCuttable(part)) {
      this.paths.forEach((segmenter, path) => {
        for (const cut of segmenter.cuts(form)) flags[cut] |= 1 << path;
      });
    }
    const atoms: Atom[] = [];
    for (let from = 0, to = 1; to <= form.length; to++) {
      if (to < form.length && flags[to] === 0 && !loans.includes(to)) continue;
      const written = form.length === text.length ? from : this.writtenOffset(text, from);
      atoms.push({ letters: form.slice(from, to), flags: flags[from], start: start + written });
      from = to;
    }
    return atoms;
  }

  /** Where the letter at an offset of a text's look-up form is written. */
  private writtenOffset(text: string, offset: number): number {
    if (offset === 0) return 0;
    let at = 0;
    while (at < text.length && this.formOf(text.slice(0, at + 1)).length <= offset) at++;
    return at;
  }
}

/** Tells an opening quotation mark from a closing one, however they were typed. */
function sided(form: string, { joinsLeft, joinsRight }: JoinedToken): string {
  const opens = joinsRight && !joinsLeft;
  return form === '"' ? (opens ? "“" : "”") : form === "'" ? (opens ? "‘" : "’") : form;
}
