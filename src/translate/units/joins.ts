// Tokens that can be put back together. A mark on a token says that no space stands on that side of it, so
// detokenising needs no rules, and an opening quotation mark is another unit than a closing one.
import type { Segmenter } from "../../segment/segmenter.ts";
import { APOSTROPHE, classAt, DIGIT } from "../../text/characters.ts";
import type { WordPart } from "../../text/orthography.ts";
import type { Token, Tokenizer } from "../../text/tokens.ts";

/** A noncharacter, which Unicode keeps for such use inside a program. It is taken out of any text that has it. */
export const JOIN = "\ufdd0";

export interface JoinedToken extends Token {
  joinsLeft: boolean;
  joinsRight: boolean;
}

export const isSign = ({ kind }: Token): boolean => kind === "punctuation" || kind === "symbol";

/** The tokens of a word, which has no white space. Signs cling to the letters or digits, which carry no mark. */
export function joinedTokens(word: string, tokenizer: Tokenizer): JoinedToken[] {
  const tokens = [...tokenizer.tokens(word)];
  const firstSolid = tokens.findIndex((token) => !isSign(token));
  return tokens.map((token, at) => {
    const next = tokens.at(at + 1);
    const joinsLeft = at > Math.max(0, firstSolid) && (isSign(token) || !isSign(tokens[at - 1]));
    const joinsRight = next !== undefined && isSign(token) && (at < firstSolid || !isSign(next));
    return { kind: token.kind, text: token.text, start: token.start, end: token.end, joinsLeft, joinsRight };
  });
}

export type Part = Omit<WordPart, "role"> & { role: WordPart["role"] | "clitic" | "whole" };

/** What a token's spelling shows it to be made of: a prefix, hyphens, and clitics such as English 's. */
export function partsOf(token: Token, { orthography }: Tokenizer): Part[] {
  const { kind, text } = token;
  if (kind !== "word") return [{ role: "whole", text, start: 0, end: text.length }];
  const { elision, apostropheAfter } = orthography.profile;
  const parts = orthography.partsOf(text);
  return elision || apostropheAfter.length > 0 ? parts : parts.flatMap(splitClitic);
}

/** A longer part is no word. */
const LONGEST_CUT = 48;

/** Whether a segmenter may cut a part. */
export const isCuttable = ({ role, text }: Part): boolean =>
  (role === "stem" || role === "name" || role === "prefix") && text.length <= LONGEST_CUT;

/** Where a segmenter cuts a form, but never inside a number. */
export const cutsIn = (form: string, segmenter: Segmenter): number[] =>
  segmenter.cuts(form).filter((cut) => classAt(form, cut - 1) !== DIGIT || classAt(form, cut) !== DIGIT);

function splitClitic(part: Part): Part[] {
  const { text, start } = part;
  // O'Brien has no clitic.
  for (let at = text.length - 2; at >= Math.max(1, text.length - 3); at--) {
    if (classAt(text, at) !== APOSTROPHE) continue;
    const clitic: Part = { role: "clitic", text: text.slice(at), start: start + at, end: part.end };
    return [{ ...part, text: text.slice(0, at), end: start + at }, clitic];
  }
  return [part];
}

export const withJoins = (text: string, left: boolean, right: boolean): string =>
  `${left ? JOIN : ""}${text}${right ? JOIN : ""}`;

export const withoutJoins = (text: string): string => text.replaceAll(JOIN, "");

/** Whether a space stands between two units. */
export const isSpaced = (before: string, after: string): boolean => !before.endsWith(JOIN) && !after.startsWith(JOIN);

/** One way of typing each quotation mark. */
export const plainQuotes = (text: string): string => text.replace(/[“”„«»]/g, '"');
