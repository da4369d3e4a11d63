// The flags that name a bitext, the same in every command that reads one.
import type { Command } from "commander";
import { IzwiError } from "../core/errors.ts";
import { type BitextFiles, readBitextFiles } from "../node/bitext.ts";
import type { ReadOptions } from "../node/input.ts";
import { readLanguage } from "../node/languages.ts";
import type { Bitext, LanguagePair } from "../translate/bitext/bitext.ts";
import { encodingOption } from "./options.ts";
import { warn } from "./terminal.ts";

export interface BitextFlags extends ReadOptions, LanguagePair {
  source?: string;
  target?: string;
  bitext?: string;
  devSource?: string;
  devTarget?: string;
  devBitext?: string;
  testSource?: string;
  testTarget?: string;
  testBitext?: string;
}

export const addBitextOptions = (command: Command): Command =>
  command
    .option("--source <file>", "sentences, one a line")
    .option("--target <file>", "their translations, line for line")
    .option("--bitext <file>", "both sides in one file, TSV or TMX")
    .option("--source-lang <code>", "a language code such as zul or zu, or a profile's .json file")
    .option("--target-lang <code>", "the same for the translations")
    .addOption(encodingOption());

/** A bitext other than the main one, whose flags begin with its name. */
type Role = "dev" | "test";

export const addOtherBitextOptions = (command: Command, role: Role, purpose: string): Command =>
  command
    .option(`--${role}-source <file>`, `other sentences, ${purpose}`)
    .option(`--${role}-target <file>`, "their translations, line for line")
    .option(`--${role}-bitext <file>`, "both sides of those in one file, TSV or TMX");

/** Every file that the flags name, for `checkOutput`. */
export const bitextPaths = (flags: BitextFlags): (string | undefined)[] => [
  flags.source,
  flags.target,
  flags.bitext,
  flags.devSource,
  flags.devTarget,
  flags.devBitext,
  flags.testSource,
  flags.testTarget,
  flags.testBitext,
];

export async function readNamedBitext(flags: BitextFlags): Promise<Bitext> {
  const files = filesOf("--", flags.source, flags.target, flags.bitext);
  if (!files) throw new IzwiError("name the parallel text with --source and --target, or with --bitext");
  return read(files, flags);
}

/** Undefined if the flags name none. */
export async function readOtherBitext(flags: BitextFlags, role: Role): Promise<Bitext | undefined> {
  const files = filesOf(`--${role}-`, flags[`${role}Source`], flags[`${role}Target`], flags[`${role}Bitext`]);
  return files && read(files, flags);
}

function filesOf(prefix: string, source?: string, target?: string, bitext?: string): BitextFiles | undefined {
  if (source === undefined && target === undefined) return bitext === undefined ? undefined : { bitext };
  if (source !== undefined && target !== undefined && bitext === undefined) return { source, target };
  throw new IzwiError(`give either ${prefix}source and ${prefix}target together, or ${prefix}bitext alone`);
}

async function read(files: BitextFiles, flags: BitextFlags): Promise<Bitext> {
  const codeOf = async (language?: string) => language && (await readLanguage(language)).code;
  const [sourceLang, targetLang] = [await codeOf(flags.sourceLang), await codeOf(flags.targetLang)];
  return readBitextFiles(files, { encoding: flags.encoding, sourceLang, targetLang, onWarning: warn });
}
