// Gives every unit a class: by either algorithm, or from a file.
import { IzwiError, requireInteger, requireOneOf } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { type Marks, unitText } from "../marks.ts";
import { withoutJoiners } from "../tokenization.ts";
import { UNKNOWN } from "../unit-model.ts";
import { type Bigrams, bigramsFrom } from "./bigrams.ts";
import { brown } from "./brown.ts";
import { commonest } from "./class-file.ts";
import { exchange, exchangeTask } from "./exchange.ts";
import type { Items } from "./items.ts";
import { type Classes, mapped } from "./members.ts";
import { CLUSTERINGS } from "./model.ts";
import type { ClassOptions } from "./options.ts";

/** The algorithms keep a count for each pair of classes. */
const MOST_CLASSES = 4000;
const MOST_SETS_OF_CLASSES = 8;
const DEFAULT_CLASSES = [50, 200, 800];
/** A class file that has fewer of the common units than this is likelier a mistake than a choice. */
const LEAST_COVERAGE = 0.1;

/** Fewer are clustered in about the time that a thread takes to start. */
const BIGRAMS_WORTH_THREADS = 20_000;

/** What a class file says, and its name. */
export interface Listing {
  listed: Map<string, string>;
  file?: string;
}

export const sizesOf = ({ classes }: ClassOptions): number[] => [classes ?? DEFAULT_CLASSES].flat();

export function checkClustering(options: ClassOptions): void {
  requireInteger("the number of sets of classes", sizesOf(options).length, 1, MOST_SETS_OF_CLASSES);
  for (const size of sizesOf(options)) requireInteger("the number of classes", size, 1, MOST_CLASSES);
  if (options.clustering !== undefined) requireOneOf("the clustering", options.clustering, CLUSTERINGS);
}

/** What a file says of a unit, which is looked up by its name, as it is written, and then in lower case. */
export function lookUp<Value>(listed: Map<string, Value>, name: string, marks: Marks | undefined): Value | undefined {
  const text = withoutJoiners(marks ? unitText(name, marks).trim() : name);
  return listed.get(name) ?? listed.get(text) ?? listed.get(text.toLowerCase());
}

/** A thread takes no work while this one is too busy to hear that it has started. So one is started early, on nothing. */
export async function startThreads({ executor, signal }: Job): Promise<void> {
  if (!executor || executor.threads === 1) return;
  const none = new Int32Array();
  await executor.run(exchangeTask, { bigrams: bigramsFrom(1, none, none, none), classCount: 1 }, signal);
}

export async function learnClasses(items: Items, bigrams: Bigrams, most: number, options: ClassOptions & Job) {
  if (options.clustering === "brown") {
    const { classOf, names } = await brown(bigrams, most, options);
    return { classOf: mapped(items.itemOf, classOf), names };
  }
  const { executor, signal } = options;
  const classCount = Math.min(most, bigrams.ranking.length);
  const classOf = await (executor && executor.threads > 1 && bigrams.after.items.length >= BIGRAMS_WORTH_THREADS
    ? executor.run(exchangeTask, { bigrams, classCount }, signal)
    : exchange(bigrams, classCount, options));
  return withoutEmpty(mapped(items.itemOf, classOf));
}

/** Listed units get their class. An opening gets the commonest of its words', and exchange places all that is left. */
export async function listedClasses(
  { units, openings, itemOf, itemCount, groupOf }: Items,
  marks: Marks | undefined,
  bigrams: Bigrams,
  { listed, file }: Listing,
  job: Job,
): Promise<Classes> {
  const found = units.words().map((name, unit) => (unit === 0 ? undefined : lookUp(listed, name, marks)));
  const names = [...new Set(found)].filter((name) => name !== undefined).sort();
  if (names.length === 0) {
    throw new IzwiError("none of its words is in the text; put a word first on each row, and then its class", { file });
  }
  if (names.length > MOST_CLASSES) {
    throw new IzwiError(`it has ${names.length} classes, and the most is ${MOST_CLASSES}; check its second column`, {
      file,
    });
  }
  const numbers = new Map(names.map((name, at) => [name, at + 1]));
  const given = Int32Array.from(found, (name) => numbers.get(name as string) ?? 0);
  const common = given.filter(
    (_, unit) => unit > UNKNOWN && unit <= units.size - openings.length && groupOf[unit] === unit,
  );
  const covered = common.filter((number) => number > 0).length;
  if (covered < LEAST_COVERAGE * common.length) {
    job.onWarning?.(
      `the class file has only ${covered} of the text's ${common.length} common units; check its first column`,
    );
  }

  const pinned = new Int32Array(itemCount);
  const votes = Array.from(given, (number, unit) => [itemOf[unit], number] as const).filter(([, number]) => number > 0);
  for (const [item, number] of commonest(votes)) pinned[item] = number;
  const placed = await exchange(bigrams, names.length, job, pinned);
  return { classOf: given.map((number, unit) => number || placed[itemOf[unit]]), names };
}

function withoutEmpty(classOf: Int32Array): Classes {
  const numbers = new Int32Array(MOST_CLASSES + 1);
  const names: string[] = [];
  for (const old of classOf) if (old > 0) numbers[old] ||= names.push(String(names.length + 1));
  return { classOf: mapped(classOf, numbers), names };
}
