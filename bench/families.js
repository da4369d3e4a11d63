import { IZWI, printHeading, printRow, quoted, run } from "./harness.js";

const COLUMNS = [
  "Model",
  "Bits per character",
  "95% interval",
  "As a document",
  "Size",
  "Training",
  "Characters a second",
];

/** A table of every architecture on the scratch folder's test.txt, the best on dev first. */
export function families(name, language, minutes) {
  const budget = minutes === undefined ? "" : `--minutes ${quoted(minutes)}`;
  const comparison = JSON.parse(
    run(`${IZWI} lm compare train.txt --dev dev.txt --test test.txt --lang ${language} ${budget} --json`),
  );
  console.log(`\n### ${name}: ${comparison.train.words.toLocaleString("en")} words, ${comparison.minutes} minutes`);
  printHeading(...COLUMNS);
  for (const { name, test, bytes, trainingSeconds, charactersPerSecond } of comparison.models) {
    printRow(
      name,
      test.line.bitsPerCharacter.toFixed(3),
      `${test.line.low.toFixed(3)} to ${test.line.high.toFixed(3)}`,
      test.document.bitsPerCharacter.toFixed(3),
      `${(bytes / 1e6).toFixed(1)} MB`,
      `${trainingSeconds.toFixed(1)} s`,
      Number(charactersPerSecond.toPrecision(2)).toLocaleString("en"),
    );
  }
  for (const { name, reason } of comparison.skipped) console.log(`\nSkipped ${name}: ${reason}.`);
}
