import { type Command, InvalidArgumentError } from "commander";
import { IzwiError } from "../core/errors.ts";
import { openText, type ReadOptions } from "../node/input.ts";
import { readLanguage } from "../node/languages.ts";
import { checkOutput } from "../node/output.ts";
import { count, percent } from "../pack/format.ts";
import { Cleaner, type CleanOptions, type Split, splitLines } from "../text/clean.ts";
import { joinLines, lineBatches } from "../text/lines.ts";
import { sentencesOf } from "../text/sentences.ts";
import { type TextStats, textStats } from "../text/stats.ts";
import { Tokenizer } from "../text/tokens.ts";
import { encodingOption, jsonOption, languageOption, outputOption, seedOption, textArgument } from "./options.ts";
import { asJson, asTable, emit, warn, withJob } from "./terminal.ts";

interface Flags extends ReadOptions {
  lang?: string;
  output?: string;
  json?: boolean;
}

interface CleanFlags extends Flags, CleanOptions {
  split?: Split<number>;
  seed: number;
}

const PARTS = ["train", "dev", "test"] as const;
const LETTERS_SHOWN = 10;
const USUAL_FOREIGN_SHARE = 0.1;

export function define(text: Command): void {
  const command = (name: string, summary: string) =>
    text
      .command(name)
      .description(summary)
      .addArgument(textArgument())
      .addOption(languageOption())
      .addOption(encodingOption());

  command("tokenize", "put one space between tokens, line for line")
    .addOption(outputOption("the tokens"))
    .addOption(jsonOption())
    .action((paths: string[], flags: Flags) =>
      filter(paths, flags, (line, tokenizer) =>
        flags.json ? asJson([...tokenizer.tokens(line)]) : `${tokenizer.spaced(line)}\n`,
      ),
    );

  command("sentences", "put each sentence on a line of its own")
    .addOption(outputOption("the sentences"))
    .addOption(jsonOption())
    .action((paths: string[], flags: Flags) =>
      filter(paths, flags, (line, tokenizer) => {
        const sentences = [...sentencesOf(line, tokenizer)];
        return flags.json ? asJson(sentences) : joinLines(sentences.map((sentence) => sentence.text));
      }),
    );

  command("clean", "normalise, rejoin split hyphens, and drop blank, repeated and foreign lines")
    .addOption(outputOption("the clean text"))
    .option("--keep-hyphens", "leave split hyphens as they are")
    .option("--keep-duplicates", "keep repeated lines")
    .option("--keep-foreign", "keep lines in another language")
    .option(
      "--split <train/dev/test>",
      "shares such as 80/10/10; -o x.txt gives x.train.txt, x.dev.txt, x.test.txt",
      shares,
    )
    .addOption(seedOption())
    .action(clean);

  command("stats", "count words and types, and find what does not fit the language")
    .option("--dev <file>", "text for out-of-vocabulary rates (default: the last tenth)")
    .addOption(jsonOption())
    .action(stats);
}

function shares(text: string): Split<number> {
  const [train, dev, test, ...more] = text.split(/[/,:]/).map(Number);
  if (train > 0 && dev >= 0 && test >= 0 && more.length === 0) return { train, dev, test };
  throw new InvalidArgumentError("Give three shares, as in 80/10/10.");
}

async function* mapped<T>(batches: AsyncIterable<T>, render: (batch: T) => string): AsyncGenerator<string> {
  for await (const batch of batches) yield render(batch);
}

async function filter(paths: string[], flags: Flags, render: (line: string, tokenizer: Tokenizer) => string) {
  if (flags.output !== undefined) checkOutput(flags.output, [...paths, flags.lang]);
  const tokenizer = new Tokenizer(await readLanguage(flags.lang));
  const batches = lineBatches(openText(paths, flags));
  await emit(
    mapped(batches, (lines) => lines.map((line) => render(line, tokenizer)).join("")),
    flags.output,
  );
}

async function clean(paths: string[], flags: CleanFlags): Promise<void> {
  const profile = await readLanguage(flags.lang);
  const cleaner = new Cleaner(profile, flags);
  const batches = cleaner.clean(openText(paths, flags));
  let written: [string, number][] = [];
  if (flags.split) written = await writeSplit(batches, paths, flags.split, flags);
  else {
    if (flags.output !== undefined) checkOutput(flags.output, [...paths, flags.lang]);
    await emit(mapped(batches, joinLines), flags.output);
  }

  const { read, normalized, rejoined, blank, foreign, duplicate, kept } = cleaner.counts;
  const rows: [string, number][] = [
    ["lines read", read],
    ["changed: normalised", normalized],
    ["changed: hyphens rejoined", rejoined],
    ["dropped: blank", blank],
    ["dropped: another language", foreign],
    ["dropped: duplicate", duplicate],
    ["lines kept", kept],
    ...written,
  ];
  process.stderr.write(asTable(rows.map(([label, lines]) => [label, count(lines)])));
  if (foreign > USUAL_FOREIGN_SHARE * (read - blank))
    warn(`many lines do not fit ${profile.name}; check --lang, or give --keep-foreign`);
}

async function writeSplit(
  batches: AsyncIterable<string[]>,
  paths: string[],
  split: Split<number>,
  { output, seed }: CleanFlags,
) {
  if (output === undefined) throw new IzwiError("--split writes several files; name them with -o, as in -o corpus.txt");
  const parts = PARTS.filter((part) => split[part] > 0);
  const fileOf = (part: string) => `${output.replace(/\.txt$/i, "")}.${part}.txt`;
  for (const part of parts) checkOutput(fileOf(part), paths);
  const kept: string[][] = [];
  for await (const batch of batches) kept.push(batch);
  const lines = splitLines(kept.flat(), split, seed);
  for (const part of parts) await emit(mapped(lineBatches(lines[part]), joinLines), fileOf(part));
  return parts.map((part): [string, number] => [fileOf(part), lines[part].length]);
}

async function stats(paths: string[], flags: Flags & { dev?: string }): Promise<void> {
  const profile = await readLanguage(flags.lang);
  const dev = flags.dev === undefined ? undefined : openText(flags.dev, flags);
  const found = await withJob({}, (job) => textStats(openText(paths, flags), profile, { dev }, job));
  await emit(flags.json ? asJson(found) : describe(found));
  found.warnings.forEach(warn);
}

function describe(found: TextStats): string {
  const sizes = [
    ["language", found.language],
    ["lines", count(found.lines)],
    ["lines in another language", count(found.foreignLines)],
    ["characters", count(found.characters)],
    ["words", count(found.words)],
    ["types", count(found.types)],
    ["types seen once", count(found.hapaxes)],
    ["type-token ratio", found.typeTokenRatio.toFixed(3)],
    ["letters outside the alphabet", count(found.strayLetters.length)],
  ];
  const growth = found.growth.map(({ words, types, outOfVocabulary }) => [
    count(words),
    count(types),
    percent(outOfVocabulary),
  ]);
  const letters = found.strayLetters
    .slice(0, LETTERS_SHOWN)
    .map((stray) => [
      stray.variantOf ? `${stray.letter} (for ${stray.variantOf})` : stray.letter,
      stray.example,
      count(stray.count),
    ]);
  const tables = [asTable(sizes)];
  if (growth.length > 0) tables.push(asTable([["words", "types", "out of vocabulary"], ...growth], 0));
  if (letters.length > 0) tables.push(asTable([["letter", "as in", "count"], ...letters], 2));
  return tables.join("\n");
}
