// Trains a translation system, and times and scores it on each test set, by the command and by the library.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadTranslationModel, Translator } from "../dist/index.js";
import { readModel } from "../dist/node/index.js";
import { IZWI, pathOf, printHeading, printRow, quoted, race, run, sizeOf, writeLines } from "./harness.js";

/** Wall seconds, CPU seconds and peak megabytes of a command, by GNU time. */
function usageOf(command) {
  run(`env time -o usage -f '%e %U %S %M' ${command}`);
  const [wall, user, system, kilobytes] = readFileSync(pathOf("usage"), "utf8").split(" ").map(Number);
  return { wall, cpu: user + system, megabytes: Math.round(kilobytes / 1000) };
}

/** The folder has train.SOURCE, train.TARGET, dev.*, and test sets such as test.* and flores-devtest.*. */
export async function translation(folder, source, target, ...flags) {
  const fileOf = (set, code) => resolve(folder, `${set}.${code}`);
  const named = (prefix, set) =>
    `--${prefix}source ${quoted(fileOf(set, source))} --${prefix}target ${quoted(fileOf(set, target))}`;
  const languages = `--source-lang ${quoted(source)} --target-lang ${quoted(target)}`;
  const others = flags.map((flag) => quoted(existsSync(flag) ? resolve(flag) : flag)).join(" ");
  const training = usageOf(
    `${IZWI} mt train ${named("", "train")} ${named("dev-", "dev")} ${languages} ${others} -o mt`,
  );
  printHeading("Training, seconds", "CPU seconds", "Memory, MB", "Model, MB");
  printRow(training.wall.toFixed(0), training.cpu.toFixed(0), training.megabytes, Math.round(sizeOf("mt") / 1e6));

  const sets = readdirSync(folder).flatMap((name) => name.match(`^(.*test)\\.${source}$`)?.[1] ?? []);
  const linesIn = (set) => readFileSync(fileOf(set, source), "utf8").trimEnd().split("\n");
  printHeading("Set", "BLEU", "chrF", "TER", "Lines a CPU second, one thread", "Memory, MB", "Lines a second");
  for (const set of sets) {
    const translate = `${IZWI} mt translate -m mt ${quoted(fileOf(set, source))}`;
    const [alone, together] = [" --threads 1", ""].map((threads) => usageOf(`${translate}${threads} > guess`));
    const { bleu, chrf, ter } = JSON.parse(run(`${IZWI} mt score guess --ref ${quoted(fileOf(set, target))} --json`));
    const rate = (seconds) => Math.round(linesIn(set).length / seconds);
    const scores = [bleu, chrf, ter].map((score) => score.toFixed(1));
    printRow(set, ...scores, rate(alone.cpu), alone.megabytes, rate(together.wall));
  }

  const lines = linesIn("dev");
  writeLines("line", lines.slice(0, 1));
  const translator = new Translator(await readModel(pathOf("mt"), loadTranslationModel));
  const [once] = await race(3, `${IZWI} mt translate -m mt line`);
  const [warm] = await race(1, () => lines.map((line) => translator.translate(line)));
  printHeading("One line by the command, seconds", "A line by the library, ms");
  printRow(once.toFixed(2), ((1000 * warm) / lines.length).toFixed(1));
}
