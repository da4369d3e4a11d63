// Tokens that can be put back together. A mark on a token says that no space stands on that side of it, so
// detokenising needs no rules, and an opening quotation mark is another unit than a closing one.
import { isSign, type Token, type Tokenizer } from "../../text/tokens.ts";

/** A noncharacter, which Unicode keeps for such use inside a program. It is taken out of any text that has it. */
export const JOIN = "\ufdd0";

export interface JoinedToken extends Token {
  joinsLeft: boolean;
  joinsRight: boolean;
}

/** What white space separates in a line, with offsets. */
export const wordsOf = (line: string) => line.matchAll(/\P{White_Space}+/gu);

/** The tokens of a word, which has no white space. Signs cling to the letters or digits, which carry no mark. */
export function joinedTokens(word: string, tokenizer: Tokenizer): JoinedToken[] {
  const tokens = withWholeAmounts(word, [...tokenizer.tokens(word)]);
  const firstSolid = tokens.findIndex((token) => !isSign(token));
  return tokens.map((token, at) => {
    const next = tokens.at(at + 1);
    const joinsLeft = at > Math.max(0, firstSolid) && (isSign(token) || !isSign(tokens[at - 1]));
    const joinsRight = next !== undefined && isSign(token) && (at < firstSolid || !isSign(next));
    return { kind: token.kind, text: token.text, start: token.start, end: token.end, joinsLeft, joinsRight };
  });
}

/** Makes one token of a number and its signs, as in -5, US$3.20 and 80%, so that nothing can come between them. */
function withWholeAmounts(word: string, tokens: Token[]): Token[] {
  const merged: Token[] = [];
  const absorb = (token: Token): Token => {
    const { start, kind } = merged.pop() as Token;
    const isNumber = kind !== "word" && token.kind !== "word";
    return { kind: isNumber ? "number" : "word", text: word.slice(start, token.end), start, end: token.end };
  };
  const follows = (pattern: RegExp) => pattern.test(merged.at(-1)?.text ?? "");
  for (let token of tokens) {
    if (/^\p{Nd}/u.test(token.text)) {
      if (follows(/^\p{Sc}$/u)) {
        token = absorb(token);
        if (follows(/\p{Lu}$/u)) token = absorb(token);
      }
      if (follows(/^[-+−±]$/) && (merged.length < 2 || isSign(merged[merged.length - 2]))) token = absorb(token);
    } else if (/^[%‰°]$/.test(token.text) && follows(/\p{Nd}$/u)) token = absorb(token);
    merged.push(token);
  }
  return merged;
}

export const withJoins = (text: string, left: boolean, right: boolean): string =>
  `${left ? JOIN : ""}${text}${right ? JOIN : ""}`;

export const withoutJoins = (text: string): string => text.replaceAll(JOIN, "");

/** Whether a space stands between two units. */
export const isSpaced = (before: string, after: string): boolean => !before.endsWith(JOIN) && !after.startsWith(JOIN);

/** One way of typing each quotation mark. */
export const plainQuotes = (text: string): string => text.replace(/[“”„«»]/g, '"');
