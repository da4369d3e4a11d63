import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { openText, readModel } from "../dist/node/index.js";
import {
  evaluateSegmenter,
  exportTokenizer,
  loadAnySegmenter,
  readGold,
  trainSegmenter,
  trainSupervised,
} from "../dist/segment/index.js";
import { countWords, languageProfile } from "../dist/text/index.js";
import { IZWI, pathOf, printHeading, printRow, quoted, race, run, writeLines } from "./harness.js";

const SURFACE = [
  ["NCHLT isiZulu", "nchlt-surface", "zul"],
  ["NCHLT isiXhosa", "nchlt-surface", "xho"],
  ["NCHLT Sesotho", "nchlt-surface", "sot"],
  ["SADiLaR isiZulu", "sadilar-surface", "zul"],
  ["SADiLaR isiXhosa", "sadilar-surface", "xho"],
  ["Ukwabelana isiZulu", "ukwabelana", "zul"],
];
const CANONICAL = [
  ["NCHLT isiZulu", "nchlt-canonical", "zul"],
  ["NCHLT isiXhosa", "nchlt-canonical", "xho"],
  ["NCHLT Sesotho", "nchlt-canonical", "sot"],
  ["SIGMORPHON 2022 Mongolian", "sigmorphon-2022", "mon"],
];
/** Each method, and how many labelled words it is given. */
const RUNS = [
  ["vowel", 0],
  ["syllable", 0],
  ["bpe", 0],
  ["unigram", 0],
  ["morfessor", 0],
  ["signatures", 0],
  ["slots", 0],
  ["morfessor", 1000],
  ["slots", 1000],
  ["supervised", 1000],
  ["morfessor", Infinity],
  ["supervised", Infinity],
];
const VOCABULARY_SIZE = 500;
const ROUNDS = 3;
/** Underlying forms are slow to find, so they are timed on every so many words. */
const CANONICAL_STEP = 5;

const percent = (share) => (100 * share).toFixed(1);
const distinctWords = ({ words }) => [...new Set(words.map(({ word }) => word))];

/** Accuracy on each set of labelled words in the folder, then speed and export agreement on isiZulu. */
export async function segmentation(folder) {
  const surface = await readSets(folder, SURFACE);
  const canonical = await readSets(folder, CANONICAL);
  if (surface.length + canonical.length === 0) throw new Error(`${folder} has none of the sets in docs/benchmarks.md`);

  printHeading("Boundary F1", "Labels", ...surface.map(({ name }) => name));
  for (const [method, labels] of RUNS) {
    const scores = [];
    for (const set of surface) {
      set.models[`${method} ${labels}`] = await train(set, method, labels);
      scores.push((await evaluateSegmenter(set.models[`${method} ${labels}`], set.test)).all.boundaries.f1);
    }
    printRow(method, labels === Infinity ? "all" : labels, ...scores.map(percent));
  }

  printHeading("Canonical", "Word accuracy", "Morpheme F1");
  for (const set of canonical) {
    const model = await trainSupervised(set.gold);
    const { all } = await evaluateSegmenter(model, set.test);
    printRow(set.name, percent(all.wordAccuracy), percent(orderedMorphemeF1(model, set.test)));
  }

  const list = join(folder, "ukwabelana", "zul.unlabelled.txt");
  if (!existsSync(list) || surface[0]?.name !== SURFACE[0][0]) return;
  const words = await countWords(openText(list));
  await speed(words.words, [surface[0], ...canonical.slice(0, 1)]);
  await agreement(words, surface[0].models);
}

async function readSets(folder, sets) {
  const found = [];
  for (const [name, corpus, code] of sets) {
    const [path, testPath] = ["train", "test"].map((part) => join(folder, corpus, `${code}.${part}.tsv`));
    if (!existsSync(path)) continue;
    const [gold, test] = [await readGold(openText(path)), await readGold(openText(testPath))];
    found.push({ name, code, path, gold, test, models: {} });
  }
  return found;
}

/** The text is the training words without their labels. A few labels are taken evenly from the distinct words. */
async function train({ code, gold }, method, labels) {
  if (labels === Infinity && method === "supervised") return trainSupervised(gold);
  const byWord = [...new Map(gold.words.map((row) => [row.word, row])).values()];
  const few = () => Array.from({ length: labels }, (_, at) => byWord[Math.floor((at * byWord.length) / labels)]);
  return trainSegmenter(await countWords(gold.words.map(({ word }) => word)), {
    method,
    language: languageProfile(code),
    vocabularySize: VOCABULARY_SIZE,
    gold: labels === 0 ? undefined : { ...gold, words: labels < byWord.length ? few() : gold.words },
  });
}

/** As SIGMORPHON 2022 scores it: the right morphs are the longest sequence that a guess shares with its gold. */
function orderedMorphemeF1(model, { words }) {
  let [right, total] = [0, 0];
  for (const { word, analyses } of words) {
    const [guess, gold] = [model.morphs(word), analyses[0]];
    let row = Array(gold.length + 1).fill(0);
    for (const morph of guess) {
      const next = [0];
      for (const [at, wanted] of gold.entries())
        next.push(morph === wanted ? row[at] + 1 : Math.max(next[at], row[at + 1]));
      row = next;
    }
    right += row[gold.length];
    total += guess.length + gold.length;
  }
  return (2 * right) / total;
}

async function speed(words, sets) {
  printHeading("Distinct unseen words a second", "Words", "Library, CPU time", "Whole command, wall time");
  for (const { path, gold } of sets) {
    const seen = new Set(distinctWords(gold));
    const unseen = words.filter(
      (word, at) => !seen.has(word.toLowerCase()) && (!gold.canonical || at % CANONICAL_STEP === 0),
    );
    writeLines("words.txt", unseen);
    run(`${IZWI} segment train --method supervised --gold ${quoted(resolve(path))} -o supervised.izwi`);
    const model = await readModel(pathOf("supervised.izwi"), loadAnySegmenter);
    const rounds = gold.canonical ? 1 : ROUNDS;
    let least = Infinity;
    for (let round = 0; round < rounds; round++) {
      const before = process.cpuUsage();
      for (const word of unseen) gold.canonical ? model.morphs(word) : model.cuts(word);
      const { user, system } = process.cpuUsage(before);
      least = Math.min(least, (user + system) / 1e6);
    }
    const [wall] = await race(rounds, `${IZWI} segment apply -m supervised.izwi words.txt`);
    const rate = (seconds) => Number((unseen.length / seconds).toPrecision(2));
    printRow(`supervised, ${gold.canonical ? "canonical" : "surface"}`, unseen.length, rate(least), rate(wall));
  }
}

async function agreement(words, models) {
  printHeading("Exported, on words not fitted", "Cut alike", "Boundary F1", "Cuts kept");
  for (const model of [models["slots 0"], models["supervised Infinity"]]) {
    const { heldOutAgreement } = await exportTokenizer(model, { format: "huggingface", words });
    const { cutAlike, boundaryF1, boundaryRecall } = heldOutAgreement;
    printRow(model.kind, ...[cutAlike, boundaryF1, boundaryRecall].map(percent));
  }
}
