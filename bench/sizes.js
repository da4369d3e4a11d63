import { fileURLToPath } from "node:url";
import { IZWI, linesOf, printHeading, printRow, quoted, run, sizeOf, writeLines } from "./harness.js";

const SIZES = ["", "--max-size 5MB", "--max-size 2MB", "--max-size 1MB"];
const LOAD = `${quoted(process.execPath)} ${quoted(fileURLToPath(new URL("load.js", import.meta.url)))}`;
const LOADS = 7;
/** Typing a text takes far longer than scoring it. */
const LINES_PER_TYPED = 20;

const percent = (share) => (100 * share).toFixed(1);

/** What each size costs a pack of the scratch folder's train.txt, on its test.txt. */
export function sizes(language) {
  writeLines(
    "typed.txt",
    linesOf("test.txt").filter((_, index) => index % LINES_PER_TYPED === 0),
  );
  printHeading(
    "Pack",
    "Bits per character",
    "Words accepted, %",
    "Typos caught, %",
    "Right word first, %",
    "Keystrokes saved, %",
    "Load",
  );
  for (const size of SIZES) {
    run(`${IZWI} build train.txt --dev dev.txt --lang ${language} ${size} -o pack.izwi`);
    const measure = (command, text) => JSON.parse(run(`${IZWI} ${command} eval -m pack.izwi ${text} --json`));
    const { accepted, oneEdit } = measure("spell", "test.txt");
    const loads = Array.from({ length: LOADS }, () => Number(run(`${LOAD} pack.izwi`)));
    printRow(
      `${(sizeOf("pack.izwi") / 1e6).toFixed(1)} MB`,
      measure("lm", "test.txt").bitsPerCharacter.toFixed(3),
      ...[accepted, oneEdit.caught, oneEdit.first, measure("predict", "typed.txt").keystrokesSaved].map(percent),
      `${Math.min(...loads).toFixed(0)} ms`,
    );
  }
}
