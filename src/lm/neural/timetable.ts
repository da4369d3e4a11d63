import { type Random, shuffle } from "../../core/random.ts";
import { lineStartsOf } from "../../text/scanner.ts";
import type { Line } from "./feed.ts";
import { foldOf } from "./lesson.ts";
import type { Syllabus } from "./syllabus.ts";

/** One network learns to score both lines alone and documents. */
const DOCUMENT_SHARE = 0.5;

/** Shuffled lines without end: those of all the texts until `pretraining` units have gone by, and then only the first's. */
export function* timetable(
  { units, foldStarts, ownEnd }: Syllabus,
  pretraining: number,
  random: Random,
): Generator<Line> {
  const starts = lineStartsOf(units);
  for (let left = pretraining; ; ) {
    const isPretraining = left > 0;
    const lines = Int32Array.from(starts.subarray(0, isPretraining ? -1 : starts.indexOf(ownEnd)).keys());
    shuffle(lines, random);
    for (const line of lines) {
      const start = starts[line];
      yield [start, random() < DOCUMENT_SHARE ? foldStarts[foldOf(foldStarts, start)] : start];
      left -= starts[line + 1] - start;
      if (isPretraining && left <= 0) break;
    }
  }
}
