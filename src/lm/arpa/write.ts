import { IzwiError } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { joinLines } from "../../text/lines.ts";
import { LINE_END } from "../../text/scanner.ts";
import { END_NAME, START_NAME } from "../marks.ts";
import { NgramModel } from "../ngram/model.ts";
import type { TextModel } from "../text-model.ts";
import { originLine } from "./origin.ts";

const STOCK_KENLM_ORDER = 6;
const LINES_AT_ONCE = 8192;
const LOG10_2 = Math.log10(2);

/** Seven decimals, as many as a 32-bit float has near 1. Through integers, which print far faster than fractions. */
function log10(cost: number): string {
  const scaled = Math.round(Math.abs(cost) * LOG10_2 * 1e7);
  if (scaled === 0) return "0";
  return `${cost > 0 ? "-" : ""}${Math.floor(scaled / 1e7)}.${String(1e7 + (scaled % 1e7)).slice(1)}`;
}

/** A model's n-grams as the text of an ARPA file, in chunks. Of a mixture, `component` picks one, counted from 1. */
export function arpaText(model: TextModel, job: Job & { component?: number } = {}): Iterable<string> {
  const { unitModel, coder } = model.component(job.component);
  if (!(unitModel instanceof NgramModel)) throw new IzwiError("only an n-gram model can be written as an ARPA file");
  const order = unitModel.levels.length;
  if (order > STOCK_KENLM_ORDER) {
    job.onWarning?.(
      `stock KenLM stops at order ${STOCK_KENLM_ORDER}; build it with -DKENLM_MAX_ORDER=${order} for this file`,
    );
  }
  return chunks(unitModel, coder.units.words().with(LINE_END, END_NAME), originLine(model.tokens, coder.cutting), job);
}

function* chunks(model: NgramModel, names: string[], origin: string, job: Job): Generator<string> {
  const { levels, ngrams } = model;
  // <s> and </s> are one unit to us, and two unigrams in the file.
  let lines = [
    origin,
    "\\data\\",
    ...ngrams.map((count, depth) => `ngram ${depth + 1}=${depth === 0 ? count + 1 : count}`),
  ];
  for (let depth = 0; depth < levels.length; depth++) {
    job.onProgress?.({ stage: "writing", done: depth, total: levels.length });
    const { units, starts, costs } = levels[depth];
    const backoffOf = (ngram: number) =>
      depth + 1 < levels.length ? `\t${log10(levels[depth + 1].backoffs.get(ngram))}` : "";
    const contextText = contextSpeller(model, depth, names);
    lines.push("", `\\${depth + 1}-grams:`);
    if (depth === 0) lines.push(`-99\t${START_NAME}${backoffOf(LINE_END)}`);
    for (let ngram = 0, context = -1, end = 0, prefix = ""; ngram < ngrams[depth]; ngram++) {
      if (ngram === end) {
        while (ngram === end) end = starts.get(++context + 1);
        prefix = contextText(context);
      }
      const unit = units.get(ngram);
      lines.push(`${log10(costs.get(ngram))}\t${prefix}${names[unit]}${unit === LINE_END ? "" : backoffOf(ngram)}`);
      if (lines.length < LINES_AT_ONCE) continue;
      job.signal?.throwIfAborted();
      yield joinLines(lines);
      lines = [];
    }
  }
  yield joinLines([...lines, "", "\\end\\"]);
}

/** Gives the text of contexts of `length` units, each followed by a space. They must be asked for in ascending order. */
function contextSpeller(model: NgramModel, length: number, names: string[]): (context: number) => string {
  if (length === 0) return () => "";
  if (length === 1) return (unit) => `${unit === LINE_END ? START_NAME : names[unit]} `;
  const { units, starts } = model.levels[length - 1];
  const parentText = contextSpeller(model, length - 1, names);
  let parent = -1;
  let end = 0;
  let prefix = "";
  return (context) => {
    if (context >= end) {
      while (context >= end) end = starts.get(++parent + 1);
      prefix = parentText(parent);
    }
    return `${prefix}${names[units.get(context)]} `;
  };
}
