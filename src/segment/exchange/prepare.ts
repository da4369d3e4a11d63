// What other tools do to a word before they look for pieces, done so that cuts can be carried back to the word.
import { Rules } from "./rules.ts";

/** Stands for the space before a word. */
export const WORD_MARK = "▁";

interface Edit {
  start: number;
  end: number;
  replacement: string;
}

type Step = (text: string) => Edit[];

const replacing =
  (pattern: RegExp, replace: (found: string) => string): Step =>
  (text) =>
    Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({
      start: index,
      end: index + found.length,
      replacement: replace(found),
    }));

const normalizing = (form: string) => replacing(/\P{ASCII}\p{M}*|.\p{M}+/gu, (found) => found.normalize(form));
const splitting = (places: string) => replacing(new RegExp(places, "gu"), () => " ");
const around = (character: string) => `(?=${character})|(?<=${character})`;
const atEdgesOf = (character: string) => `(?<=${character})(?!${character})|(?<!${character})(?=${character})`;
const marking = replacing(/(?<![^ ])(?=[^ ▁])/g, () => WORD_MARK);

/** A step that splits writes a space, which no piece crosses. */
const STEPS = {
  NFC: normalizing("NFC"),
  NFD: normalizing("NFD"),
  NFKC: normalizing("NFKC"),
  NFKD: normalizing("NFKD"),
  lowercase: replacing(/\p{Changes_When_Lowercased}/gu, (found) => found.toLowerCase()),
  stripAccents: replacing(/\p{M}/gu, () => ""),
  stripControls: replacing(/(?![\x80-\x8e\x90-\x9e])\p{Cc}/gu, () => ""),
  splitAtInvisibles: replacing(/[\u200b-\u200f\u2581\ufeff\ufffd]/g, () => " "),
  splitWords: splitting(atEdgesOf(String.raw`[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]`)),
  splitPunctuation: splitting(around("[\\p{P}$+<=>^`|~]")),
  splitNumbers: splitting(atEdgesOf(String.raw`\p{N}`)),
  splitDigits: splitting(around(String.raw`\p{N}`)),
  mark: marking,
  /** Unlike `mark`, this passes over what follows an added token. */
  markFirst: marking,
};

export type StepName = keyof typeof STEPS | "rules";
export const STEP_NAMES = [...Object.keys(STEPS), "rules"] as StepName[];

export interface Preparation {
  steps: StepName[];
  /** Compiled, for the step "rules". */
  rules?: Uint8Array;
}

const NOWHERE = -1;

interface Prepared {
  text: string;
  /** By offset in the text, and for its end: the offset in the word, or NOWHERE inside a replacement. */
  origins: number[];
}

/** Gives a function that prepares a stretch of a word, between added tokens. */
export function preparer({ steps, rules }: Preparation): (stretch: string, isFirst: boolean) => Prepared {
  const run = steps.map((name) => (name === "rules" ? following(new Rules(rules ?? new Uint8Array())) : STEPS[name]));
  return (text, isFirst) => {
    let prepared = { text, origins: Array.from({ length: text.length + 1 }, (_, at) => at) };
    steps.forEach((name, index) => {
      if (isFirst || name !== "markFirst") prepared = edited(prepared, run[index](prepared.text));
    });
    return prepared;
  };
}

function following(rules: Rules): Step {
  return (text) => {
    const edits: Edit[] = [];
    for (let start = 0; start < text.length; ) {
      const rule = rules.longestAt(text, start);
      if (rule) edits.push({ start, ...rule });
      start = rule?.end ?? start + String.fromCodePoint(text.codePointAt(start) as number).length;
    }
    return edits;
  };
}

function edited(before: Prepared, edits: Edit[]): Prepared {
  let text = "";
  const origins: number[] = [];
  let done = 0;
  for (const { start, end, replacement } of edits) {
    if (replacement === before.text.slice(start, end)) continue;
    text += before.text.slice(done, start) + replacement;
    while (done < start) origins.push(before.origins[done++]);
    for (let at = 0; at < replacement.length; at++) origins.push(at === 0 ? before.origins[start] : NOWHERE);
    done = end;
  }
  return { text: text + before.text.slice(done), origins: origins.concat(before.origins.slice(done)) };
}
