import type { Command } from "commander";
import { MEASURE_NAMES, MEASURES, type MeasureName } from "../metrics/translation/measures.ts";
import { compareTranslations, DEFAULT_RESAMPLES, type TranslationScores } from "../metrics/translation/score.ts";
import { openText } from "../node/input.ts";
import { joinLines, nameOf } from "../text/lines.ts";
import { readParallel } from "../text/parallel.ts";
import { encodingOption, jsonOption, seedOption, wholeNumber } from "./options.ts";
import { asJson, asTable, emit, warn, withJob } from "./terminal.ts";

interface Flags {
  ref: string[];
  resamples: number;
  bySentence?: boolean;
  json?: boolean;
  encoding?: string;
  seed: number;
}

type System = TranslationScores & { name: string };

/** Adds `score` to the `mt` command. */
export function defineScore(mt: Command): void {
  mt.command("score")
    .description("chrF, BLEU and TER against references; with several translations, test each against the first")
    .argument("[translations...]", "raw text, a file for each system (default: standard input)")
    .requiredOption("--ref <files...>", "references, each matching the translations line for line")
    .option("--by-sentence", "give each line's own scores")
    .option("--resamples <n>", "for intervals and p-values", wholeNumber, DEFAULT_RESAMPLES)
    .addOption(jsonOption())
    .addOption(encodingOption())
    .addOption(seedOption())
    .action(run);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const sources = paths.length > 0 ? paths : [[]];
  const texts = [...sources, ...flags.ref].map((source) => openText(source, flags));
  const names = texts.map((text) => nameOf(text) ?? "standard input");
  const sides = await readParallel(texts);
  const scores = await withJob({ ...flags, threads: 1 }, (job) =>
    compareTranslations(sides.slice(0, sources.length), sides.slice(sources.length), { ...flags, ...job, names }),
  );
  const systems = scores.map((score, system) => ({ ...score, name: names[system] }));
  for (const { name, notes } of systems) for (const note of notes) warn(`${name}: ${note}`);
  if (flags.json) await emit(asJson(systems.length === 1 ? systems[0] : { systems }));
  else await emit(flags.bySentence ? sentenceRows(systems) : summary(systems));
}

const sentenceRows = (systems: System[]): string =>
  joinLines(
    Array.from({ length: systems[0].sentences }, (_, line) =>
      systems.flatMap(({ bySentence }) => MEASURE_NAMES.map((name) => bySentence?.[line][name].toFixed(2))).join("\t"),
    ),
  );

function summary(systems: System[]): string {
  const isPaired = systems.length > 1;
  const row = (system: System, name: MeasureName) => [
    MEASURES[name].title,
    system.name,
    system[name].toFixed(2),
    `${system.intervals[name].low.toFixed(2)} to ${system.intervals[name].high.toFixed(2)}`,
    ...(isPaired ? [system.pValues?.[name].toPrecision(2) ?? "baseline"] : []),
  ];
  const header = ["", "", "score", "95% interval", ...(isPaired ? ["p"] : [])];
  return joinLines([
    asTable([header, ...MEASURE_NAMES.flatMap((name) => systems.map((system) => row(system, name)))], 2),
    ...MEASURE_NAMES.map((name) => `${MEASURES[name].title.padEnd(4)}  ${systems[0].signatures[name]}`),
  ]);
}
