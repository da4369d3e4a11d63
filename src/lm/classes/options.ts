import type { Text } from "../../text/lines.ts";
import type { CLASS_FORMS, CLUSTERINGS } from "./model.ts";

export interface ClassOptions {
  /** At most how many classes to learn. Several numbers give a class model each, and all are interpolated. */
  classes?: number | readonly number[];
  /** The default is "exchange". "brown" is slower, and names each class by its path in a binary tree. */
  clustering?: (typeof CLUSTERINGS)[number];
  /** Rows of a word and its class, such as a part-of-speech tag, to use in place of learnt classes. */
  classFile?: Text;
  /** "through-class", the default, is P(unit | class) P(class | earlier classes); "direct" is P(unit | earlier classes). */
  classForm?: (typeof CLASS_FORMS)[number];
  /** The order of the n-grams of classes. The default is that of the units. */
  classOrder?: number;
  /** Do not interpolate with the n-gram model of the units. */
  alone?: boolean;
}
