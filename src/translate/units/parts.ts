// What a token's spelling shows it to be made of, before any segmenter cuts it.
import { APOSTROPHE, classAt } from "../../text/characters.ts";
import type { WordPart } from "../../text/orthography.ts";
import type { Token, Tokenizer } from "../../text/tokens.ts";
import { hasVerbatim } from "./verbatim.ts";

/** A whole part is a sign, an address, a number or a code, and is never cut. */
export type Part = Omit<WordPart, "role"> & { role: WordPart["role"] | "clitic" | "whole" };

/** A longer part is no word. */
const LONGEST_CUT = 48;
const PLAIN_WORD = /\p{Ll}{3}/u;

/** A prefix, hyphens, stems, and clitics such as English 's. */
export function partsOf({ kind, text }: Token, { orthography }: Tokenizer): Part[] {
  const wholeFrom = (start: number): Part => ({ role: "whole", text: text.slice(start), start, end: text.length });
  if (kind !== "word" && kind !== "address") return [wholeFrom(0)];
  const parts = orthography.partsOf(text);
  const hasPrefix = parts[0].role === "prefix";
  const hasHyphen = hasPrefix && parts.length > 2 && parts[1].role === "hyphen";
  if (kind === "address") return hasHyphen ? [parts[0], parts[1], wholeFrom(parts[2].start)] : [wholeFrom(0)];
  const first = hasHyphen ? 2 : Number(hasPrefix);
  const rest = wholeFrom(parts[first].start);
  // COVID-19 is one code, but 50-year has a word in it.
  if (hasVerbatim(rest.text) && !PLAIN_WORD.test(rest.text)) return [...parts.slice(0, first), rest];
  const { elision, apostropheAfter } = orthography.profile;
  return elision || apostropheAfter.length > 0 ? parts : parts.flatMap(splitClitic);
}

/** Whether a segmenter may cut a part. */
export const isCuttable = ({ role, text }: Part): boolean =>
  (role === "stem" || role === "name" || role === "prefix") && text.length <= LONGEST_CUT && !hasVerbatim(text);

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
