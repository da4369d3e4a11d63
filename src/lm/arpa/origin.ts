// An ARPA file does not say how text becomes its units. Ours say so in a comment above the data, which other tools skip.
import * as v from "valibot";
import { fingerprintOf } from "../../core/model-file.ts";
import { MARK_STYLES } from "../marks.ts";
import { TokenStyle } from "../tokenization.ts";
import type { Cutting } from "../unit-coder.ts";

const OPENING = "# izwi ";

const Origin = v.object({
  ...TokenStyle.entries,
  marks: v.optional(v.picklist(MARK_STYLES)),
  /** Its fingerprint. */
  segmenter: v.optional(v.string()),
});
export type Origin = v.InferOutput<typeof Origin>;

export function originLine(style: TokenStyle, cutting: Cutting | undefined): string {
  const segmenter = cutting && fingerprintOf(cutting.segmenter.store());
  return OPENING + JSON.stringify({ ...style, marks: cutting?.marks, segmenter });
}

/** Nothing, if the line is some other comment. */
export function parseOrigin(line: string): Origin | undefined {
  if (!line.startsWith(OPENING)) return undefined;
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), Origin), line.slice(OPENING.length));
  return result.success ? result.output : undefined;
}
