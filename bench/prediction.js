import { seededRandom } from "../dist/core/random.js";
import { evaluatePrediction, loadPack, Predictor } from "../dist/index.js";
import { readModel } from "../dist/node/index.js";
import { typoMaker } from "../dist/spell/typos.js";
import { IZWI, linesOf, pathOf, printRow, run } from "./harness.js";

export const PREDICTION_COLUMNS = [
  "Corpus",
  "Word list",
  "izwi",
  "Times",
  "Session: list",
  "Session: izwi",
  "Session and document",
  "After a typo",
  "A prediction",
  "99th percentile",
];

/** The sample is runs of neighbouring lines, so that earlier lines are real context. */
const RUNS = 10;
const WORDS_IN_A_RUN = 500;
const LONG_WORD = /(?<= )\p{Ll}{7,}(?= )/gu;
const TYPO_WITHIN = 4;

const percent = (share) => (100 * share).toFixed(1);

function sampleOf(lines) {
  const sample = [];
  for (let part = 0; part < RUNS; part++) {
    const [start, end] = [part, part + 1].map((edge) => Math.floor((edge * lines.length) / RUNS));
    for (let at = start, words = 0; at < end && words < WORDS_IN_A_RUN; at++) {
      sample.push(lines[at]);
      words += lines[at].split(" ").length;
    }
  }
  return sample;
}

/** The share of long words that are offered by their last letter, though one of the first few was mistyped. */
function offeredAfterTypo(predictor, alphabet, lines) {
  const random = seededRandom();
  const cases = lines.flatMap((line) => [...line.matchAll(LONG_WORD)]);
  const offered = cases.filter(({ 0: word, index, input }) => {
    const start = typoMaker(alphabet, (typo) => word.startsWith(typo), random)(word.slice(0, TYPO_WITHIN), 1);
    for (let end = TYPO_WITHIN; end <= word.length; end++) {
      const { words } = predictor.predict(input.slice(0, index) + start + word.slice(TYPO_WITHIN, end));
      if (words.some((offer) => offer.toLowerCase() === word)) return true;
    }
    return false;
  });
  return offered.length / cases.length;
}

/** Milliseconds of CPU time for the text before a key, taken from all over the lines so that no context is reused. */
function timesOf(predictor, lines) {
  const random = seededRandom();
  const text = lines.join("\n");
  const times = Float64Array.from({ length: 10_000 }, () => {
    const cursor = 1 + Math.floor(random() * text.length);
    const before = text.slice(text.lastIndexOf("\n", cursor - 1) + 1, cursor);
    const start = process.cpuUsage();
    predictor.predict(before);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  }).sort();
  return [times.reduce((total, time) => total + time) / times.length, times[0.99 * times.length]];
}

/** `izwi build` on the scratch folder's train.txt and dev.txt, typing a sample of its test.txt. */
export async function prediction(name, language) {
  run(`${IZWI} build train.txt --dev dev.txt --lang ${language} -o pack.izwi`);
  const pack = await readModel(pathOf("pack.izwi"), loadPack);
  const lines = sampleOf(linesOf("test.txt"));
  const plain = await evaluatePrediction(pack, lines);
  const session = await evaluatePrediction(pack, lines, { session: true });
  const document = await evaluatePrediction(pack, lines, { session: true, document: true });
  const predictor = new Predictor(pack);
  printRow(
    name,
    percent(plain.wordListKeystrokesSaved),
    percent(plain.keystrokesSaved),
    (plain.keystrokesSaved / plain.wordListKeystrokesSaved).toFixed(2),
    ...[session.wordListKeystrokesSaved, session.keystrokesSaved, document.keystrokesSaved].map(percent),
    percent(offeredAfterTypo(predictor, pack.language.alphabet, lines)),
    ...timesOf(predictor, lines).map((time) => `${time.toFixed(2)} ms`),
  );
}
