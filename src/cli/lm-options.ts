// Flags that lm train and lm import share.
import { Option } from "commander";
import { MARK_STYLES } from "../lm/marks.ts";
import { wholeNumber } from "./options.ts";

export const marksOption = (description: string) => new Option("--marks <style>", description).choices(MARK_STYLES);
export const quantizeOption = () =>
  new Option("--quantize <bits>", "round probabilities to 4 to 12 bits").argParser(wholeNumber);
export const foldCaseOption = () =>
  new Option("--fold-case", "count a sentence's first word without its opening capital");
