import type { ContextScorer } from "../lm/context.ts";
import type { Span } from "../text/orthography.ts";
import { type Judge, totalBits, type Verdict } from "./judge.ts";
import { type Part, respell } from "./parts.ts";

/** Where a part stands: in a written word, in a line. */
export interface Place {
  line: string;
  word: Span;
  part: Part;
}

/** How far the sentence's opinion counts, against that of the words alone. */
const CONTEXT_WEIGHT = 0.6;
/** A second word after the suspect changes nothing measurable. */
const WORD_AFTER = /\S{0,4}(?:\s{1,4}\S{1,40})?/y;

/** The verdict with each rival moved by how much better or worse than the typed word it fits the sentence. */
export function inSentence(
  verdict: Verdict,
  { line, word, part }: Place,
  scorer: ContextScorer,
  judge: Judge,
): Verdict {
  const { rivals } = verdict;
  if (rivals.length === 0) return verdict;
  WORD_AFTER.lastIndex = word.end;
  const written = [word.text, ...rivals.map(({ form }) => respell(word.text, part, form))];
  const costs = scorer.costs(line.slice(0, word.start), written, WORD_AFTER.exec(line)?.[0]);
  const gains = rivals.map(({ bits }, index) => costs[0] - costs[1 + index] - (verdict.bits - bits));
  // The text model learnt the training text's typos too, and knows nothing of personal words.
  const excuse = judge.words.lexicon.isSlip(verdict.form) ? Math.min(0, Math.max(...gains)) : 0;
  const moved = rivals.map(({ form, bits, editBits }, index) => ({
    form,
    bits: judge.isPersonal(form) ? bits : bits - CONTEXT_WEIGHT * (gains[index] - excuse),
    editBits,
  }));
  return { ...verdict, rivals: moved.sort((a, b) => totalBits(a) - totalBits(b)) };
}
