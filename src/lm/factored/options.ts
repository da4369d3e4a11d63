import type { UnlabelledMethod } from "../../segment/methods.ts";
import type { Segmenter } from "../../segment/segmenter.ts";
import type { LanguageProfile } from "../../text/language.ts";
import type { Text } from "../../text/lines.ts";
import type { ClassOptions } from "../classes/options.ts";

/** Where the factors come from. Each number of `classes` gives one. */
export interface FactorOptions extends Pick<ClassOptions, "classes" | "clustering"> {
  /** What cuts a word into prefix, stem and suffix: a method to train, or a trained segmenter. The default is "unigram". */
  factorSegmenter?: UnlabelledMethod | Segmenter;
  /** Rows of a word and its further factors, such as a lemma and a tag; or CoNLL-U. */
  factorFile?: Text;
  language?: LanguageProfile;
}

export interface FactoredOptions extends FactorOptions, Pick<ClassOptions, "alone"> {
  /** A node on each line, as in `stem | stem-1 prefix-1 -> stem | stem-1`. By default a graph is searched for. */
  backoffGraph?: Text;
  /** The most nodes that the search may choose. The default is 16. */
  backoffNodes?: number;
}
