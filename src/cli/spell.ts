import { type Command, Option } from "commander";
import { readCorrections } from "../channel/corrections.ts";
import { EditModel } from "../channel/edit-model.ts";
import { openEach, openText } from "../node/input.ts";
import { readModel } from "../node/models.ts";
import { checkOutput } from "../node/output.ts";
import { count, percent } from "../pack/format.ts";
import { loadPack } from "../pack/kinds.ts";
import { DEFAULT_SUGGESTIONS, SpellChecker } from "../spell/checker.ts";
import { checkText, type Finding, fixText } from "../spell/document.ts";
import { evaluateSpelling, type SpellingEvaluation, type TypoScores } from "../spell/evaluate.ts";
import { readWordList } from "../spell/personal.ts";
import {
  encodingOption,
  jsonOption,
  modelOption,
  number,
  outputOption,
  seedOption,
  textArgument,
  wholeNumber,
} from "./options.ts";
import { defineLearning } from "./spell-learn.ts";
import { asJson, asTable, emit, warn, withJob } from "./terminal.ts";

const FOUND_MISTAKES = 1;

interface SpellFlags {
  model: string;
  words?: string[];
  strictness: number;
  channel?: string;
  suggestions?: number;
  json?: boolean;
  output?: string;
  quiet?: boolean;
  corrections?: string;
  confidence?: number;
  seed?: number;
  encoding?: string;
}

export function define(command: Command): void {
  const checking = (name: string, description: string) =>
    command
      .command(name)
      .description(description)
      .addArgument(textArgument())
      .addOption(modelOption())
      .option("--words <file>", "a personal list of words to accept; may be repeated", (file, files: string[] = []) => [
        ...files,
        file,
      ])
      .option("--strictness <bits>", "from -10 to 10: higher flags more", number, 0)
      .option("--channel <file>", "edit weights from spell learn (default: typing on a keyboard)")
      .addOption(encodingOption());
  checking("check", "list the words that seem wrong; the exit status is 1 if there are any")
    .addOption(
      new Option("--suggestions <n>", "the most for a word").argParser(wholeNumber).default(DEFAULT_SUGGESTIONS),
    )
    .addOption(jsonOption())
    .action(check);
  checking("fix", "print the text with the mistakes that are sure put right")
    .addOption(outputOption("the corrected text (default: standard output)"))
    .option("--confidence <share>", "how sure a change must be (default: 0.95; try 0 for OCR output)", number)
    .option("--quiet", "do not list the changes on standard error")
    .action(fix);
  checking("eval", "measure a pack on correct text, and on seeded typos in it")
    .option("--corrections <file>", "also measure on real mistakes: rows of a wrong word, a tab and the right one")
    .addOption(seedOption())
    .addOption(jsonOption())
    .action(evaluate);
  defineLearning(command);
}

async function prepare({ model, words, channel, strictness, suggestions, encoding }: SpellFlags) {
  const pack = await readModel(model, loadPack);
  const personal = words && (await readWordList(openText(words, { encoding })));
  const edits = channel === undefined ? undefined : await readModel(channel, EditModel.load);
  return { pack, options: { personal, edits, strictness, suggestions } };
}

function asLine(file: string | undefined, { line, column, word, suggestions }: Finding): string {
  return `${file}:${line}:${column}: ${word}${suggestions.length > 0 ? ` → ${suggestions.join(", ")}` : ""}\n`;
}

async function check(paths: string[], flags: SpellFlags): Promise<void> {
  const { pack, options } = await prepare(flags);
  const checker = new SpellChecker(pack, options);
  for (const text of openEach(paths, flags)) {
    const file = paths.length > 0 ? text.name : undefined;
    for await (const finding of checkText(checker, text, { onWarning: warn })) {
      process.exitCode = FOUND_MISTAKES;
      await emit(flags.json ? asJson({ file, ...finding }) : asLine(file ?? "-", finding));
    }
  }
}

async function fix(paths: string[], flags: SpellFlags): Promise<void> {
  const { model, words = [], channel, output } = flags;
  if (output !== undefined) checkOutput(output, [...paths, model, ...words, channel]);
  const { pack, options } = await prepare(flags);
  const checker = new SpellChecker(pack, options);
  async function* fixed() {
    let lineIsOpen = false;
    for (const text of openEach(paths, flags)) {
      const onFix = (finding: Finding) =>
        flags.quiet || process.stderr.write(asLine(paths.length > 0 ? text.name : "-", finding));
      if (lineIsOpen) yield "\n";
      for await (const lines of fixText(checker, text, { onFix, onWarning: warn, confidence: flags.confidence })) {
        lineIsOpen = !/[\r\n]$/.test(lines.slice(-1));
        yield lines;
      }
    }
  }
  await emit(fixed(), output);
}

async function evaluate(paths: string[], flags: SpellFlags): Promise<void> {
  const { pack, options } = await prepare(flags);
  const corrections =
    flags.corrections === undefined ? undefined : await readCorrections(openText(flags.corrections, flags));
  const evaluation = await withJob(flags, (job) =>
    evaluateSpelling(pack, openText(paths, flags), { ...options, ...job, corrections }),
  );
  await emit(flags.json ? asJson(evaluation) : summary(evaluation));
}

function summary({
  words,
  accepted,
  allAccepted,
  changed,
  oneEdit,
  twoEdits,
  corrections,
}: SpellingEvaluation): string {
  const groups = corrections ? [oneEdit, twoEdits, corrections] : [oneEdit, twoEdits];
  const row = (name: string, score: keyof TypoScores) => [
    name,
    ...groups.map((group) => (group.typos > 0 ? percent(group[score]) : "–")),
  ];
  const text = asTable([
    ["words", count(words)],
    ["lower-case words accepted", percent(accepted)],
    ["all words accepted", percent(allAccepted)],
    ["changed by fix", percent(changed)],
  ]);
  const typos = asTable([
    ["", "one edit", "two edits", "corrections"].slice(0, 1 + groups.length),
    ["typos", ...groups.map(({ typos }) => count(typos))],
    row("caught", "caught"),
    row("right word first", "first"),
    row("right word suggested", "suggested"),
    row("fixed rightly", "fixed"),
    row("fixed wrongly", "misfixed"),
  ]);
  return `${text}\n${typos}`;
}
