// Flags that several commands share, so that each means the same everywhere.
import { Argument, InvalidArgumentError, Option } from "commander";
import { DEFAULT_SEED } from "../core/random.ts";

export function number(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text))) throw new InvalidArgumentError("Give a number.");
  return Number(text);
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

/** For a flag that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** The flags of a command that puts text through a model. */
export interface ModelFlags {
  model: string;
  encoding?: string;
}

export const textArgument = () => new Argument("[text...]", "files, .gz files or folders (default: standard input)");
export const encodingOption = () => new Option("--encoding <name>", "the text's encoding, if it is not UTF-8");
export const languageOption = () =>
  new Option("--lang <code>", "a language code such as zul or zu, or a profile's .json file");
export const modelOption = () => new Option("-m, --model <file>", "a model or a pack").makeOptionMandatory();
export const outputOption = (what: string) => new Option("-o, --output <file>", `where to write ${what}`);
export const jsonOption = () => new Option("--json", "output for programs");
export const seedOption = () =>
  new Option("--seed <n>", "for random choices").argParser(wholeNumber).default(DEFAULT_SEED);
export const threadsOption = () => new Option("--threads <n>", "threads to use (default: all)").argParser(wholeNumber);
export const goldOption = (purpose: string) => new Option("--gold <files...>", `labelled words, ${purpose}`);
export const reportOption = () => new Option("--report <file>", "write an HTML report");
export const minutesOption = (purpose: string) => new Option("--minutes <n>", `the time ${purpose}`).argParser(number);
export const devOption = (purpose: string) => new Option("--dev <text>", `other text to ${purpose}`);
