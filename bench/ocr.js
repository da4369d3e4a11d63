import { errorRates } from "../dist/index.js";
import { IZWI, linesOf, onPath, printHeading, printRow, run, writeLines } from "./harness.js";
import { recognise } from "./tesseract.js";

const LINES = 300;
const DOTS_PER_INCH = [140, 120];

/** Lines that fit across a page, from all through a text. */
function sample(file) {
  const fitting = linesOf(file).filter(({ length }) => length >= 40 && length <= 110);
  const count = Math.min(LINES, fitting.length);
  return Array.from({ length: count }, (_, index) => fitting[Math.floor((index * fitting.length) / count)]);
}

const percent = (rate) => (100 * rate).toFixed(2);
const figures = ({ wordErrorRate, characterErrorRate }) => `${percent(wordErrorRate)} / ${percent(characterErrorRate)}`;

/** Word and character error rates on the test lines, with the weights and the channel learnt from the dev lines. */
function measure(language, dotsPerInch) {
  for (const part of ["dev", "test"]) {
    writeLines(`${part}.ref`, sample(`${part}.txt`));
    writeLines(
      `${part}.jsonl`,
      recognise(linesOf(`${part}.ref`), dotsPerInch).map((list) => JSON.stringify(list)),
    );
    run(`${IZWI} rescore -m pack.izwi ${part}.jsonl --weight 0 -o ${part}.read`);
  }
  const { weights } = JSON.parse(run(`${IZWI} rescore -m pack.izwi dev.jsonl --tune --json`));
  const rescore = `${IZWI} rescore -m pack.izwi test.jsonl --weight ${weights.weight} --penalty ${weights.penalty}`;
  run(`${IZWI} spell learn dev.read --right dev.ref --lang ${language} -o channel.izwi`);
  const fix = `${IZWI} spell fix -m pack.izwi --confidence 0 --quiet`;
  const errorsOf = (command) => figures(errorRates(run(command).split("\n").slice(0, -1), linesOf("test.ref")));
  const { before, after, oracle } = JSON.parse(run(`${rescore} --eval --json`));
  return {
    Tesseract: figures(before),
    Rescored: figures(after),
    "The best in each list": figures(oracle),
    "Corrected, with the weights for typing": errorsOf(`${fix} test.read`),
    "Corrected, with learnt weights": errorsOf(`${fix} --channel channel.izwi test.read`),
    "Rescored, then corrected": errorsOf(`${rescore} | ${fix} --channel channel.izwi`),
  };
}

/** Rescoring and correction of what Tesseract reads from degraded pages of the scratch folder's held-out text. */
export function ocr(language) {
  if (!onPath("tesseract", "text2image")) throw new Error("tesseract and text2image must be on PATH");
  run(`${IZWI} build train.txt --dev dev.txt --lang ${language} -o pack.izwi`);
  const columns = DOTS_PER_INCH.map((dotsPerInch) => measure(language, dotsPerInch));
  printHeading("Word / character errors, %", ...DOTS_PER_INCH.map((dotsPerInch) => `${dotsPerInch} dpi`));
  for (const row of Object.keys(columns[0])) printRow(row, ...columns.map((column) => column[row]));
}
