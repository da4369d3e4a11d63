import * as v from "valibot";
import { IzwiError, type Place } from "../core/errors.ts";
import { costOfRank, type Hypothesis, type NbestList, oneLine } from "./nbest.ts";

const Figure = v.nullish(v.pipe(v.number(), v.finite()));
const Alternative = v.object({
  text: v.optional(v.string()),
  transcript: v.optional(v.string()),
  cost: Figure,
  score: Figure,
  confidence: Figure,
  lmCost: Figure,
});
const Alternatives = v.optional(
  v.array(
    v.pipe(
      v.unknown(),
      v.transform((given) => (typeof given === "string" ? { text: given } : given)),
      Alternative,
    ),
  ),
);
const Row = v.object({
  id: v.nullish(v.union([v.string(), v.number()])),
  reference: v.nullish(v.string()),
  hypotheses: Alternatives,
  nbest: Alternatives,
  alternatives: Alternatives,
});

const EXAMPLE = '{"id": "a", "hypotheses": [{"text": "sawubona", "score": -1.5}]}';
/** Stands for a confidence of 0, which has no logarithm. */
const LEAST_CONFIDENCE = 1e-9;

function parseRow(line: string, place: Place): v.InferOutput<typeof Row> {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    if (/: *-?(NaN|Infinity)/.test(line))
      throw new IzwiError("JSON has no NaN or Infinity; leave out the hypotheses with such scores", place);
    throw new IzwiError(`this line is not JSON; write each list whole on one line, as in ${EXAMPLE}`, place);
  }
  const { success, output, issues } = v.safeParse(Row, json, { abortEarly: true });
  if (success) return output;
  const [issue] = issues;
  const received = issue.received.slice(0, 40);
  throw new IzwiError(
    `${v.getDotPath(issue) ?? "this line"} cannot be ${received}; write a list as in ${EXAMPLE}`,
    place,
  );
}

function hypothesesOf(given: v.InferOutput<typeof Alternative>[], place: Place): Hypothesis[] {
  const figuresOf = (key: "cost" | "score" | "lmCost") => {
    const figures = given.flatMap((alternative) => alternative[key] ?? []);
    if (figures.length === given.length) return figures;
    if (figures.length === 0) return undefined;
    throw new IzwiError(`only some hypotheses have a "${key}"; give it to all or to none`, place);
  };
  // Some services give a confidence for their first choice alone, and the ranks then say more.
  const confidences = given.flatMap(({ confidence }) => confidence ?? []);
  const areShares = confidences.every((confidence) => confidence >= 0 && confidence <= 1);
  const costs =
    figuresOf("cost") ??
    figuresOf("score")?.map((score) => -score) ??
    (confidences.length === given.length
      ? confidences.map((confidence) => (areShares ? -Math.log(Math.max(confidence, LEAST_CONFIDENCE)) : -confidence))
      : given.map((_, index) => costOfRank(index + 1)));
  const lmCosts = figuresOf("lmCost");
  const hypotheses = given.map(({ transcript, text = transcript }, index) => {
    if (text === undefined)
      throw new IzwiError(`hypothesis ${index + 1} has no "text"; write a list as in ${EXAMPLE}`, place);
    return { text: oneLine(text, place), cost: costs[index], ...(lmCosts && { lmCost: lmCosts[index] }) };
  });
  return hypotheses.sort((a, b) => a.cost + (a.lmCost ?? 0) - (b.cost + (b.lmCost ?? 0)));
}

/** The list on one line of JSON. */
export function parseJsonList(line: string, place: Place): NbestList {
  const { id, reference, nbest, alternatives, hypotheses = nbest ?? alternatives } = parseRow(line, place);
  if (!hypotheses) throw new IzwiError(`this line has no "hypotheses"; write a list as in ${EXAMPLE}`, place);
  return {
    id: id?.toString().replace(/[\r\n]+/g, " "),
    hypotheses: hypothesesOf(hypotheses, place),
    reference: reference ?? undefined,
    place,
  };
}
